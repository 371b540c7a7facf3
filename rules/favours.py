"""What a reputation adds to a test for a favour."""

from msgspec.structs import replace

from rules.check import Favour
from rules.definition import Definition, FavourRules
from rules.rulings import Item, RefusedError
from rules.sheet import Sheet

STANDING, BURNT = "favour_standing", "favour_burnt"


def level_of(reputation: int, rules: FavourRules) -> int:
    return min(rules.levels, 1 + reputation // rules.points_per_level)


def within_bounds(favour: Favour, rules: FavourRules) -> Favour:
    """No point is burnt past those that count."""
    return replace(favour, burnt=max(0, min(favour.burnt, rules.most_burnt)))


def items(favour: Favour, sheet: Sheet, game: Definition) -> list[Item]:
    """The reputation counts as it stands before any of it is burnt."""
    rules = game.favours
    if rules is None:
        raise RefusedError("not_in_this_game")
    if favour.reputation not in sheet.counters:
        raise RefusedError("no_reputation", subject=favour.reputation)
    reputation = sheet.counted(favour.reputation)
    if favour.level is not None and not 1 <= favour.level <= rules.levels:
        raise RefusedError("no_such_favour", number=rules.levels)
    if favour.burnt > reputation:
        raise RefusedError("counter_short_unsaid", subject=favour.reputation)
    found = []
    if favour.level is not None:
        levels_above = level_of(reputation, rules) - favour.level
        found.append(Item(STANDING, levels_above * rules.per_level))
    return [*found, Item(BURNT, favour.burnt)] if favour.burnt else found
