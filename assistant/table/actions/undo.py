"""Undoing: each entry holds the prior state of what it changed."""

from contextlib import closing
from itertools import islice

from assistant import limits
from assistant.requests.table import LinkTable, Undo
from assistant.table.model.outcomes import (
    Adjusted,
    Batch,
    Done,
    Event,
    Ordered,
    Past,
    Ruled,
    Thrown,
    Undone,
    mentions,
)
from assistant.table.storage.journal import Category, Entry, Status
from assistant.table.transaction import Transaction
from rules.rulings import RefusedError


def undo(tx: Transaction, request: Undo) -> Undone:
    """The last things that happened, or the one whose reply is being answered."""
    tx.require_name()
    steps = request.steps
    if not 1 <= steps <= limits.UNDO_STEPS:
        raise RefusedError("absurd_number", number=limits.UNDO_STEPS)
    about = tx.journal.get(request.entry or tx.message.about or 0)
    if about and steps == 1 and about.category in (Category.ROLL, Category.CHANGE):
        entries = [entry for entry in [tx.latest_ruling(about)] if _can_be_undone(tx, entry)]
    else:
        with closing(tx.journal.standing()) as events:
            recent = islice((e for e in events if _can_be_undone(tx, e)), limits.UNDO_STEPS)
            entries = list(islice((e for e in recent if _is_meant(tx, e, request)), steps))
    if not entries:
        raise RefusedError("nothing_to_undo")
    for entry in entries:
        _undo_one(tx, entry)
        if request.entry:  # It is being replaced, and stands again if its replacement is undone.
            tx.follow(entry, Status.UNDONE)
    tx.revised += tuple(entries)
    all_hidden = all(entry.body.hidden for entry in entries)
    shown = [entry.body for entry in entries if all_hidden or not entry.body.hidden]
    return Undone(tuple(Past(body.game, None if body.secret else body.event) for body in shown))


def _is_meant(tx: Transaction, entry: Entry, request: Undo) -> bool:
    if request.who and not tx.may_see(entry):
        return False  # A refusal would tell whose roll it was.
    if request.who and not mentions(entry.body.event, [request.who]):
        return False
    return entry.category is Category.ROLL or not request.rolls_only


def _can_be_undone(tx: Transaction, entry: Entry) -> bool:
    standing = entry.category is not Category.TRACE and entry.status is not Status.UNDONE
    return standing and tx.knows_of(entry)


def _undo_one(tx: Transaction, entry: Entry) -> None:
    body = entry.body
    if not tx.has_authority:
        if _threw_dice(body.event):
            raise RefusedError("undo_roll")
        if body.sender.id != tx.sender.id or body.prior.setup:
            raise RefusedError("undo_theirs")
    with closing(tx.journal.standing(after=entry.id)) as since:
        if any(_builds_on(later, entry) for later in since):
            raise RefusedError("undo_overtaken")
    tx.change(body.prior)
    tx.journal.mark(entry.id, Status.UNDONE)
    if body.parent:
        tx.journal.mark(body.parent, body.parent_was)


def _builds_on(later: Entry, entry: Entry) -> bool:
    match later.body.event:
        case Undone():
            return False
        case Done(LinkTable()):
            return True
    return later.body.parent == entry.id or later.body.prior.overlaps(entry.body.prior)


def _threw_dice(event: Event | None) -> bool:
    match event:
        case Ruled() | Thrown() | Ordered(rolled=True):
            return True
        case Adjusted(throw=throw):
            return throw is not None
        case Batch(events):
            return any(map(_threw_dice, events))
    return False
