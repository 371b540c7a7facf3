"""Exact odds, by counting."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, repeat
from math import comb, prod

from msgspec import Struct

from rules.dice import Dice, Pool
from rules.game import Game
from rules.rulings import PreparedTest, Settings, Verdict

Ways = dict[int, int]
"""For each total, the number of throws that give it."""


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


def of_dice(dice: Dice) -> Ways:
    ways = {dice.bonus: 1}
    for pool in dice.pools:
        sums = _kept_sums(pool) if pool.keep else _sums(pool.count, pool.sides)
        combined: Counter[int] = Counter()
        for kept_sum, count in sums.items():
            worth = pool.worth(kept_sum)
            for total, before in ways.items():
                combined[total + worth] += before * count
        ways = combined
    return ways


def effort(dice: Dice) -> int:
    """Roughly how many steps `of_dice` takes, so that a caller can refuse in time."""
    spans = [pool.count * pool.sides for pool in dice.pools]
    widest = sum(pool.count * pool.sides * abs(pool.factor) for pool in dice.pools)
    combining = min(prod(spans) * len(spans), widest * sum(spans[1:]))
    return combining + sum(map(_pool_effort, dice.pools))


def _pool_effort(pool: Pool) -> int:
    if not pool.keep:
        return pool.count**2 * pool.sides
    keep = abs(pool.keep)
    states = 1 + pool.sides * (keep - 1) * keep // 4
    return pool.sides * states * keep * (1 + pool.count // 20)  # Many dice make long numbers.


def _sums(count: int, sides: int) -> Ways:
    ways = [1]
    for _ in range(count):
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for high, low in zip(running[sides:], running, strict=False)]
    return dict(enumerate(ways, count))


def _kept_sums(pool: Pool) -> Ways:
    """Deal the dice out to the faces, most wanted first, until enough are kept."""
    keep = min(abs(pool.keep), pool.count)
    faces = range(pool.sides, 0, -1) if pool.keep > 0 else range(1, pool.sides + 1)
    done: Counter[int] = Counter()
    states = Counter({(0, 0): 1})  # By dice dealt and their sum.
    for position, face in enumerate(faces, 1):
        later_faces = pool.sides - position
        following: Counter[tuple[int, int]] = Counter()
        for (dealt, total), ways in states.items():
            left, wanted = pool.count - dealt, keep - dealt
            enough = (later_faces + 1) ** left
            for here in range(wanted):
                following[dealt + here, total + here * face] += ways * comb(left, here)
                enough -= comb(left, here) * later_faces ** (left - here)
            done[total + wanted * face] += ways * enough
        states = following
    return done
