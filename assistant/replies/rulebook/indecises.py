"""Les règles Indécises: the figures that its entries quote, and its answers worked out."""

from collections.abc import Iterator, Sequence

from assistant.replies.rulebook import plain, sums
from assistant.replies.rulebook.desk import Desk, listed
from assistant.replies.rulebook.givens import Givens, Worked, Working, Workings
from assistant.replies.words import signed
from assistant.table.model.outcomes import Side
from rules.check import BARE, Modifier
from rules.games import document_of
from rules.games.indecises import Indecises
from rules.rulings import Item, Verdict
from rules.situations import weigh

_GAME = Indecises(document_of("indecises"))
_LOCATION_BONUS = _GAME.figures.location_situations["ambush"].value


def figures(desk: Desk) -> dict[str, object]:
    return plain.figures(desk) | {
        "highest_level": _GAME.highest_level,
        "fumble": f"{_GAME.fumble:02}",
        "location_bonus": signed(_LOCATION_BONUS),
        "point_blank_metres": _GAME.figures.point_blank_metres,
        "come_round_first": signed(_GAME.figures.come_round_step),
        "come_round_second": signed(2 * _GAME.figures.come_round_step),
        "grades_needed": listed(
            desk.game_says("difficulty.step", name=desk.situation(key), grade=_grade(key, desk))
            for key in _GAME.grade_needed
        ),
    }


def _grade(difficulty: str, desk: Desk) -> str:
    return desk.game_says(f"grade.{_GAME.grade_needed[difficulty]}")


def _total(given: Givens, desk: Desk) -> Worked | None:
    """All the modifiers added up, what they make of a die, and the grade to reach."""
    say, situations = desk.game_says, desk.situations
    keys = given.situations(situations)
    if sums.are_alternatives(keys, situations):
        return Worked(sums.side_by_side(keys, given.traits, desk), situations=keys)
    items = [weigh(Modifier(key), situations[key], given.traits) for key in keys]
    items += (Item(BARE, value) for value in given.bare_modifiers())
    if not keys:
        return None
    total = sum(item.value for item in items)
    line = sums.added_up([sums.part(item, desk) for item in items], total, desk)
    if (roll := given.one("roll")) is not None:
        line = say("die.becomes", line=line.removesuffix("."), roll=roll, reading=roll + total)
    for step in _GAME.grade_needed.keys() & keys:
        line = say("difficulty.needs", line=line.removesuffix("."), grade=_grade(step, desk))
    return Worked(line, situations=keys)


def _difficulty_named(given: Givens, desk: Desk) -> Worked | None:
    return sums.named_by_value(given, desk, _GAME.grade_needed)


def _levels(given: Givens, desk: Desk) -> Worked | None:
    known = given.sheet.scores
    levels = given.every("score") or [known[trait] for trait in given.traits if trait in known]
    if len(levels) != 2 or max(levels) > _GAME.highest_level or given.facet == "destiny":
        return None
    return Worked(
        desk.game_says("levels.sum", total=sum(levels), first=levels[0], second=levels[1])
    )


def _die_when(key: str) -> Working:
    def working(given: Givens, desk: Desk) -> Worked | None:
        roll = given.one("roll")
        if roll is None:
            return None
        given.situations((key,))
        value = _LOCATION_BONUS if given.facet == "location" else desk.situations[key].value
        line = desk.game_says("die.modified", roll=roll, value=signed(value), reading=roll + value)
        return Worked(line, situations=(key,))

    return working


def _several(given: Givens, desk: Desk) -> Worked | None:
    """A rule about one situation gives its figure already, so only a sum is worth working."""
    count = len(given.situations(desk.situations)) + len(given.bare_modifiers())
    return _total(given, desk) if count > 1 and given.facet != "location" else None


def _point_blank(given: Givens, desk: Desk) -> Worked | None:
    metres = given.one("metres")
    if metres is None or given.facet == "melee":
        return None
    given.situations(("point_blank",))
    key = "dodge.impossible" if metres <= _GAME.figures.point_blank_metres else "dodge.possible"
    return Worked(desk.game_says(key, count=metres))


def _vitality(given: Givens, desk: Desk) -> Worked | None:
    failed = given.one("retries")
    attempt = given.one("attempt") or (failed + 1 if failed else None)
    if not attempt:
        return None
    value = signed(_GAME.figures.come_round_step * attempt)
    return Worked(desk.game_says("vitality.attempt", value=value, count=attempt))


WORKINGS: Workings = {
    "ind.difficulty": (_total, _difficulty_named),
    "ind.levels": (_levels,),
    "ind.prone": (_die_when("prone"), _several),
    "ind.surprise": (_die_when("ambush"), _several),
    "ind.point-blank": (_point_blank,),
    "ind.vitality": (_vitality,),
}


score_steps = plain.score_steps


def target_steps(side: Side, desk: Desk) -> Iterator[str]:
    say, stakes = desk.game_says, side.stakes
    yield say("why.needed", grade=say(f"grade.{stakes.needed}"))
    if stakes.target is not None:
        yield say("why.target", target=stakes.target)


def verdict_steps(side: Side, desk: Desk) -> Iterator[str]:
    say, verdict = desk.game_says, side.verdict
    if verdict.grade == "fumble":
        yield say("why.fumble", die=f"{_GAME.fumble:02}")
        return
    if side.stakes.modifier:
        yield say("why.reading", reading=verdict.reading)
    if side.stakes.scale:
        yield say("why.house_scale" if side.stakes.scale == "house" else "why.no_scale")
    if verdict.grade in _GAME.terms.scale_grades:
        key = "why.success" if verdict.success else "why.short"
        yield say(key, grade=say(f"grade.{verdict.grade}"))
    elif verdict.success is not None:
        yield say("why.failure")


def contest_step(verdicts: Sequence[Verdict], best: int | None, who: str, desk: Desk) -> str:
    return desk.game_says("why.tie" if best is None else "why.better", who=who)
