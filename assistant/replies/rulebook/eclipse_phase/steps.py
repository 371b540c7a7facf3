"""The steps of a ruling that are particular to Eclipse Phase."""

from collections.abc import Iterator, Sequence

from assistant.replies.rulebook import plain
from assistant.replies.rulebook.desk import Desk
from assistant.replies.rulebook.eclipse_phase.targets import AUTOMATIC_TARGET, NOTABLE_MARGIN
from assistant.replies.words import signed
from assistant.table.model.outcomes import Side
from rules.mechanics.grades import is_double
from rules.rulings import Verdict

_EXTREMES = {0: "why.zero", 99: "why.ninety_nine"}


def score_steps(side: Side, desk: Desk) -> Iterator[str]:
    say, stakes = desk.game_says, side.stakes
    if stakes.defaulted:
        yield say("why.defaulted", aptitude=desk.trait(stakes.defaulted))
    if stakes.check.times != 1:
        yield say("why.times", times=stakes.check.times)
    if stakes.check.halved:
        yield say("why.halved")


def target_steps(side: Side, desk: Desk) -> Iterator[str]:
    say, stakes = desk.game_says, side.stakes
    if (uncapped := sum(item.value for item in stakes.items)) != stakes.modifier:
        yield say("why.capped", sum=signed(uncapped), total=signed(stakes.modifier))
    yield from plain.target_steps(side, desk)


def verdict_steps(side: Side, desk: Desk) -> Iterator[str]:
    say, verdict = desk.game_says, side.verdict
    if verdict.reading is None:
        yield say("why.automatic", target=AUTOMATIC_TARGET)
        return
    roll = f"{verdict.reading:02}"
    if verdict.use == "flip":
        yield say("why.flip", roll=roll)
    if verdict.grade == "short":
        yield say("why.short", roll=roll, margin=side.stakes.check.margin)
        return
    if verdict.success is None:
        yield say("why.unknown", score=verdict.least_score)
    else:
        usual = "why.under" if verdict.success else "why.over"
        yield say(_EXTREMES.get(verdict.reading, usual), roll=roll)
    if is_double(verdict.reading):
        yield say("why.double")
    if verdict.use in ("upgrade", "soften"):
        yield say(f"why.{verdict.use}")
    # A margin of failure would give a hidden score away.
    if verdict.grade == "excellent" or (verdict.grade == "severe" and not side.npc):
        yield say(f"why.{verdict.grade}", margin=verdict.margin, notable=NOTABLE_MARGIN)


def contest_step(verdicts: Sequence[Verdict], best: int | None, who: str, desk: Desk) -> str:
    rolls = [verdict.reading or 0 for verdict in verdicts if verdict.success]
    if best is None:
        return desk.game_says("why.tie" if rolls else "why.failures")
    if len(rolls) == 1:
        return desk.game_says("why.lone", who=who)
    highest = verdicts[best].reading == max(rolls) != min(rolls)
    return desk.game_says("why.higher" if highest else "why.critical", who=who)
