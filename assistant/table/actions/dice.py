"""Plain dice, and their odds."""

from assistant import limits
from assistant.requests.rolls import DiceOdds, RollDice
from assistant.table.dice_limits import check_dice
from assistant.table.model.events import Thrown
from assistant.table.model.outcomes import DiceEstimated
from assistant.table.transaction import Transaction
from rules.dice import Dice, DiceError, Interval, odds, throw
from rules.rulings import RefusedError


def roll_dice(tx: Transaction, request: RollDice) -> Thrown:
    rolls = (request, *request.more)
    if not all(roll.times > 0 for roll in rolls):
        raise RefusedError("bad_dice")
    if sum(roll.times for roll in rolls) > limits.ROLLS_PER_MESSAGE:
        raise RefusedError("too_many_rolls", number=limits.ROLLS_PER_MESSAGE)
    names = _players(tx) if any(roll.pick == "player" for roll in rolls) else ()
    dice = [Dice.of(1, len(names)) if roll.pick == "player" else roll.dice for roll in rolls]
    for each in dice:
        check_dice(each)
    repeated = (each for each, roll in zip(dice, rolls, strict=True) for _ in range(roll.times))
    first, *more = (throw(each, tx.roller) for each in repeated)
    who = tx.player.character or tx.sender.name
    return Thrown(request, first, who, more=tuple(more), drawn_from=names)


def _players(tx: Transaction) -> tuple[str, ...]:
    """Each by the character that they play, if any. The GM is not one of them."""
    seated = tx.table.setup.game_master
    players = (one for key, one in tx.table.players.items() if not seated or key != seated.id)
    names = tuple(dict.fromkeys(player.character or player.name for player in players))
    if len(names) < 2:  # Around one keyboard or microphone, nobody has taken a character.
        party = (one.name for one in tx.cast() if not (one.npc or one.serves))
        names = tuple(name for name in party if name not in tx.absent())
    if len(names) < 2:
        raise RefusedError("too_few_players")
    return names


def dice_odds(request: DiceOdds) -> DiceEstimated:
    check_dice(request.dice)
    try:
        ways = odds.distribution(request.dice)
    except DiceError as error:
        raise RefusedError(error.reason) from error
    mean = sum(total * weight for total, weight in ways.items()) / sum(ways.values())
    chance = None if request.goal is None else float(odds.chance(ways, _goal(request)))
    return DiceEstimated(request, min(ways), max(ways), mean, chance)


def _goal(request: DiceOdds) -> Interval:
    highest = {"at_least": None, "between": request.until}.get(request.comparison, request.goal)
    return Interval(None if request.comparison == "at_most" else request.goal, highest)
