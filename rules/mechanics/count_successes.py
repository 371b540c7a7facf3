"""Throw a die for each point of the score and its modifiers, and count those that succeed."""

from rules.definition import Definition
from rules.mechanics.roll_over import RollOver
from rules.mechanics.throws import CountedDice
from rules.rulings import PreparedTest


class CountSuccesses(RollOver):
    """The count is then judged as any total is."""

    def __init__(self, game: Definition) -> None:
        super().__init__(game)
        self.dice = CountedDice(game.test)

    def total(self, test: PreparedTest, roll: int) -> int:
        return roll
