"""Exact odds, by counting in whole numbers. Each step is paid for before it is taken."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate
from math import comb
from operator import add, mul, sub

from rules.dice.expression import Dice, DiceError, Interval, Pool

EFFORT = 2_000_000  # Steps for one question: 100d100 is within it.
_BITS_PER_STEP = 256  # Multiplying longer numbers takes more than one step.

Ways = dict[int, int]
"""For each total, a weight in proportion to its chance."""


def distribution(dice: Dice, effort: int = EFFORT) -> Ways:
    """Raises `DiceError` rather than take more steps than `effort`."""
    return _Counting(effort).dice(dice)


def chance(ways: Ways, goal: Interval) -> Fraction:
    hits = sum(weight for total, weight in ways.items() if total in goal)
    return Fraction(hits, sum(ways.values()))


def _first_faces(pool: Pool) -> Ways:
    """Of one die, once its rerolls are done."""
    faces = range(1, pool.sides + 1)
    if pool.reroll is None:
        return dict.fromkeys(faces, 1)
    rerolled = pool.reroll.faces(pool.sides)
    if pool.reroll_again:
        return {face: 1 for face in faces if face not in rerolled}
    return {face: len(rerolled) + pool.sides * (face not in rerolled) for face in faces}


class _Counting:
    def __init__(self, effort: int) -> None:
        self.effort = effort

    def pay(self, steps: int, bits: int = 0) -> None:
        self.effort -= steps * (1 + bits // _BITS_PER_STEP)
        if self.effort < 0:
            raise DiceError("odds_too_long")

    def dice(self, dice: Dice) -> Ways:
        ways = {dice.bonus: 1}
        for term in dice.terms:
            if isinstance(term, Pool):
                part = self.pool(term)
            else:
                part = self.combined(self.dice(term.left), self.dice(term.right), term.apply)
            ways = self.combined(ways, part, sub if term.negative else add)
        return ways

    def combined(self, left: Ways, right: Ways, operation: Callable[[int, int], int]) -> Ways:
        self.pay(2 * len(left) * len(right), min(_bits(left), _bits(right)))
        ways: Ways = {}
        for first, first_ways in left.items():
            for second, second_ways in right.items():
                total = operation(first, second)
                ways[total] = ways.get(total, 0) + first_ways * second_ways
        return ways

    def pool(self, pool: Pool) -> Ways:
        self.pay(2 * pool.sides)
        if not pool.keep:
            return self.sums(self.die(pool), pool.count)
        if pool.explode:
            ranked = sorted(self.die(pool).items())
        else:
            ranked = [(pool.worth(face), ways) for face, ways in _first_faces(pool).items()]
        return self.kept_sums(ranked[::-1] if pool.keep > 0 else ranked, pool)

    def die(self, pool: Pool) -> Ways:
        """What one die is worth, with its explosions, worked out from the last of them."""
        any_face = dict.fromkeys(range(1, pool.sides + 1), 1)
        following = {0: 1}
        for _ in range(pool.most_explosions):
            following = self.then(pool, any_face, following)
        return self.then(pool, _first_faces(pool), following)

    def then(self, pool: Pool, faces: Ways, following: Ways) -> Ways:
        """One of these faces, and what follows if it explodes."""
        exploding = pool.explode.faces(pool.sides) if pool.explode else range(0)
        self.pay(2 * (len(faces) + len(exploding) * len(following)))
        nothing = {0: sum(following.values())}
        ways: Counter[int] = Counter()
        for face, weight in faces.items():
            worth = pool.worth(face)
            for more, more_ways in (following if face in exploding else nothing).items():
                ways[worth + more] += weight * more_ways
        return ways

    def sums(self, die: Ways, count: int) -> Ways:
        if count == 1:
            return die
        lowest = min(die)
        weights = [die.get(worth, 0) for worth in range(lowest, max(die) + 1)]
        if set(weights) == {1}:
            self.pay(count * count * len(weights))
            ways = _even_sums(len(weights), count)
        else:
            self.pay(count * len(weights) ** 2, count * _bits(die) // 4)
            ways = _power(weights, count)
        return {total: weight for total, weight in enumerate(ways, lowest * count) if weight}

    def kept_sums(self, ranked: list[tuple[int, int]], pool: Pool) -> Ways:
        """Deal the dice out to the results of a die, most wanted first, until enough are kept."""
        keep, later = pool.kept_count, sum(weight for _, weight in ranked)
        worths = [worth for worth, _ in ranked]
        most_states = 1 + (max(worths) - min(worths) + 1) * (keep - 1) * keep // 4
        self.pay(len(ranked) * (most_states + keep) * keep, pool.count * later.bit_length())
        done: Counter[int] = Counter()
        states: list[Counter[int]] = [Counter({0: 1})] + [Counter() for _ in range(keep - 1)]
        for worth, weight in ranked:
            later -= weight
            for dealt in reversed(range(keep)):  # `states` holds the sums, by dice dealt.
                left, wanted = pool.count - dealt, keep - dealt
                some = [comb(left, here) * weight**here for here in range(wanted)]
                too_few = sum(ways * later ** (left - here) for here, ways in enumerate(some))
                enough = (later + weight) ** left - too_few
                for total, ways in states[dealt].items():
                    done[total + wanted * worth] += ways * enough
                    for here in range(1, wanted):
                        states[dealt + here][total + here * worth] += ways * some[here]
        return done


def _bits(ways: Ways) -> int:
    return max(ways.values()).bit_length()


def _even_sums(sides: int, count: int) -> list[int]:
    ways = [1]
    for _ in range(count):
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = list(map(sub, running[sides:], running))
    return ways


def _power(weights: list[int], count: int) -> list[int]:
    """The coefficients of a polynomial's power, by J. C. P. Miller's recurrence."""
    degree, ways = len(weights) - 1, [weights[0] ** count]
    for n in range(1, degree * count + 1):
        factors = (((count + 1) * k - n) * weights[k] for k in range(1, min(n, degree) + 1))
        ways.append(sum(map(mul, factors, reversed(ways))) // (n * weights[0]))
    return ways
