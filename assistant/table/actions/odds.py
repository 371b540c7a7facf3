"""Odds. Nothing is rolled."""

from msgspec.structs import replace

from assistant import limits
from assistant.requests.rolls import DiceOdds, Trial
from assistant.table.actions.trials import (
    is_npc,
    is_opposed,
    line_up,
    score_question,
    set_stakes,
    with_attempt,
)
from assistant.table.model.outcomes import Contender, DiceEstimated, Estimated
from assistant.table.transaction import DoubtError, Transaction, check_dice
from rules import odds
from rules.game import PlainMove
from rules.rulings import RefusedError


def of_trial(tx: Transaction, trial: Trial) -> Estimated | DiceEstimated:
    first = trial.attempts[0] if len(trial.attempts) == 1 else None
    if first and not (first.who or first.check.traits or tx.player.character):
        # The odds of a bare score are the same for anyone, so a GM is not asked whose.
        trial = with_attempt(trial, 0, replace(first, who=tx.sender.name))
    lineup = line_up(tx, trial)
    contenders, verdicts = [], []
    for position, name in enumerate(lineup.names):
        stakes = set_stakes(tx, lineup, position)
        if isinstance(stakes, PlainMove):
            return of_dice(DiceOdds(stakes.dice))
        if stakes.missing:
            raise DoubtError(score_question(tx, name, stakes.missing[0]))
        if stakes.target is None:
            raise RefusedError("no_scale")
        verdicts.append(odds.every_verdict(tx.game, stakes, tx.table.settings))
        contenders.append(Contender(name, is_npc(tx, name), stakes, odds.of_test(verdicts[-1])))
    return Estimated(tuple(contenders), odds.of_contest(*verdicts) if is_opposed(trial) else None)


def of_dice(request: DiceOdds) -> DiceEstimated:
    check_dice(request.dice)
    if odds.effort(request.dice) > limits.ODDS_EFFORT:
        raise RefusedError("odds_too_long")
    ways = odds.of_dice(request.dice)
    throws = sum(ways.values())
    mean = sum(total * count for total, count in ways.items()) / throws
    chance = None
    if request.goal is not None:
        lowest = min(ways) if request.comparison == "at_most" else request.goal
        ends = {"at_least": max(ways), "between": request.until}
        highest = ends.get(request.comparison, request.goal)
        chance = sum(count for total, count in ways.items() if lowest <= total <= highest) / throws
    return DiceEstimated(request, min(ways), max(ways), mean, chance)
