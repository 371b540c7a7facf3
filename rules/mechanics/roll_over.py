"""Add the score and its modifiers to the dice, and reach a difficulty."""

from rules.definition import Definition
from rules.mechanics.grades import TOTAL, UNKNOWN
from rules.mechanics.mechanic import Mechanic
from rules.mechanics.throws import SummedDice
from rules.rulings import PreparedTest, Verdict


class RollOver(Mechanic):
    takes_target = True
    usual_ranks = ("total",)

    def __init__(self, game: Definition) -> None:
        super().__init__(game)
        self.dice = SummedDice(game.test)
        bands = (it.total_from for it in game.grades.values() if it.success)
        # Where the total alone gives the grade, the lowest band of success is the pass mark.
        self.pass_mark = min((least for least in bands if least is not None), default=None)

    def target(self, test: PreparedTest, asked: int | None) -> int | None:
        return self.rules.difficulty if asked is None and not test.opposed else asked

    def total(self, test: PreparedTest, roll: int) -> int:
        return roll + (test.score or 0) + test.modifier

    def judge(self, test: PreparedTest, roll: int) -> Verdict:
        total, success = self.total(test, roll), self._certain(test, roll)
        goal = self.pass_mark if test.target is None else test.target
        if success is None and test.score is None:
            return Verdict(UNKNOWN, None, total, least_score=None if goal is None else goal - total)
        if success is None and goal is None:
            return Verdict(TOTAL, None, total, strength=self.strength(test, TOTAL, roll, total))
        margin = 0 if goal is None else total - goal
        if success is None:
            success = margin >= 0
        margin = max(0, margin if success else -margin)
        grade = self.grade(test, success, roll, total, margin)
        misses_target = not success and test.target is not None
        return Verdict(
            grade,
            success,
            total,
            self.grades[grade].critical,
            None if test.target is None else margin,
            0 if misses_target else self.strength(test, grade, roll, total),
        )

    def _certain(self, test: PreparedTest, roll: int) -> bool | None:
        """The result of a roll that decides by itself, whatever the difficulty."""
        if test.doomed:
            return False
        attack = self.game.attack if test.check.attack else None
        if roll in self.rules.always_succeeds or (attack and roll in attack.always_hits):
            return True
        fails = roll in self.rules.always_fails or (attack and roll in attack.always_misses)
        use = self.game.uses.get(test.check.use or "")
        bought_off = use is not None and use.after_roll and use.bonus > 0
        return False if fails and not bought_off else None
