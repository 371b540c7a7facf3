"""Saves against death: their tally while a character is down, and its end."""

from rules.definition import Definition
from rules.gauges import ceiling
from rules.rulings import Harm
from rules.sheet import Sheet

_SETTLED = ("dead", "stable")  # Effects.


def tally(
    game: Definition, sheet: Sheet, traits: tuple[str, ...], roll: int | None, *, success: bool
) -> dict[str, int]:
    """What a test adds to the gauges. Nothing, unless it is that save, by someone who is down."""
    rules = game.dying
    if rules is None or traits != (rules.save,) or not _is_down(game, sheet):
        return {}
    if roll == rules.revives_on:
        cleared = {key: -sheet.gauge(key) for key in (rules.successes, rules.failures)}
        return cleared | {next(iter(game.gauges)): -1}
    if success:
        return {rules.successes: 1}
    return {rules.failures: 2 if roll == rules.counts_twice_on else 1}


def news(game: Definition, sheet: Sheet, added: dict[str, int]) -> tuple[str, ...]:
    """Where the tally stands once `added` is counted: `death_failures.2`, or `revived`."""
    if (rules := game.dying) is None or not added:
        return ()
    if any(amount < 0 for amount in added.values()):
        return ("revived",)
    return tuple(f"{key}.{min(sheet.gauge(key) + by, rules.needed)}" for key, by in added.items())


def after_healing(game: Definition, sheet: Sheet) -> Sheet:
    """The tally of someone who is no longer down starts again."""
    if (rules := game.dying) is None or _is_down(game, sheet):
        return sheet
    return sheet.moved({key: -sheet.gauge(key) for key in (rules.successes, rules.failures)})


def owes_a_save(game: Definition, sheet: Sheet) -> bool:
    """Down, and neither stable nor dead."""
    if (rules := game.dying) is None or not _is_down(game, sheet):
        return False
    is_settled = any(sheet.gauge(key) >= rules.needed for key in (rules.successes, rules.failures))
    return not is_settled and all(effect.name not in _SETTLED for effect in sheet.effects)


def _is_down(game: Definition, sheet: Sheet) -> bool:
    key = next(iter(game.gauges))
    most = ceiling(game, sheet, key)
    return most is not None and sheet.gauge(key) >= most


def struck(game: Definition, before: Sheet, harm: Harm) -> Harm:
    """A blow on someone who is already down counts as a failure."""
    if game.dying is None or not _is_down(game, before):
        return harm
    added = {game.dying.failures: 1}
    return Harm(harm.sheet.moved(added), news(game, before, added))
