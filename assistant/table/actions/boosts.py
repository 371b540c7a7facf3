"""Dice added to a test, and effects that it uses up.

Both are written into the request, so that a correction finds them as they were.
"""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from assistant.table.actions.trials import Lineup, with_attempt
from assistant.table.transaction import Transaction
from rules import boosts
from rules.check import Check, Modifier


def with_dice_due(tx: Transaction, lineup: Lineup) -> Lineup:
    situations = tx.game.situations(tx.table.settings)
    for position, name in enumerate(lineup.names):
        if due := boosts.dice_due(lineup.checks[position], tx.sheet(name), situations):
            lineup = _changed(lineup, position, partial(_among, after=due))
    return lineup


def settled(tx: Transaction, lineup: Lineup) -> Lineup:
    situations = tx.game.situations(tx.table.settings)
    for position, name in enumerate(lineup.names):
        check = lineup.checks[position]
        if totals := [tx.throw(dice).total for dice in check.dice_to_add]:
            lineup = _changed(lineup, position, partial(Check.with_added, totals=totals))
        if tx.sheet(name).effects:
            sheet, added = boosts.used_up(check, tx.sheet(name), situations)
            tx.write(tx.table.characters[name], sheet)
            lineup = _changed(lineup, position, partial(_among, before=added))
    return lineup


def _among(check: Check, before: Sequence[Modifier] = (), after: Sequence[Modifier] = ()) -> Check:
    """Of two modifiers for one situation, the later stands."""
    return replace(check, modifiers=(*before, *check.modifiers, *after))


def _changed(lineup: Lineup, position: int, change: Callable[[Check], Check]) -> Lineup:
    attempt = lineup.trial.attempts[position]
    trial = with_attempt(lineup.trial, position, replace(attempt, check=change(attempt.check)))
    checks = (change(it) if at == position else it for at, it in enumerate(lineup.checks))
    return replace(lineup, trial=trial, checks=tuple(checks))
