"""The grammar, throws and odds, against icepool and against every throw tried in turn."""

from fractions import Fraction
from functools import cache

import icepool
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rules.dice import (
    Dice,
    DiceError,
    Interval,
    Pool,
    Product,
    notation,
    odds,
    parse,
    rethrow,
    throw,
)
from rules.dice.bounds import bounds


@st.composite
def pools(draw, exploding=True):
    count, sides = draw(st.integers(1, 3)), draw(st.integers(2, 4))
    keep, negative = draw(st.integers(-count, count)), draw(st.booleans())
    if draw(st.integers(0, 7)) == 0:
        return Pool(count, 3, keep, negative, fate=True)
    some = st.sampled_from(
        [None, None, Interval(1, 1), Interval(high=sides - 1), Interval(low=sides)]
    )
    reroll, success = draw(some), draw(some)
    explodes = exploding and sides > 2 and not (keep and success) and draw(st.integers(0, 3)) == 0
    again, explode = (
        bool(reroll) and draw(st.booleans()),
        Interval(sides, sides) if explodes else None,
    )
    return Pool(count, sides, keep, negative, False, reroll, again, explode, success)


def expressions(exploding=True):
    def sums(terms):
        return st.builds(
            Dice, st.lists(terms, min_size=1, max_size=2).map(tuple), st.integers(-3, 3)
        )

    right = st.sampled_from([Dice((), 2), Dice((), -3), Dice.of(1, 3, 1)])
    operators = st.sampled_from("*/")
    products = st.builds(Product, sums(pools(False)), operators, right, st.booleans())
    return sums(pools(exploding) | products)


@cache
def pool_in_icepool(pool):
    def worth(face):
        return face - 2 if pool.fate else int(face in pool.success) if pool.success else face

    die = first = icepool.d(pool.sides)
    if pool.reroll:
        first = die.reroll(lambda f: f in pool.reroll, depth="inf" if pool.reroll_again else 1)
    if pool.explode:
        rest = icepool.Die([0])
        for source in [die] * pool.most_explosions + [first]:
            rest = source.map(lambda f, more=rest: worth(f) + (more if f in pool.explode else 0))
        first, worth = rest, int
    if not pool.keep:
        return pool.count @ first.map(lambda face: worth(face))
    kept = first.pool(pool.count)
    kept = kept.highest(pool.keep) if pool.keep > 0 else kept.lowest(-pool.keep)
    return kept.expand().map(lambda faces: sum(map(worth, faces)), star=False)


def in_icepool(dice):
    total = icepool.Die([dice.bonus])
    for term in dice.terms:
        if isinstance(term, Pool):
            part = pool_in_icepool(term)
        else:
            left, right = in_icepool(term.left), in_icepool(term.right)
            part = left * right if term.operator == "*" else left // right
        total = total - part if term.negative else total + part
    return total


def chances(ways):
    whole = sum(ways.values())
    return {total: Fraction(weight, whole) for total, weight in ways.items() if weight}


@pytest.mark.slow
@given(expressions())
def test_odds_agree_with_icepool(dice):
    assume(not any(pool.explode and pool.keep and pool.count > 2 for pool in dice.pools))
    assert chances(odds.distribution(dice)) == chances(dict(in_icepool(dice).items()))


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("20d10+3", lambda: 20 @ icepool.d10 + 3),
        ("8d10kh3", lambda: icepool.d10.highest(8, 3)),
        ("5d20kl2-1d10/2", lambda: icepool.d20.lowest(5, 2) - icepool.d10 // 2),
        ("3d6!", lambda: 3 @ icepool.d6.explode(depth=16)),
        ("12d10>=8", lambda: 12 @ (icepool.d10 >= 8).map(lambda hit: int(hit))),
    ],
)
def test_larger_odds_agree_with_icepool(text, reference):
    assert chances(odds.distribution(parse(text))) == chances(dict(reference().items()))


@pytest.mark.slow
@given(expressions(), st.randoms(use_true_random=False))
def test_a_throw_is_possible_and_reads_the_same_again(dice, random):
    fell = throw(dice, lambda sides: random.randint(1, sides)) if not _rerolls(dice) else None
    assume(fell)
    lowest, highest = bounds(dice)
    assert lowest <= fell.total <= highest
    assert odds.distribution(dice)[fell.total] > 0
    assert rethrow(fell, dice, pytest.fail) == fell


def _rerolls(dice):
    """Hypothesis's generator may give one face for ever."""
    return any(pool.reroll_again for pool in dice.pools)


@pytest.mark.slow
@given(expressions(), st.sampled_from([None, Interval(2), Interval(high=2), Interval(2, 2)]))
def test_notation_reads_back(dice, goal):
    read = notation.read(notation.written(dice, goal))
    assert read.goal == goal
    assert chances(odds.distribution(read.dice)) == chances(odds.distribution(dice))


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d10+6", [4, 7], 17),
        ("1d6-1d10/2", [6, 7], 3),
        ("(1d4-3)/2", [2], -1),
        ("2+1d4x1d6", [2, 5], 12),
        ("4d6d1", [1, 6, 3, 3], 12),
        ("2d20kl", [15, 4], 4),
        ("2d6r1", [1, 1, 5], 6),
        ("1d6rr<3", [1, 2, 5], 5),
        ("2d6!kh1", [6, 2, 5], 8),
        ("2d10!>=8", [10, 9, 3], 2),
        ("4df", [1, 1, 2, 3], -1),
        ("d%", [100], 100),
    ],
)
def test_throws(text, faces, total):
    assert throw(parse(text), lambda sides: faces.pop(0)).total == total
    assert not faces


def test_an_added_advantage_rolls_only_the_die_that_is_lacking():
    before = throw(Dice.of(1, 20, 5), lambda sides: 7)
    after = rethrow(before, Dice.of(2, 20, 5, keep=1), lambda sides: 12)
    assert (after.faces, after.kept, after.total) == (((7, 12),), (12,), 17)


def test_added_dice_are_merged_with_their_like():
    assert str(parse("2d10+6") + parse("1d10+1d4") + 1) == "3d10+1d4+7"


@pytest.mark.parametrize("text", ["200d10000", "100d100!", "200d100kh100", "1d9999*1d9999"])
def test_odds_past_their_budget_are_refused(text):
    with pytest.raises(DiceError):
        odds.distribution(parse(text))
