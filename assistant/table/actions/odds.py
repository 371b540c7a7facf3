"""Odds. Nothing is rolled."""

from itertools import repeat

from msgspec.structs import replace

from assistant import limits
from assistant.requests.rolls import DiceOdds, Trial
from assistant.table.actions.dice import dice_odds
from assistant.table.actions.rolls import lineup_of
from assistant.table.actions.trials import (
    Lineup,
    is_npc,
    prepare_test,
    score_question,
    with_attempt,
)
from assistant.table.dice_limits import check_dice
from assistant.table.model.outcomes import Contender, DiceEstimated, Estimated
from assistant.table.transaction import DoubtError, Transaction
from rules import odds
from rules.dice import Dice
from rules.dice.bounds import bounds
from rules.dice.odds import distribution
from rules.rulings import PlainMove, PreparedTest, RefusedError, Verdict


def of_trial(tx: Transaction, trial: Trial) -> Estimated | DiceEstimated:
    first = trial.attempts[0] if len(trial.attempts) == 1 else None
    if first and not (first.who or first.check.traits or tx.player.character):
        # The odds of a bare score are the same for anyone, so a GM is not asked whose.
        trial = with_attempt(trial, 0, replace(first, who=tx.sender.name))
    lineup = lineup_of(tx, trial)
    contenders, outcomes = [], []
    for position, name in enumerate(lineup.names):
        to_add = lineup.checks[position].dice_to_add
        prepared = prepare_test(tx, _before_added_dice(lineup), position)
        if isinstance(prepared, PlainMove):
            return dice_odds(DiceOdds(prepared.dice))
        if prepared.missing:
            raise DoubtError(score_question(tx, name, prepared.missing[0]))
        outcomes.append(_outcomes(tx, prepared, sum(to_add, Dice())))
        if any(_is_undecided(verdict, prepared) for verdict, _ in outcomes[-1]):
            raise RefusedError("no_scale" if prepared.scale else "no_target")
        contenders.append(Contender(name, is_npc(tx, name), prepared, odds.of_test(outcomes[-1])))
    return Estimated(
        tuple(contenders), odds.of_contest(*outcomes[:2]) if lineup.is_opposed else None
    )


def _before_added_dice(lineup: Lineup) -> Lineup:
    return replace(lineup, checks=tuple(check.with_added(repeat(0)) for check in lineup.checks))


def _outcomes(tx: Transaction, test: PreparedTest, added: Dice) -> odds.Outcomes:
    """Over every total of the dice that are added to the test."""
    if not added.terms:
        return tx.game.outcomes(test, tx.table.settings)
    check_dice(added)
    lowest, highest = bounds(added)
    if (highest - lowest) * len(tx.game.terms.faces) > limits.VERDICTS_PER_QUESTION:
        raise RefusedError("odds_too_long")
    return [
        (verdict, ways * throws)
        for total, ways in distribution(added).items()
        for verdict, throws in tx.game.outcomes(
            replace(test, modifier=test.modifier + total), tx.table.settings
        )
    ]


def _is_undecided(verdict: Verdict, test: PreparedTest) -> bool:
    return (verdict.strength if test.opposed else verdict.success) is None
