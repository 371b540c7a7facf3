"""Exact odds, by counting."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import repeat

from msgspec import Struct

from rules.game import Game
from rules.rulings import PreparedTest, Settings, Verdict


class Chances(Struct, frozen=True):
    success: Fraction
    critical_success: Fraction
    critical_failure: Fraction


class ContestChances(Struct, frozen=True):
    first: Fraction
    second: Fraction

    @property
    def tie(self) -> Fraction:
        return 1 - self.first - self.second


def every_verdict(game: Game, stakes: PreparedTest, settings: Settings) -> list[Verdict]:
    """One for each face of the die. Their odds mean something only if the target is known."""
    if stakes.automatic:
        return [game.judge(stakes, None, settings)]
    return game.judge_each_face(stakes, settings)


def of_test(verdicts: Sequence[Verdict]) -> Chances:
    counts = Counter((verdict.success, verdict.critical) for verdict in verdicts)
    return Chances(
        Fraction(counts[True, False] + counts[True, True], len(verdicts)),
        Fraction(counts[True, True], len(verdicts)),
        Fraction(counts[False, True], len(verdicts)),
    )


def of_contest(first: Sequence[Verdict], second: Sequence[Verdict]) -> ContestChances:
    ours, theirs = (sorted([v.strength for v in side if v.strength]) for side in (first, second))
    wins, losses = _wins(ours, theirs, len(second)), _wins(theirs, ours, len(first))
    pairs = len(first) * len(second)
    return ContestChances(Fraction(wins, pairs), Fraction(losses, pairs))


def _wins(ours: list[int], theirs: list[int], their_faces: int) -> int:
    """Each of our strengths beats their faces that have none, and their lower strengths."""
    return len(ours) * (their_faces - len(theirs)) + sum(map(bisect_left, repeat(theirs), ours))
