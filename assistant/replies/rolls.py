"""Tests, opposed tests and plain dice: the verdict first, then the sum."""

from collections.abc import Sequence

from assistant.messages import Kind
from assistant.replies import costs, sums, threats
from assistant.replies.text import Text
from assistant.replies.verdicts import verdict_of
from assistant.replies.words import (
    Worded,
    Words,
    hides,
    lines,
    quiet,
    strong,
)
from assistant.requests.rolls import Roll, is_opposed
from assistant.table.model.events import Ruled, Side
from rules.mechanics.grades import TOTAL
from rules.rulings import PreparedTest, Verdict, winner

SPOKEN_SIDES = 8


def ruled(event: Ruled, words: Words) -> Worded:
    sides, aloud = event.sides, words.spoken
    facts: dict[str, object] = {"tests": [side_facts(side, words) for side in sides]}
    notes = [quiet(costs.spent(side, words)) for side in sides]
    if is_opposed(event.request):
        won = winner([side.verdict for side in sides])
        facts["winner"] = None if won is None else sides[won].who
        rows = [side_line(side, words, terse=True) for side in sides]
        text = lines([strong(_decision(sides, words)), *rows, *notes])
        speech = [_decision(sides, aloud), *(_heard(side, aloud) for side in sides)]
        return Worded(Kind.OPPOSED, text, "\n".join(speech), facts)
    if len(sides) == 1:
        heading = Text.of(_heading(sides[0], words, event.corrected), verdict_of(sides[0], words))
        rows = [heading, Text.of(sums.die(sides[0], words))]
    else:
        rows = [side_line(side, words) for side in sides]
    together = _group_verdict(event, words)
    text = lines([strong(together), *rows, *notes, *threats.after_saves(event, words)])
    speech = [together or _all_heard(sides, aloud), *threats.after_saves(event, aloud)]
    return Worded(Kind.TEST, text, "\n".join(speech), facts)


def _group_verdict(event: Ruled, words: Words) -> str:
    results = [side.verdict.success for side in event.sides]
    if not (isinstance(event.request, Roll) and event.request.group) or None in results:
        return ""
    count, total = results.count(True), len(results)
    return words("group.success" if 2 * count >= total else "group.failure", count=count, of=total)


def gathered(rolls: Sequence[Ruled], words: Words) -> Text:
    """The answers to the GM's call for a roll, in one message."""
    return lines(side_line(side, words) for roll in rolls for side in roll.sides)


def summary(event: Ruled, words: Words) -> Text:
    """On one line, for the history."""
    rows = [side_line(side, words, corrected=event.corrected) for side in event.sides]
    if is_opposed(event.request):
        rows.append(Text.of(_decision(event.sides, words)))
    return Text.joined(words("list.next"), rows)


def prepared_facts(who: str, prepared: PreparedTest, words: Words) -> dict[str, object]:
    """An object of `tests`, as docs/json.md describes it, before any die."""
    known = {"character": who, "trait": sums.tested(prepared, words), "score": prepared.score}
    unrolled: dict[str, object] = {"roll": None, "success": None, "critical": False, "margin": None}
    target = {"target": prepared.target} if words.rules.terms.takes_target else {}
    return (
        {**known, "modifier": prepared.modifier, "advantage": prepared.advantage}
        | target
        | unrolled
    )


def side_facts(side: Side, words: Words) -> dict[str, object]:
    verdict = side.verdict
    return prepared_facts(side.who, side.prepared, words) | {
        "roll": None if side.prepared.automatic or side.prepared.check.is_total else side.die,
        "success": verdict.success,
        "critical": verdict.critical,
        "margin": verdict.margin,
        "grade": verdict.grade,
        "declared": side.declared,
    }


def _heading(side: Side, words: Words, corrected: bool = False) -> str:
    subject = f"{sums.character(side.who, words)} · {sums.tested(side.prepared, words)}"
    if corrected:
        subject = words("test.corrected", subject=subject)
    return words("test.heading", subject=subject)


def side_line(side: Side, words: Words, *, terse: bool = False, corrected: bool = False) -> Text:
    """If terse, the verdict is left out where the comparison already gives it."""
    verdict, start = side.verdict, _heading(side, words, corrected) + sums.die(side, words)
    if verdict.success is None and words.rules.terms.takes_target:
        die = sums.die(side, words)
        heading = _heading(side, words, corrected)
        return Text.of(heading, verdict_of(side, words), f" · {die}" if die else "")
    by_grade = side.prepared.needed or "grade" in words.rules.mechanic.ranks
    plain = verdict.success is not None and not verdict.critical and not by_grade
    if terse and plain and not hides(side.npc, words) and side.prepared.check.margin is None:
        return Text.of(start)
    return Text.of(start, ", ", verdict_of(side, words))


def _heard(side: Side, aloud: Words) -> str:
    is_a_total = side.verdict.success is None and aloud.rules.terms.takes_target
    return aloud.first(
        [f"test.heard.{TOTAL if is_a_total else side.verdict.grade}", "test.heard"],
        test=sums.announced(side.who, side.prepared, aloud),
        die=sums.heard_roll(side, aloud),
        verdict=verdict_of(side, aloud).words,
    )


def _all_heard(sides: Sequence[Side], aloud: Words) -> str:
    if len(sides) <= SPOKEN_SIDES:
        return "\n".join(f"{_heard(side, aloud)} {costs.spent(side, aloud)}" for side in sides)
    successes = sum(side.verdict.success is True for side in sides)
    return aloud("test.tally", count=successes, total=len(sides))


def _decision(sides: Sequence[Side], words: Words) -> str:
    verdicts = [side.verdict for side in sides]
    if any(verdict.strength is None for verdict in verdicts):
        if any(side.prepared.missing for side in sides):
            return words.first(["opposed.unknown"])
        return words.first(["opposed.no_scale", "opposed.unknown"])
    won = winner(verdicts)
    if won is None:
        return words("opposed.tie" if verdicts[0].strength else "opposed.both_fail")
    ours, theirs = verdicts[won], verdicts[1 - won]
    reason = _deciding_rank(ours, theirs, words) if theirs.strength else "alone"
    return words.first(
        [f"opposed.{reason}", "opposed.won"], who=sums.character(sides[won].who, words)
    )


def _deciding_rank(won: Verdict, lost: Verdict, words: Words) -> str:
    by_grade = "grade" in words.rules.mechanic.ranks
    if by_grade:
        return "score" if won.grade == lost.grade else "grade"
    if (won.reading or 0) > (lost.reading or 0):
        return "higher"
    return "critical" if won.critical != lost.critical else "score"
