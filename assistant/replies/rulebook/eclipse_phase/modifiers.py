"""Worked answers about what raises or lowers a target."""

from math import ceil

from assistant.replies.rulebook import sums
from assistant.replies.rulebook.desk import Desk
from assistant.replies.rulebook.eclipse_phase.targets import (
    AUTOMATIC_TARGET,
    GAME,
    MARKS,
    Target,
    counted,
    parts,
    source_of,
    target_of,
)
from assistant.replies.rulebook.givens import Givens, Worked, Working
from assistant.replies.words import signed
from rules.check import BARE, Modifier
from rules.rulings import Effect, Item
from rules.situations import weigh


def total(given: Givens, desk: Desk) -> Worked | None:
    """All the modifiers added up and, if there is a score, the target that they leave."""
    target = target_of(given, desk)
    if target is None or not target.stakes.items:
        return None
    if all(item.situation == BARE for item in target.stakes.items):
        return _bare_total(target, desk)
    stakes, line = target.stakes, _sum(target, desk)
    if target.score is not None:
        key = "worked.automatic" if stakes.automatic else "worked.target"
        key = key if stakes.modifier or stakes.automatic else "worked.unchanged"
        line = line.removesuffix(".")
        line = desk.game_says(key, line=line, score=target.score, target=stakes.target)
    return target.worked(line)


def alternatives(given: Givens, desk: Desk) -> Worked | None:
    keys = given.situations(desk.situations)
    if not sums.are_alternatives(keys, desk.situations):
        return None
    return Worked(sums.side_by_side(keys, given.traits, desk), source_of(keys), keys)


def difficulty_named(given: Givens, desk: Desk) -> Worked | None:
    return sums.named_by_value(given, desk, GAME.terms.difficulties)


def count_needed(key: str) -> Working:
    """« Combien d'assistants pour avoir +30 ? »"""

    def working(given: Givens, desk: Desk) -> Worked | None:
        situation, goal = GAME.situations(desk.settings)[key], sum(given.bare_modifiers())
        reachable = abs(situation.value) < abs(goal) <= (situation.cap or abs(goal))
        if not reachable or goal * situation.value <= 0:
            return None
        item = weigh(Modifier(key, ceil(goal / situation.value)), situation)
        return Worked(_units(item, desk), situations=(key,))

    return working


def first_attempt(given: Givens, desk: Desk) -> Worked | None:
    return Worked(desk.game_says("retries.none")) if given.one("attempt") == 1 else None


def minutes_to_be_sure(given: Givens, desk: Desk) -> Worked | None:
    score, minutes = given.score(), desk.situations["minutes"]
    if score is None or given.facet != "automatic" or minutes.value <= 0:
        return None
    count = max(1, ceil((AUTOMATIC_TARGET - score) / minutes.value))
    enough = score + weigh(Modifier("minutes", count), minutes).value >= AUTOMATIC_TARGET
    key = "minutes.automatic" if enough else "minutes.never"
    line = desk.game_says(key, count=count, score=score, target=AUTOMATIC_TARGET)
    return Worked(line, situations=("minutes",))


def _bare_total(target: Target, desk: Desk) -> Worked | None:
    say, stakes = desk.game_says, target.stakes
    uncapped, modifier = sum(item.value for item in stakes.items), signed(stakes.modifier)
    if target.score is not None:
        return Worked(say("test.target", target=stakes.target, score=target.score, total=modifier))
    if uncapped != stakes.modifier:
        return Worked(say("test.capped", total=modifier, sum=signed(uncapped)), "book")
    return Worked(say("test.total", total=modifier)) if len(stakes.items) > 1 else None


def _sum(target: Target, desk: Desk) -> str:
    say, items, modifier = desk.game_says, target.stakes.items, target.stakes.modifier
    if all(item.situation in MARKS for item in items):
        first, *second = (counted(item.situation, item.count, desk) for item in items)
        marks = say("marks.both", wounds=first, traumas=second[0]) if second else first
        line = say("marks.penalty", total=signed(modifier), marks=marks)
    elif len(items) == 1 and desk.situations[items[0].situation].counted:
        line = _units(items[0], desk, target.percent)
    else:
        line = sums.added_up(parts(target.stakes, desk), modifier, desk)
    uncapped = sum(item.value for item in items)
    if uncapped != modifier or any(item.effect is Effect.CAPPED for item in items):
        return say("worked.capped", line=line.removesuffix("."))
    return line


def _units(item: Item, desk: Desk, percent: int | None = None) -> str:
    return desk.game_says(
        f"{item.situation}.worked",
        count=item.count,
        each=signed(desk.situations[item.situation].value),
        total=signed(item.value),
        attempt=item.count + 1,
        percent=percent,
    )
