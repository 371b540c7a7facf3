"""An opposed test whose second side was rolled earlier, and stands as it fell."""

from msgspec.structs import replace

from assistant.requests.rolls import Contest, Roll
from assistant.table.actions import boosts
from assistant.table.actions.sides import check_use, rule_side
from assistant.table.actions.trials import line_up, set_stakes
from assistant.table.model.events import Ruled
from assistant.table.storage.entries import Status
from assistant.table.transaction import Transaction
from rules.rulings import PreparedTest, RefusedError


def oppose(tx: Transaction, contest: Contest) -> Ruled:
    """It is secret if the earlier roll was."""
    entry = tx.entry(contest.earlier)
    entry = entry and tx.latest_ruling(entry)
    if not (entry and isinstance(earlier := entry.roll, Ruled)) or entry.status is Status.UNDONE:
        raise RefusedError("no_last_roll")
    who = tx.table.name_now(contest.attempts[1].who or "")
    rolled = zip(earlier.request.attempts, earlier.sides, strict=False)
    theirs = [(attempt, side) for attempt, side in rolled if side.who == who]
    if not theirs or theirs[-1][1].die is None:
        raise RefusedError("no_last_roll")
    attempt, side = theirs[-1]
    contest = replace(contest, secret=contest.secret or entry.body.secret)
    alone = line_up(tx, Roll(contest.attempts[:1]))
    (ours,) = boosts.settled(tx, boosts.with_dice_due(tx, alone)).trial.attempts
    lineup = line_up(tx, replace(contest, attempts=(ours, attempt)))
    name, stakes = lineup.names[0], set_stakes(tx, lineup, 0)
    assert isinstance(stakes, PreparedTest)
    check_use(tx, name, stakes, None)
    return Ruled(lineup.trial, (rule_side(tx, name, stakes, None), replace(side, kept=True)))
