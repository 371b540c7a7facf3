"""Worked answers that hold in any game: what situations are worth."""

from collections.abc import Iterable, Mapping, Sequence

from assistant.replies.rulebook.desk import Desk, listed
from assistant.replies.rulebook.givens import Givens, Worked
from assistant.replies.words import capitalised, signed
from rules.check import BARE, Modifier
from rules.rulings import Item
from rules.situations import Situation, weigh


def are_alternatives(keys: Sequence[str], situations: Mapping[str, Situation]) -> bool:
    """Two steps of one scale are being compared, and so are the two sides of a surprise."""
    scales = [situations[key].scale for key in keys if situations[key].scale]
    return len(set(scales)) < len(scales) or {"surprised", "ambush"} <= set(keys)


def side_by_side(keys: Iterable[str], traits: Sequence[str], desk: Desk) -> str:
    """What each situation is worth, with no total."""
    items = (weigh(Modifier(key), desk.situations[key], traits) for key in keys)
    return capitalised(desk.say("worth.each", parts=listed(part(item, desk) for item in items)))


def added_up(parts: Sequence[str], total: int, desk: Desk) -> str:
    if len(parts) == 1:
        return capitalised(desk.say("worth.each", parts=parts[0]))
    return desk.say("worth.total", total=signed(total), parts=listed(parts))


def part(item: Item, desk: Desk) -> str:
    if item.situation == BARE:
        return signed(item.value)
    situation = desk.situations[item.situation]
    name, only = desk.situation(item.situation), listed(map(desk.trait, situation.only))
    if not only:
        return desk.say("worth.part", name=name, value=signed(item.value))
    wording = "worth.only" if item.value else "worth.no_effect"
    return desk.say(wording, name=name, value=signed(situation.value), traits=only)


def named_by_value(given: Givens, desk: Desk, scale: Iterable[str]) -> Worked | None:
    """« -20, c'est quelle difficulté ? »"""
    values = given.bare_modifiers()
    keys = tuple(key for key in scale if [desk.situations[key].value] == values)
    if not keys:
        return None
    name = desk.situation(keys[0])
    return Worked(desk.say("worth.name", value=signed(values[0]), name=name), situations=keys)
