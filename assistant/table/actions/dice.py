"""Plain dice, and their odds."""

from assistant.requests.rolls import DiceOdds, RollDice
from assistant.table.dice_limits import check_dice
from assistant.table.model.outcomes import DiceEstimated, Thrown
from assistant.table.transaction import Transaction
from rules.dice import DiceError, Span, odds
from rules.rulings import RefusedError


def roll_dice(tx: Transaction, request: RollDice) -> Thrown:
    throw = tx.throw(request.dice)
    return Thrown(request, throw, tx.player.character or tx.sender.name)


def dice_odds(request: DiceOdds) -> DiceEstimated:
    check_dice(request.dice)
    try:
        ways = odds.distribution(request.dice)
    except DiceError as error:
        raise RefusedError(error.reason) from error
    mean = sum(total * weight for total, weight in ways.items()) / sum(ways.values())
    chance = None if request.goal is None else float(odds.chance(ways, _goal(request)))
    return DiceEstimated(request, min(ways), max(ways), mean, chance)


def _goal(request: DiceOdds) -> Span:
    highest = {"at_least": None, "between": request.until}.get(request.comparison, request.goal)
    return Span(None if request.comparison == "at_most" else request.goal, highest)
