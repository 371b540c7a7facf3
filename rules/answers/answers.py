"""What any game can say of its own rules: its figures, its sums, and the steps of a ruling."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import ClassVar

from rules.answers.game_in_play import GameInPlay
from rules.answers.lines import Figure, Line, Signed, line
from rules.answers.question_values import Workings
from rules.rulings import PreparedTest, Verdict


class Answers:
    workings: ClassVar[Workings] = {}

    def __init__(self, table: GameInPlay) -> None:
        self.table = table

    def figures(self) -> dict[str, Figure]:
        """What an entry may quote between braces."""
        figures: dict[str, Figure] = {}
        for key, situation in self.table.situations.items():
            value, cap = situation.value, situation.cap
            figures[key] = Signed(value)
            if cap is not None:
                figures[f"{key}_cap"] = Signed(cap if value >= 0 else -cap)
                figures[f"{key}_for_cap"] = ceil(cap / (abs(value) or 1))
            for part in ("target", "rounds", "damage", "effect_from"):
                if figure := getattr(situation, part):
                    figures[f"{key}_{part}"] = figure
        return figures

    def score_steps(self, test: PreparedTest) -> Iterator[Line]:
        return iter(())

    def target_steps(self, test: PreparedTest) -> Iterator[Line]:
        if test.target is not None:
            yield line("why.target", target=test.target)

    def verdict_steps(self, test: PreparedTest, verdict: Verdict, hidden: bool) -> Iterator[Line]:
        """`hidden`: no step may give the score away."""
        if self.table.game.terms.takes_target and not hidden and test.score is not None:
            yield line("why.total", total=verdict.reading)
        if verdict.success is not None:
            yield line("why.success" if verdict.success else "why.failure")

    def contest_step(self, verdicts: Sequence[Verdict], best: int | None, who: Figure) -> Line:
        return line("why.no_winner" if best is None else "why.winner", who=who)
