"""The steps of a ruling that are particular to Eclipse Phase."""

from collections.abc import Iterator, Sequence

from rules.answers.answers import Answers
from rules.answers.lines import Figure, Line, Named, Signed, line
from rules.games.eclipse_phase.answers.targets import AUTOMATIC_TARGET, NOTABLE_MARGIN
from rules.mechanics.grades import is_double
from rules.rulings import PreparedTest, Verdict

_EXTREMES = {0: "why.zero", 99: "why.ninety_nine"}


class Steps(Answers):
    def score_steps(self, test: PreparedTest) -> Iterator[Line]:
        if test.defaulted:
            yield line("why.defaulted", aptitude=Named(test.defaulted))
        if test.check.times != 1:
            yield line("why.times", times=test.check.times)
        if test.check.halved:
            yield line("why.halved")

    def target_steps(self, test: PreparedTest) -> Iterator[Line]:
        if (uncapped := sum(item.value for item in test.items)) != test.modifier:
            yield line("why.capped", sum=Signed(uncapped), total=Signed(test.modifier))
        yield from super().target_steps(test)

    def verdict_steps(self, test: PreparedTest, verdict: Verdict, hidden: bool) -> Iterator[Line]:
        if verdict.reading is None:
            yield line("why.automatic", target=AUTOMATIC_TARGET)
            return
        roll = f"{verdict.reading:02}"
        if verdict.use == "flip":
            yield line("why.flip", roll=roll)
        if verdict.grade == "short":
            yield line("why.short", roll=roll, margin=test.check.margin)
            return
        if verdict.success is None:
            yield line("why.unknown", score=verdict.least_score)
        else:
            usual = "why.under" if verdict.success else "why.over"
            yield line(_EXTREMES.get(verdict.reading, usual), roll=roll)
        if is_double(verdict.reading):
            yield line("why.double")
        if verdict.use in ("upgrade", "soften"):
            yield line(f"why.{verdict.use}")
        # A margin of failure would give a hidden score away.
        if verdict.grade == "excellent" or (verdict.grade == "severe" and not hidden):
            yield line(f"why.{verdict.grade}", margin=verdict.margin, notable=NOTABLE_MARGIN)

    def contest_step(self, verdicts: Sequence[Verdict], best: int | None, who: Figure) -> Line:
        rolls = [verdict.reading or 0 for verdict in verdicts if verdict.success]
        if best is None:
            return line("why.tie" if rolls else "why.failures")
        if len(rolls) == 1:
            return line("why.lone", who=who)
        highest = verdicts[best].reading == max(rolls) != min(rolls)
        return line("why.higher" if highest else "why.critical", who=who)
