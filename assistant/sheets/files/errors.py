"""Why a file gave no sheet."""

import locales
from assistant.errors import ExplainedError
from assistant.limits import (
    DICE_PER_ROLL,
    LARGEST_COUNT,
    LARGEST_NUMBER,
    NAME_CHARACTERS,
    SIDES_PER_DIE,
)
from rules import dice
from rules.sheet import Sheet, Weapon


class SheetFileError(ExplainedError):
    catalogue = "sheet_files"


def require_game(wanted: str, played: str, language: str) -> None:
    """A file made for one game means nothing in another."""
    if wanted != played:
        name = locales.name_of(language, wanted, "game", "name")
        raise SheetFileError("sheet_file.other_game", game=name)


def check_figures(sheet: Sheet, *, signed: bool) -> None:
    """Those that a file gives as they are stored, and that no sentence could have given."""
    scores = range(-LARGEST_NUMBER if signed else 0, LARGEST_NUMBER + 1)
    absurd = [name for name, score in sheet.scores.items() if score not in scores]
    absurd += [name for name, level in sheet.gauges.items() if not 0 <= level <= LARGEST_NUMBER]
    absurd += [name for name, it in sheet.counters.items() if not 0 <= it.value <= LARGEST_COUNT]
    absurd += [weapon.name for weapon in sheet.weapons if not _is_sound(weapon)]
    if absurd:
        raise SheetFileError("sheet_file.absurd", name=absurd[0][:NAME_CHARACTERS])


def _is_sound(weapon: Weapon) -> bool:
    pools = weapon.damage.pools
    return (
        dice.parse(str(weapon.damage)) == weapon.damage
        and all(0 < pool.count <= DICE_PER_ROLL for pool in pools)
        and all(0 < pool.sides <= SIDES_PER_DIE for pool in pools)
        and 0 <= weapon.penetration <= LARGEST_NUMBER
    )
