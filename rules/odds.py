"""Exact odds, by counting."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from rules.rulings import Verdict

Outcomes = Sequence[tuple[Verdict, int]]
"""Each verdict that a test can have, with the number of throws that give it."""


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
    """Going up the strengths, each beats all that the other side had below it."""
    ours, theirs = _by_strength(first), _by_strength(second)
    wins = losses = ours_below = theirs_below = 0
    for strength in sorted(ours.keys() | theirs.keys()):
        our_ways, their_ways = ours.get(strength, 0), theirs.get(strength, 0)
        wins += our_ways * theirs_below
        losses += their_ways * ours_below
        ours_below += our_ways
        theirs_below += their_ways
    pairs = ours_below * theirs_below
    return ContestChances(Fraction(wins, pairs), Fraction(losses, pairs))


def _by_strength(outcomes: Outcomes) -> dict[int, int]:
    ways: dict[int, int] = {}
    for verdict, throws in outcomes:
        strength = verdict.strength or 0
        ways[strength] = ways.get(strength, 0) + throws
    return ways
