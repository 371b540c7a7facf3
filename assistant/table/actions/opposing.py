"""An opposed test whose second side is already rolled, and stands as it fell."""

from msgspec.structs import replace

from assistant.requests.rolls import Attempt, Contest, Roll
from assistant.table.actions import boosts
from assistant.table.actions.sides import check_use, rule_side
from assistant.table.actions.trials import line_up, prepare_test
from assistant.table.model.events import Ruled
from assistant.table.storage.entries import Status
from assistant.table.transaction import Transaction
from rules.rulings import PreparedTest, RefusedError


def oppose_earlier(tx: Transaction, contest: Contest) -> Ruled:
    entry = tx.entry(contest.earlier)
    entry = entry and tx.latest_ruling(entry)
    if not (entry and isinstance(entry.roll, Ruled)) or entry.status is Status.UNDONE:
        raise RefusedError("no_last_roll")
    return _oppose(tx, replace(contest, secret=contest.secret or entry.body.secret), entry.roll)


def others_oppose(tx: Transaction, contest: Contest, first: Ruled) -> list[Ruled]:
    """Once the first of a group has rolled, each of the others rolls against the same die."""
    check, contests = replace(contest.attempts[0].check, use=None), []
    for name in contest.others:
        attempts = (Attempt(name, check), first.request.attempts[1])
        contests.append(Contest(attempts, first.request.secret, contest.earlier))
    return [_oppose(tx, each, first) for each in contests]


def _oppose(tx: Transaction, contest: Contest, rolled: Ruled) -> Ruled:
    who = tx.table.name_now(contest.attempts[1].who or "")
    pairs = zip(rolled.request.attempts, rolled.sides, strict=False)
    theirs = [(attempt, side) for attempt, side in pairs if side.who == who]
    if not theirs or theirs[-1][1].die is None:
        raise RefusedError("no_last_roll")
    attempt, side = theirs[-1]
    alone = line_up(tx, Roll(contest.attempts[:1]))
    (ours,) = boosts.settled(tx, boosts.with_dice_due(tx, alone)).trial.attempts
    lineup = line_up(tx, replace(contest, attempts=(ours, attempt)))
    name, prepared = lineup.names[0], prepare_test(tx, lineup, 0)
    assert isinstance(prepared, PreparedTest)
    check_use(tx, name, prepared, None)
    return Ruled(lineup.trial, (rule_side(tx, name, prepared, None), replace(side, kept=True)))
