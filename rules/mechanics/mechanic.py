"""What all mechanics share: a test throws dice, reads one number from them, and grades it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from rules.attacks import strikes_back
from rules.definition import Definition, Rank
from rules.mechanics.grades import PLAIN_GRADES, holds, is_unconditional
from rules.mechanics.throws import TestDice
from rules.rulings import Item, PreparedTest, Verdict
from rules.situations import clamp

_RANK_SPAN = 1 << 16  # Wider than any total, so that a later rank only breaks ties.


class Mechanic(ABC):
    takes_target: ClassVar[bool]  # Whether the number to reach is said, not read on the sheet.
    usual_ranks: ClassVar[tuple[Rank, ...]]
    dice: TestDice

    def __init__(self, game: Definition) -> None:
        self.game, self.rules = game, game.test
        self.ranks = self.usual_ranks if game.test.opposed is None else game.test.opposed
        kinds = {grade.success for grade in game.grades.values() if is_unconditional(grade)}
        fallbacks = {key: it for key, it in PLAIN_GRADES.items() if it.success not in kinds}
        self.grades = game.grades | {k: it for k, it in fallbacks.items() if k not in game.grades}

    @abstractmethod
    def target(self, test: PreparedTest, asked: int | None) -> int | None:
        """What the roll is compared with. `asked` is the difficulty that was said, if any."""

    @abstractmethod
    def judge(self, test: PreparedTest, roll: int) -> Verdict:
        """Before any point is spent on the roll."""

    def judge_each(self, test: PreparedTest, rolls: Iterable[int]) -> list[Verdict]:
        return [self.judge(test, roll) for roll in rolls]

    def modifier(self, items: tuple[Item, ...]) -> int:
        total, cap = sum(item.value for item in items), self.rules.modifier_cap
        return clamp(total, cap) if cap else total

    def grade(self, test: PreparedTest, success: bool, roll: int, total: int, margin: int) -> str:
        is_best = success and test.best_on_success
        for key, grade in self.grades.items():
            if grade.success == success and (is_best or holds(grade, test, roll, total, margin)):
                return key
        return "success" if success else "failure"

    def strength(self, test: PreparedTest, grade: str, roll: int, total: int) -> int:
        """One number that orders the sides of an opposed test as the game's ranks do."""
        strength = 1
        for rank in self.ranks:
            strength = strength * _RANK_SPAN + self._rank(rank, test, grade, roll, total)
        return strength

    def _rank(self, rank: Rank, test: PreparedTest, grade: str, roll: int, total: int) -> int:
        match rank:
            case "critical":
                it = self.grades.get(grade)
                return (1 if it.success else -1) if it and it.critical else 0
            case "grade":
                return -list(self.grades).index(grade) if grade in self.grades else 0
            case "roll":
                return roll
            case "total":
                return total
            case "score":
                if strikes_back(test.check, self.game.situations):
                    return -2  # Under any attacker's.
                attack = self.game.attack if test.check.attack else None
                return -1 if attack and attack.defence_wins_ties else test.score or 0
