"""Les règles Indécises: the figures that its entries quote, and its answers worked out."""

from collections.abc import Callable, Iterator, Sequence

from assistant.replies.rulebook import plain
from assistant.replies.rulebook.desk import Desk, Worked, listed
from assistant.replies.rulebook.sums import named_by_value, worth
from assistant.replies.words import signed
from assistant.requests.rulebook import AskRule
from assistant.table.outcomes import Side
from rules.indecises import figures as data
from rules.rulings import Verdict

_LOCATION_BONUS = data.LOCATION_SITUATIONS["ambush"].value


def figures(desk: Desk) -> dict[str, object]:
    return plain.figures(desk) | {
        "highest_level": data.HIGHEST_LEVEL,
        "fumble": f"{data.FUMBLE:02}",
        "location_bonus": signed(_LOCATION_BONUS),
        "point_blank_metres": data.POINT_BLANK_METRES,
        "come_round_first": signed(data.COME_ROUND_STEP),
        "come_round_second": signed(2 * data.COME_ROUND_STEP),
        "grades_needed": listed(
            desk.game_says("difficulty.step", name=desk.situation(key), grade=_grade(key, desk))
            for key in data.GRADE_NEEDED
        ),
    }


def _grade(difficulty: str, desk: Desk) -> str:
    return desk.game_says(f"grade.{data.GRADE_NEEDED[difficulty]}")


def _difficulty(ask: AskRule, desk: Desk) -> Worked | None:
    situations = desk.situations
    found = worth(ask, desk, situations)
    if found is None:
        return named_by_value(ask, desk, {key: situations[key] for key in data.GRADE_NEEDED})
    total, line = found
    say, roll = desk.game_says, ask.first("roll")
    if roll is not None:
        line = say("die.becomes", line=line.removesuffix("."), roll=roll, reading=roll + total)
    steps = [key for key in ask.situations if key in data.GRADE_NEEDED]
    if len(steps) == 1:
        line = say("difficulty.needs", line=line.removesuffix("."), grade=_grade(steps[0], desk))
    return Worked(line, situations=ask.situations)


def _levels(ask: AskRule, desk: Desk) -> Worked | None:
    known = desk.sheet.scores
    levels = ask.every("score") or [known[trait] for trait in ask.traits if trait in known]
    if len(levels) != 2 or max(levels) > data.HIGHEST_LEVEL or ask.facet == "destiny":
        return None
    return Worked(
        desk.game_says("levels.sum", total=sum(levels), first=levels[0], second=levels[1])
    )


def _with_situation(key: str) -> Callable[[AskRule, Desk], Worked | None]:
    def worked(ask: AskRule, desk: Desk) -> Worked | None:
        roll = ask.first("roll")
        if roll is None:
            return None
        value = _LOCATION_BONUS if ask.facet == "location" else desk.situations[key].value
        line = desk.game_says("die.modified", roll=roll, value=signed(value), reading=roll + value)
        return Worked(line, situations=(key,))

    return worked


def _point_blank(ask: AskRule, desk: Desk) -> Worked | None:
    metres = ask.first("metres")
    if metres is None or ask.facet == "melee":
        return None
    key = "dodge.impossible" if metres <= data.POINT_BLANK_METRES else "dodge.possible"
    return Worked(desk.game_says(key, count=metres))


def _vitality(ask: AskRule, desk: Desk) -> Worked | None:
    failed = ask.first("retries")
    attempt = ask.first("attempt") or (failed + 1 if failed else None)
    if not attempt:
        return None
    value = signed(data.COME_ROUND_STEP * attempt)
    return Worked(desk.game_says("vitality.attempt", value=value, count=attempt))


WORKED: dict[str, Callable[[AskRule, Desk], Worked | None]] = {
    "ind.difficulty": _difficulty,
    "ind.levels": _levels,
    "ind.prone": _with_situation("prone"),
    "ind.surprise": _with_situation("ambush"),
    "ind.point-blank": _point_blank,
    "ind.vitality": _vitality,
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
        yield say("why.fumble", die=f"{data.FUMBLE:02}")
        return
    if side.stakes.modifier:
        yield say("why.reading", reading=verdict.reading)
    if side.stakes.scale:
        yield say("why.house_scale" if side.stakes.scale == "house" else "why.no_scale")
    if verdict.grade in data.GRADES:
        key = "why.success" if verdict.success else "why.short"
        yield say(key, grade=say(f"grade.{verdict.grade}"))
    elif verdict.success is not None:
        yield say("why.failure")


def contest_step(verdicts: Sequence[Verdict], best: int | None, who: str, desk: Desk) -> str:
    return desk.game_says("why.tie" if best is None else "why.better", who=who)
