"""Refusing dice that cannot be thrown, or that pass a limit."""

from assistant import limits
from rules.dice import Dice, DiceError
from rules.dice.bounds import bounds
from rules.rulings import RefusedError


def check_dice(dice: Dice) -> None:
    pools = dice.pools
    if sum(pool.count for pool in pools) > limits.DICE_PER_ROLL:
        raise RefusedError("too_many_dice", number=limits.DICE_PER_ROLL)
    if not all(1 <= pool.sides <= limits.SIDES_PER_DIE for pool in pools):
        raise RefusedError("bad_sides", number=limits.SIDES_PER_DIE)
    if abs(dice.bonus) > limits.SIDES_PER_DIE:
        raise RefusedError("absurd_number", number=limits.SIDES_PER_DIE)
    try:
        lowest, highest = bounds(dice)
    except DiceError as error:
        raise RefusedError(error.reason) from error
    if max(-lowest, highest) > limits.LARGEST_TOTAL:
        raise RefusedError("absurd_number", number=limits.LARGEST_TOTAL)
