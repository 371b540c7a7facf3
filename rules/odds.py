"""Exact odds, by counting."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from operator import itemgetter

from msgspec import Struct

from rules.rulings import Verdict

Outcomes = Sequence[tuple[Verdict, int]]
"""Each verdict that a test can have, with the number of throws that give it."""

_THROWS = itemgetter(1)


class Chances(Struct, frozen=True):
    success: Fraction
    critical_success: Fraction
    critical_failure: Fraction
    grades: dict[str, Fraction] = {}


class ContestChances(Struct, frozen=True):
    first: Fraction
    second: Fraction

    @property
    def tie(self) -> Fraction:
        return 1 - self.first - self.second


def of_test(outcomes: Outcomes) -> Chances:
    ways: Counter[tuple[bool | None, bool]] = Counter()
    grades: Counter[str] = Counter()
    for verdict, throws in outcomes:
        ways[verdict.success, verdict.critical] += throws
        grades[verdict.grade] += throws
    total = ways.total()
    return Chances(
        Fraction(ways[True, False] + ways[True, True], total),
        Fraction(ways[True, True], total),
        Fraction(ways[False, True], total),
        {grade: Fraction(throws, total) for grade, throws in grades.items()},
    )


def of_contest(first: Outcomes, second: Outcomes) -> ContestChances:
    pairs = sum(map(_THROWS, first)) * sum(map(_THROWS, second))
    ours, theirs = _strengths(first), _strengths(second)
    wins, losses = _wins(ours, theirs, second), _wins(theirs, ours, first)
    return ContestChances(Fraction(wins, pairs), Fraction(losses, pairs))


def _strengths(outcomes: Outcomes) -> list[tuple[int, int]]:
    """Those that can win, weakest first, each with its throws."""
    return sorted([(verdict.strength, throws) for verdict, throws in outcomes if verdict.strength])


def _wins(ours: list[tuple[int, int]], theirs: list[tuple[int, int]], of_theirs: Outcomes) -> int:
    """Each of our strengths beats their throws that have none, and their lower strengths."""
    powerless = sum(map(_THROWS, of_theirs)) - sum(map(_THROWS, theirs))
    beaten = list(accumulate(map(_THROWS, theirs), initial=powerless))
    bars = [strength for strength, _ in theirs]
    return sum([throws * beaten[bisect_left(bars, strength)] for strength, throws in ours])
