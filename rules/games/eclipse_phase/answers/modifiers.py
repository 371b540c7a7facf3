"""Worked answers about what raises or lowers a target."""

from math import ceil

from rules.answers import sums
from rules.answers.game_in_play import GameInPlay
from rules.answers.lines import Line, Signed, line
from rules.answers.question_values import QuestionValues, Worked, Working
from rules.check import BARE, Modifier
from rules.games.eclipse_phase.answers.targets import (
    AUTOMATIC_TARGET,
    GAME,
    MARKS,
    Target,
    counted,
    parts,
    source_of,
    target_of,
)
from rules.rulings import Item, ItemEffect
from rules.situations import weigh


def total(given: QuestionValues, table: GameInPlay) -> Worked | None:
    """All the modifiers added up and, if there is a score, the target that they leave."""
    target = target_of(given, table)
    if target is None or not target.prepared.items:
        return None
    if all(item.situation == BARE for item in target.prepared.items):
        return _bare_total(target)
    prepared, said = target.prepared, _sum(target, table)
    if target.score is not None:
        key = "worked.automatic" if prepared.automatic else "worked.target"
        key = key if prepared.modifier or prepared.automatic else "worked.unchanged"
        said = line(key, line=said, score=target.score, target=prepared.target)
    return target.worked(said)


def alternatives(given: QuestionValues, table: GameInPlay) -> Worked | None:
    keys = given.situations(table.situations)
    if not sums.are_alternatives(keys, table.situations):
        return None
    return Worked(sums.side_by_side(keys, given.traits, table), source_of(keys), keys)


def difficulty_named(given: QuestionValues, table: GameInPlay) -> Worked | None:
    return sums.named_by_value(given, table, GAME.terms.difficulties)


def count_needed(key: str) -> Working:
    """« Combien d'assistants pour avoir +30 ? »"""

    def working(given: QuestionValues, table: GameInPlay) -> Worked | None:
        situation, goal = GAME.situations(table.settings)[key], sum(given.bare_modifiers())
        reachable = abs(situation.value) < abs(goal) <= (situation.cap or abs(goal))
        if not reachable or goal * situation.value <= 0:
            return None
        item = weigh(Modifier(key, ceil(goal / situation.value)), situation)
        return Worked(_units(item, table), situations=(key,))

    return working


def first_attempt(given: QuestionValues, table: GameInPlay) -> Worked | None:
    return Worked(line("retries.none")) if given.one("attempt") == 1 else None


def minutes_to_be_sure(given: QuestionValues, table: GameInPlay) -> Worked | None:
    score, minutes = given.score(), table.situations["minutes"]
    if score is None or given.facet != "automatic" or minutes.value <= 0:
        return None
    count = max(1, ceil((AUTOMATIC_TARGET - score) / minutes.value))
    enough = score + weigh(Modifier("minutes", count), minutes).value >= AUTOMATIC_TARGET
    key = "minutes.automatic" if enough else "minutes.never"
    said = line(key, count=count, score=score, target=AUTOMATIC_TARGET)
    return Worked(said, situations=("minutes",))


def _bare_total(target: Target) -> Worked | None:
    prepared = target.prepared
    uncapped, modifier = sum(item.value for item in prepared.items), Signed(prepared.modifier)
    if target.score is not None:
        return Worked(
            line("test.target", target=prepared.target, score=target.score, total=modifier)
        )
    if uncapped != prepared.modifier:
        return Worked(line("test.capped", total=modifier, sum=Signed(uncapped)), "book")
    return Worked(line("test.total", total=modifier)) if len(prepared.items) > 1 else None


def _sum(target: Target, table: GameInPlay) -> Line:
    items, modifier = target.prepared.items, target.prepared.modifier
    if all(item.situation in MARKS for item in items):
        first, *second = (counted(item.situation, item.count) for item in items)
        marks = line("marks.both", wounds=first, traumas=second[0]) if second else first
        said = line("marks.penalty", total=Signed(modifier), marks=marks)
    elif len(items) == 1 and table.situations[items[0].situation].counted:
        said = _units(items[0], table, target.percent)
    else:
        said = sums.added_up(parts(target.prepared, table), modifier)
    uncapped = sum(item.value for item in items)
    if uncapped != modifier or any(item.effect is ItemEffect.CAPPED for item in items):
        return line("worked.capped", line=said)
    return said


def _units(item: Item, table: GameInPlay, percent: int | None = None) -> Line:
    return line(
        f"{item.situation}.worked",
        count=item.count,
        each=Signed(table.situations[item.situation].value),
        total=Signed(item.value),
        attempt=item.count + 1,
        percent=percent,
    )
