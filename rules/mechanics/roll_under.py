"""Roll at or under the score plus its modifiers."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from rules.definition import Condition, Definition
from rules.mechanics.grades import SHORT, UNKNOWN, share_of_score
from rules.mechanics.mechanic import Mechanic
from rules.mechanics.throws import SummedDice, TensDice
from rules.rulings import PreparedTest, Verdict


class RollUnder(Mechanic):
    """The margin of a success is the roll itself, so the best roll is the highest that passes."""

    takes_target = False
    usual_ranks = ("grade", "roll")

    def __init__(self, game: Definition) -> None:
        super().__init__(game)
        kind = TensDice if game.test.advantage == "tens_die" else SummedDice
        self.dice = kind(game.test, low_is_good=True)
        self._reads_score = "score" in self.ranks or any(map(_reads_score, self.grades.values()))
        self._given = lru_cache(maxsize=64)(_no_verdicts)

    def target(self, test: PreparedTest, asked: int | None) -> int | None:
        if test.score is None:
            return None
        divisor = self.grades[test.needed].score_divisor if test.needed else None
        return share_of_score(test, divisor or 1)

    def judge(self, test: PreparedTest, roll: int) -> Verdict:
        return self.judge_each(test, (roll,))[0]

    def judge_each(self, test: PreparedTest, rolls: Iterable[int]) -> list[Verdict]:
        """Odds judge every roll. Tests that differ by their target alone share most verdicts."""
        target, check = test.target, test.check
        if target is None:
            return [self._judge(test, roll) for roll in rolls]
        figures = (test.score, test.modifier, target) if self._reads_score else None
        given = self._given((check.margin, check.attack, test.defaulted, figures))
        verdicts = []
        for roll in rolls:
            key = (roll, roll - target) if roll > target else roll
            if key not in given:
                given[key] = self._judge(test, roll)
            verdicts.append(given[key])
        return verdicts

    def _judge(self, test: PreparedTest, roll: int) -> Verdict:
        target, certain = test.target, roll in self.rules.always_succeeds
        too_high = target is not None and roll > target
        if not certain and (too_high or roll in self.rules.always_fails):
            margin = None if target is None else max(0, roll - target)
            grade = self.grade(test, False, roll, roll, margin or 0)
            return Verdict(grade, False, roll, self.grades[grade].critical, margin, 0)
        if roll < (test.check.margin or 0):
            return Verdict(SHORT, False, roll, margin=roll, strength=0)
        grade = self.grade(test, True, roll, roll, roll)
        critical = self.grades[grade].critical
        if target is None and not certain:
            return Verdict(UNKNOWN, None, roll, critical, least_score=self._least_score(test, roll))
        return Verdict(grade, True, roll, critical, roll, self.strength(test, grade, roll, roll))

    def _least_score(self, test: PreparedTest, roll: int) -> int:
        divisor = self.grades[test.needed].score_divisor if test.needed else None
        return roll * (divisor or 1) - test.modifier


def _reads_score(it: Condition) -> bool:
    own = it.score_divisor is not None or it.target_under is not None
    return own or (it.otherwise is not None and _reads_score(it.otherwise))


def _no_verdicts(kind_of_test: Hashable) -> dict[Hashable, Verdict]:
    return {}
