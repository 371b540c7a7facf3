"""Our own export: the sheet as it is stored, so that it imports back whole."""

import re
from typing import Literal

import msgspec
from msgspec import Struct

from assistant import formats
from assistant.limits import DICE_PER_ROLL, LARGEST_NUMBER, SIDES_PER_DIE
from assistant.messages import Document
from assistant.requests.characters import WriteSheet
from assistant.sheets.files.errors import SheetFileError, require_game
from assistant.sheets.statblock.lexicon import Lexicon
from rules import dice
from rules.games import GAMES
from rules.sheet import Sheet, Weapon

MARK = "souffleur"


class _Export(Struct, frozen=True):
    souffleur: Literal[2]  # The format's version.
    game: str
    name: str
    sheet: Sheet
    npc: bool = False


def export(name: str, sheet: Sheet, game: str, npc: bool = False) -> Document:
    content = msgspec.json.format(msgspec.json.encode(_Export(2, game, name, sheet, npc)))
    stem = "-".join(re.findall(r"\w+", name)) or MARK
    return Document(f"{stem}.json", content + b"\n")


def read(text: str, words: Lexicon) -> WriteSheet:
    saved = msgspec.json.decode(formats.current(text, MARK), type=_Export)
    if saved.game not in GAMES:
        raise SheetFileError("sheet_file.unknown_json")
    require_game(saved.game, words.game, words.language)
    # The file may have been edited by hand.
    figures = [*saved.sheet.scores.items(), *saved.sheet.gauges.items()]
    absurd = [name for name, figure in figures if not 0 <= figure <= LARGEST_NUMBER]
    absurd += [weapon.name for weapon in saved.sheet.weapons if not _is_sound(weapon)]
    if absurd:
        raise SheetFileError("sheet_file.absurd", name=absurd[0])
    return WriteSheet(saved.name or None, saved.sheet, npc=saved.npc)


def _is_sound(weapon: Weapon) -> bool:
    pools = weapon.damage.pools
    return (
        dice.parse(str(weapon.damage)) == weapon.damage
        and all(0 < pool.count <= DICE_PER_ROLL for pool in pools)
        and all(0 < pool.sides <= SIDES_PER_DIE for pool in pools)
        and 0 <= weapon.penetration <= LARGEST_NUMBER
    )
