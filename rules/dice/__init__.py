"""Dice: expressions, their notation, throws and exact odds."""

from rules.dice.expression import Dice, DiceError, Interval, Pool, Product
from rules.dice.notation import parse
from rules.dice.throws import Fallen, Roller, Throw, rethrow, throw, throw_reusing

__all__ = [
    "Dice",
    "DiceError",
    "Fallen",
    "Interval",
    "Pool",
    "Product",
    "Roller",
    "Throw",
    "parse",
    "rethrow",
    "throw",
    "throw_reusing",
]
