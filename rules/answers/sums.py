"""Worked answers that hold in any game: what situations are worth."""

from collections.abc import Iterable, Mapping, Sequence

from rules.answers.game_in_play import GameInPlay
from rules.answers.lines import Figure, Line, Named, Signed, line, situation_name
from rules.answers.question_values import QuestionValues, Worked
from rules.check import BARE, Modifier
from rules.rulings import Item
from rules.situations import Situation, weigh

_SIDES_OF_A_SURPRISE = {"surprised", "ambush"}  # Ids of situations, in the games that have both.


def are_alternatives(keys: Sequence[str], situations: Mapping[str, Situation]) -> bool:
    """Two steps of one scale are being compared, and so are the two sides of a surprise."""
    scales = [situations[key].scale for key in keys if situations[key].scale]
    return len(set(scales)) < len(scales) or _SIDES_OF_A_SURPRISE.issubset(keys)


def side_by_side(keys: Iterable[str], traits: Sequence[str], table: GameInPlay) -> Line:
    """What each situation is worth, with no total."""
    items = (weigh(Modifier(key), table.situations[key], traits) for key in keys)
    return line("worth.each", parts=tuple(part(item, table) for item in items))


def added_up(parts: Sequence[Figure], total: int) -> Line:
    if len(parts) == 1:
        return line("worth.each", parts=parts[0])
    return line("worth.total", total=Signed(total), parts=tuple(parts))


def part(item: Item, table: GameInPlay) -> Figure:
    if item.situation == BARE:
        return Signed(item.value)
    situation = table.situations[item.situation]
    name, only = situation_name(item.situation), tuple(map(Named, situation.only))
    if not only:
        return line("worth.part", name=name, value=Signed(item.value))
    wording = "worth.only" if item.value else "worth.no_effect"
    return line(wording, name=name, value=Signed(situation.value), traits=only)


def named_by_value(given: QuestionValues, table: GameInPlay, scale: Iterable[str]) -> Worked | None:
    """« -20, c'est quelle difficulté ? »"""
    values = given.bare_modifiers()
    keys = tuple(key for key in scale if [table.situations[key].value] == values)
    if not keys:
        return None
    name = situation_name(keys[0])
    return Worked(line("worth.name", value=Signed(values[0]), name=name), situations=keys)
