"""Plain dice, and their odds."""

from msgspec.structs import replace

from assistant.requests import Question, Slot
from assistant.requests.rolls import DiceOdds, RollDice
from assistant.table.dice_limits import check_dice
from assistant.table.model.outcomes import DiceEstimated, Thrown
from assistant.table.transaction import Transaction
from rules.dice import DiceError, Span, odds
from rules.rulings import RefusedError


def roll_dice(tx: Transaction, request: RollDice) -> Thrown:
    tx.secret |= request.secret
    throw = tx.throw(request.dice)
    if request.harm and throw.total > 0:
        tx.question = Question(Slot.CONFIRM, replace(request.harm, amount=throw.total))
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
