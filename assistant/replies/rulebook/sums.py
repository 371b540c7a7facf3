"""Worked answers that hold in any game: what situations are worth."""

from collections.abc import Mapping

from assistant.replies.rulebook.desk import Desk, Worked, listed
from assistant.replies.words import capitalised, signed
from assistant.requests.rulebook import AskRule
from rules.check import Modifier
from rules.situations import Situation, clamp, weigh


def bare_modifiers(ask: AskRule) -> list[int]:
    return ask.every("bonus") + [-size for size in ask.every("penalty")]


def worth(
    ask: AskRule, desk: Desk, situations: Mapping[str, Situation], cap: int | None = None
) -> tuple[int, str] | None:
    """The total of the situations named, and the sentence that gives it."""
    named = {key: situations[key] for key in ask.situations if key in situations}
    if not named:
        return None
    items = [weigh(Modifier(key), situation, ask.traits) for key, situation in named.items()]
    parts = [_part(item.situation, item.value, named[item.situation], desk) for item in items]
    total = sum(item.value for item in items)
    total = total if cap is None else clamp(total, cap)
    scales = [situation.scale for situation in named.values() if situation.scale]
    # Two steps of one scale are being compared, and so are the two sides of a surprise.
    compared = len(set(scales)) < len(scales) or {"surprised", "ambush"} <= named.keys()
    if len(parts) == 1 or compared:
        return total, capitalised(desk.say("worth.each", parts=listed(parts)))
    return total, desk.say("worth.total", total=signed(total), parts=listed(parts))


def named_by_value(ask: AskRule, desk: Desk, scale: Mapping[str, Situation]) -> Worked | None:
    """« -20, c'est quelle difficulté ? »"""
    values = bare_modifiers(ask)
    keys = tuple(key for key, situation in scale.items() if [situation.value] == values)
    if not keys:
        return None
    name = desk.situation(keys[0])
    return Worked(desk.say("worth.name", value=signed(values[0]), name=name), situations=keys)


def _part(key: str, value: int, situation: Situation, desk: Desk) -> str:
    name, only = desk.situation(key), listed(map(desk.trait, situation.only))
    if not only:
        return desk.say("worth.part", name=name, value=signed(value))
    wording = "worth.only" if value else "worth.no_effect"
    return desk.say(wording, name=name, value=signed(situation.value), traits=only)
