"""Undoing: each entry holds the prior state of what it changed."""

from contextlib import closing
from itertools import islice

from assistant import limits
from assistant.requests.table import Undo
from assistant.table.actions.record import mentions
from assistant.table.model.outcomes import (
    Adjusted,
    Batch,
    Event,
    Ordered,
    Past,
    Ruled,
    Thrown,
    Undone,
)
from assistant.table.storage.journal import Entry, Sort, Status
from assistant.table.turn import Turn
from rules.rulings import RefusedError


def undo(turn: Turn, request: Undo) -> Undone:
    """The last things that happened, or the one whose reply is being answered."""
    turn.require_name()
    steps = request.steps
    if not 1 <= steps <= limits.UNDO_STEPS:
        raise RefusedError("absurd_number", number=limits.UNDO_STEPS)
    about = turn.journal.get(request.entry or turn.message.about or 0)
    if about and steps == 1 and about.sort in (Sort.ROLL, Sort.CHANGE):
        entries = [entry for entry in [turn.latest_ruling(about)] if _can_be_undone(turn, entry)]
    else:
        with closing(turn.journal.standing()) as events:
            recent = islice((e for e in events if _can_be_undone(turn, e)), limits.UNDO_STEPS)
            entries = list(islice((e for e in recent if _is_meant(turn, e, request)), steps))
    if not entries:
        raise RefusedError("nothing_to_undo")
    for entry in entries:
        _undo_one(turn, entry)
        if request.entry:  # It is being replaced, and stands again if its replacement is undone.
            turn.follow(entry, Status.UNDONE)
    turn.hidden, turn.revised = all(entry.deed.hidden for entry in entries), entries[0]
    shown = [entry.deed for entry in entries if turn.hidden or not entry.deed.hidden]
    return Undone(tuple(Past(deed.game, None if deed.secret else deed.event) for deed in shown))


def _is_meant(turn: Turn, entry: Entry, request: Undo) -> bool:
    if request.who and entry.deed.secret and not turn.has_authority:
        return False  # A refusal would tell whose roll it was.
    if request.who and not mentions(entry.deed.event, [request.who]):
        return False
    return entry.sort is Sort.ROLL or not request.rolls_only


def _can_be_undone(turn: Turn, entry: Entry) -> bool:
    standing = entry.sort is not Sort.TRACE and entry.status is not Status.UNDONE
    return standing and (turn.sees_hidden or not entry.deed.hidden)


def _undo_one(turn: Turn, entry: Entry) -> None:
    deed = entry.deed
    if not turn.has_authority:
        if _threw_dice(deed.event):
            raise RefusedError("undo_roll")
        if deed.sender.id != turn.sender.id or deed.prior.setup:
            raise RefusedError("undo_theirs")
    with closing(turn.journal.standing(after=entry.id)) as since:
        if any(_builds_on(later, entry) for later in since):
            raise RefusedError("undo_overtaken")
    turn.change(deed.prior)
    turn.journal.mark(entry.id, Status.UNDONE)
    if deed.parent:
        turn.journal.mark(deed.parent, deed.parent_was)


def _builds_on(later: Entry, entry: Entry) -> bool:
    if later.sort is Sort.TRACE:
        return not isinstance(later.deed.event, Undone)  # A link has merged two tables.
    return later.deed.parent == entry.id or later.deed.prior.overlaps(entry.deed.prior)


def _threw_dice(event: Event | None) -> bool:
    match event:
        case Ruled() | Thrown() | Ordered(rolled=True):
            return True
        case Adjusted(throw=throw):
            return throw is not None
        case Batch(events):
            return any(map(_threw_dice, events))
    return False
