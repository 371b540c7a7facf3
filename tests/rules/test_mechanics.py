"""The odds of each mechanic, against icepool and against throwing every die."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import odds
from rules.check import Check, Modifier
from rules.game import Game
from rules.games import GAMES
from rules.rulings import Settings
from rules.sheet import Sheet

ADVANTAGES = {
    "for": {"advantage": 1, "counted": True},
    "against": {"advantage": -1, "counted": True},
}


def prepare(game, advantage=0, opposed=False, **check):
    key = next((k for k, it in game.terms.situations.items() if it.advantage * advantage > 0), "")
    modifiers = (Modifier(key, abs(advantage)),) if advantage else ()
    return game.prepared(Check(modifiers=modifiers, **check), Sheet(), Settings(), opposed=opposed)


def chance(game, **test):
    return odds.of_test(game.outcomes(prepare(game, **test), Settings())).success


def d20(advantage):
    return {0: icepool.d20, 1: icepool.d20.highest(2), -1: icepool.d20.lowest(2)}[advantage]


@given(st.integers(-5, 15), st.integers(1, 30), st.integers(-1, 1))
def test_roll_over(score, target, advantage):
    expected = (d20(advantage) + score >= target).probability(True)
    assert chance(GAMES["dnd5"], score=score, target=target, advantage=advantage) == expected


@given(st.integers(-3, 8), st.integers(-3, 8), st.integers(-1, 1))
def test_opposed_totals(ours, theirs, advantage):
    game = GAMES["dnd5"]
    sides = (prepare(game, advantage, True, score=ours), prepare(game, 0, True, score=theirs))
    found = odds.of_contest(*(game.outcomes(side, Settings()) for side in sides))
    assert found.first == (d20(advantage) + ours > icepool.d20 + theirs).probability(True)
    assert found.tie == (d20(advantage) + ours == icepool.d20 + theirs).probability(True)


@given(st.integers(0, 12), st.integers(1, 5), st.integers(2, 10))
def test_counting_successes(size, needed, lowest):
    game = Game({"test": {"mechanic": "count_successes", "dice": "1d10", "success_from": lowest}})
    expected = (size @ (icepool.d10 >= lowest) >= needed).probability(True)
    assert chance(game, score=size, target=needed) == expected


@pytest.mark.parametrize("advantage", [-2, -1, 0, 1])
@pytest.mark.parametrize(
    ("test", "sides"),
    [
        ({"mechanic": "roll_over", "dice": "2d6"}, [6, 6, 6, 6]),
        ({"mechanic": "roll_over", "dice": "4dF"}, [3] * 6),
        ({"mechanic": "roll_under", "dice": "3d4"}, [4] * 5),
        ({"mechanic": "roll_under", "dice": "1d20"}, [20] * 3),
        ({"mechanic": "roll_under", "dice": "1d100", "advantage": "tens_die"}, [100, 10, 10]),
        ({"mechanic": "count_successes", "dice": "1d6"}, [6] * 4),
    ],
)
def test_the_odds_are_those_of_the_throws(test, sides, advantage):
    game = Game({"test": test | {"most_advantage": 2}, "situations": ADVANTAGES})
    prepared, dice = prepare(game, advantage, score=3), game.mechanic.dice
    thrown = Counter()
    for faces in product(*(range(1, each + 1) for each in sides[: dice.size(prepared)])):
        unread = iter(faces)
        thrown[dice.read(prepared, dice.throw(prepared, lambda _, it=unread: next(it)))] += 1
    ways = dice.ways(prepared)
    assert {roll: Fraction(count, thrown.total()) for roll, count in thrown.items()} == {
        roll: Fraction(count, sum(ways.values())) for roll, count in ways.items()
    }


@pytest.mark.parametrize("game", ["eclipse_phase", "eclipse_phase_2", "d100_horror"])
def test_a_verdict_owes_nothing_to_the_tests_before_it(game):
    for score in (45, 70, 10, 120):
        fresh = type(GAMES[game])(GAMES[game].document)
        prepared = prepare(fresh, score=score)
        assert GAMES[game].outcomes(prepared, Settings()) == fresh.outcomes(prepared, Settings())
