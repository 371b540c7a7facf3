from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import odds
from rules.check import Check
from rules.dice import Dice, Pool, Throw, parse, throw
from rules.games import GAMES
from rules.rulings import Settings
from rules.sheet import Sheet

GAME = GAMES["eclipse_phase"]
D100 = icepool.d100 - 1


@st.composite
def small_pools(draw):
    count = draw(st.integers(1, 3))
    keep, factor = draw(st.integers(-count, count)), draw(st.sampled_from([1, -1, 2]))
    return Pool(count, draw(st.integers(1, 4)), keep, factor, draw(st.integers(1, 3)))


small_dice = st.builds(
    Dice, st.lists(small_pools(), min_size=1, max_size=2).map(tuple), st.integers(-3, 3)
)


def verdicts(target, *, book=False):
    settings = Settings({"book": book})
    stakes = GAME.stakes(Check(score=target), Sheet(), settings, opposed=False)
    return odds.every_verdict(GAME, stakes, settings)


@pytest.mark.parametrize(
    ("target", "success", "good", "bad"), [(55, 56, 6, 4), (-5, 1, 1, 9), (110, 99, 9, 1)]
)
def test_a_test(target, success, good, bad):
    assert odds.of_test(verdicts(target)) == odds.Chances(
        *(Fraction(faces, 100) for faces in (success, good, bad))
    )


@pytest.mark.parametrize("book", [False, True])
@pytest.mark.parametrize("targets", [(58, 45), (0, 120), (33, 33), (98, 99)])
def test_an_opposed_test_agrees_with_icepool(targets, book):
    def rank(target):
        def of(roll):
            if roll == 99 or (roll > target and roll != 0):
                return (0, 0)
            return (2 if book and roll // 10 == roll % 10 else 1, roll)

        return D100.map(of)

    first, second = map(rank, targets)
    found = odds.of_contest(*(verdicts(target, book=book) for target in targets))
    assert found.first == (first > second).probability(True)
    assert found.second == (first < second).probability(True)


@pytest.mark.parametrize("use", [None, "flip"])
@pytest.mark.parametrize("margin", [None, 30])
def test_odds_judge_each_face_as_a_roll_does(use, margin):
    check, settings = Check(score=45, margin=margin, use=use), Settings({"book": True})
    stakes = GAME.stakes(check, Sheet(), settings, opposed=False)
    rolled = [GAME.judge(stakes, face, settings) for face in range(100)]
    assert odds.every_verdict(GAME, stakes, settings) == rolled


@given(small_dice)
def test_sums_agree_with_brute_force(dice):
    pools = [product(range(1, pool.sides + 1), repeat=pool.count) for pool in dice.pools]
    expected = Counter(Throw(dice, faces).total for faces in product(*pools))
    assert {total: ways for total, ways in odds.of_dice(dice).items() if ways} == expected


@pytest.mark.parametrize(
    ("notation", "reference"),
    [
        ("20d10+3", 20 @ icepool.d10 + 3),
        ("8d10kh3", icepool.d10.highest(8, 3)),
        ("5d20kl2-1d10/2", icepool.d20.lowest(5, 2) - icepool.d10 // 2),
    ],
)
def test_sums_agree_with_icepool(notation, reference):
    assert odds.of_dice(parse(notation)) == dict(reference.items())


@given(small_dice)
def test_notation_reads_back(dice):
    assert parse(str(dice)) == dice


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("2d10+6", [4, 7], 17),
        ("d10/2", [7], 3),
        ("4d6kh3", [1, 6, 3, 3], 12),
        ("2d20kl1", [15, 4], 4),
        ("1d6-1d10/2", [6, 7], 3),
    ],
)
def test_throws(notation, faces, total):
    assert throw(parse(notation), lambda sides: faces.pop(0)).total == total
