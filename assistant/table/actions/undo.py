"""Undo and redo: each entry holds the prior state of what it changed."""

from collections.abc import Sequence
from contextlib import closing
from functools import reduce
from itertools import islice
from math import inf

from msgspec.structs import replace

from assistant import limits
from assistant.requests import Question, Slot
from assistant.requests.table import Undo
from assistant.table.model.events import Batch, Event, Linked, Ordered, Past, Ruled, Thrown, Undone
from assistant.table.model.fights import Offered
from assistant.table.model.outcomes import mentions
from assistant.table.model.state import Table
from assistant.table.storage.entries import Category, Entry, Status
from assistant.table.transaction import DoubtError, Transaction
from rules.rulings import RefusedError

UNDONE_WITHOUT_ASKING = 3


def undo(tx: Transaction, request: Undo) -> Undone:
    """The last things that happened, or the one whose reply is being answered."""
    tx.require_name()
    if not 1 <= request.steps <= limits.UNDO_STEPS:
        raise RefusedError("absurd_number", number=limits.UNDO_STEPS)
    about = tx.journal.get(request.entry or tx.message.about or 0) if request.steps == 1 else None
    if about and _is_undo(about):
        return _redo(tx, about)
    entries = _meant(tx, request, about)
    if not entries:
        raise RefusedError("nothing_to_undo")
    for entry in entries:
        _require_right_to_undo(tx, entry)
    if len(entries) > UNDONE_WITHOUT_ASKING and request.confirmed_up_to is None:
        draft = replace(request, steps=len(entries), confirmed_up_to=entries[0].id)
        raise DoubtError(Question(Slot.CONFIRM, draft))
    for entry in entries:
        _undo_one(tx, entry)
        if request.entry:  # It is being replaced, and stands again if its replacement is undone.
            tx.follow(entry, Status.UNDONE)
    tx.revised += tuple(entries)
    all_hidden = all(entry.body.hidden for entry in entries)
    shown = [entry.body for entry in entries if all_hidden or not entry.body.hidden]
    return Undone(tuple(Past(body.game, None if body.secret else body.event) for body in shown))


def redo(tx: Transaction) -> Undone:
    """The last undo that still stands: the table's for the GM, and otherwise the sender's own."""
    tx.require_name()
    with closing(tx.journal.standing()) as events:
        undos = (e for e in islice(events, 2 * limits.UNDO_STEPS) if _is_undo(e) and tx.knows_of(e))
        theirs = (e for e in undos if tx.has_authority or e.body.sender.id == tx.sender.id)
        last = next(theirs, None)
    if last is None:
        raise RefusedError("nothing_to_redo")
    return _redo(tx, last)


def _redo(tx: Transaction, undoing: Entry) -> Undone:
    body = undoing.body
    assert isinstance(body.event, Undone)
    if undoing.status is Status.UNDONE or not (body.marks and tx.knows_of(undoing)):
        raise RefusedError("nothing_to_redo")
    if not tx.has_authority and body.sender.id != tx.sender.id:
        raise RefusedError("undo_theirs")
    numbers = (mark.entry for mark in body.marks if mark.became is Status.UNDONE)
    entries = tuple(filter(None, map(tx.journal.get, numbers)))
    if _has_moved_on(tx, undoing, entries):
        raise RefusedError("redo_overtaken")
    tx.change(body.prior)
    for mark in reversed(body.marks):
        tx.journal.mark(mark.entry, mark.was)
    tx.journal.mark(undoing.id, Status.UNDONE)
    tx.revised += entries
    return replace(body.event, redone=True)


def _has_moved_on(tx: Transaction, undoing: Entry, undone: Sequence[Entry]) -> bool:
    """Whether anything that the undo changed is no longer as it left it."""
    as_left = reduce(Table.patched, (entry.body.prior for entry in undone), tx.table)
    statuses = {mark.entry: mark.became for mark in undoing.body.marks}
    entries = filter(None, map(tx.journal.get, statuses))
    with closing(tx.journal.standing(after=undoing.id)) as since:
        linked = any(isinstance(later.body.event, Linked) for later in since)
    return linked or as_left != tx.table or any(e.status is not statuses[e.id] for e in entries)


def _is_undo(entry: Entry) -> bool:
    return isinstance(entry.body.event, Undone) and not entry.body.event.redone


def _meant(tx: Transaction, request: Undo, about: Entry | None) -> list[Entry]:
    if about and about.category in (Category.ROLL, Category.CHANGE):
        return [entry for entry in [tx.latest_ruling(about)] if _can_be_undone(tx, entry)]
    latest = request.confirmed_up_to or inf
    with closing(tx.journal.standing()) as events:
        open_to_undo = (e for e in events if e.id <= latest and _can_be_undone(tx, e))
        recent = islice(open_to_undo, limits.UNDO_STEPS)
        return list(islice((e for e in recent if _is_meant(tx, e, request)), request.steps))


def _is_meant(tx: Transaction, entry: Entry, request: Undo) -> bool:
    if request.who and not tx.may_see(entry):
        return False  # A refusal would tell whose roll it was.
    if request.who and not mentions(entry.body.event, [request.who]):
        return False
    if request.counter and not (
        tx.may_see(entry) and mentions(entry.body.event, [request.counter])
    ):
        return False
    return entry.category is Category.ROLL or not request.rolls_only


def _can_be_undone(tx: Transaction, entry: Entry) -> bool:
    standing = entry.category is not Category.TRACE and entry.status is not Status.UNDONE
    return standing and tx.knows_of(entry)


def _require_right_to_undo(tx: Transaction, entry: Entry) -> None:
    body = entry.body
    if not tx.has_authority:
        if _threw_dice(body.event):
            raise RefusedError("undo_roll")
        if body.sender.id != tx.sender.id or body.prior.setup:
            raise RefusedError("undo_theirs")


def _undo_one(tx: Transaction, entry: Entry) -> None:
    body = entry.body
    with closing(tx.journal.standing(after=entry.id)) as since:
        if later := next((each for each in since if _builds_on(each, entry)), None):
            final = later.category is Category.TRACE
            raise RefusedError("undo_too_late" if final else "undo_overtaken")
    tx.change(body.prior)
    tx.mark(entry.id, Status.UNDONE)
    if body.parent:
        tx.mark(body.parent, body.parent_was)


def _builds_on(later: Entry, entry: Entry) -> bool:
    match later.body.event:
        case Undone():
            return False
        case Linked():
            return True
    return later.body.parent == entry.id or later.body.prior.overlaps(entry.body.prior)


def _threw_dice(event: Event | None) -> bool:
    match event:
        case Ruled() | Thrown() | Ordered(rolled=True):
            return True
        case Offered(throws=throws):
            return any(throw.dice.terms for throw in throws)
        case Batch(events):
            return any(map(_threw_dice, events))
    return False
