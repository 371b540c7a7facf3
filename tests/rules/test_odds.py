from fractions import Fraction

import icepool
import pytest

from rules import odds
from rules.check import Check
from rules.games import GAMES
from rules.rulings import Settings
from rules.sheet import Sheet

GAME = GAMES["eclipse_phase"]
D100 = icepool.d100 - 1


def verdicts(target, *, book=False):
    settings = Settings({"book": book})
    prepared = GAME.prepared(Check(score=target), Sheet(), settings, opposed=False)
    return GAME.outcomes(prepared, settings)


@pytest.mark.parametrize(
    ("target", "success", "good", "bad"), [(55, 56, 6, 4), (-5, 1, 1, 9), (110, 99, 9, 1)]
)
def test_a_test(target, success, good, bad):
    found = odds.of_test(verdicts(target))
    assert (found.success, found.critical_success, found.critical_failure) == tuple(
        Fraction(faces, 100) for faces in (success, good, bad)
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
    prepared = GAME.prepared(check, Sheet(), settings, opposed=False)
    rolled = [GAME.judge(prepared, face, settings) for face in range(100)]
    assert GAME.outcomes(prepared, settings) == [(verdict, 1) for verdict in rolled]
