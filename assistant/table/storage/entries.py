"""An entry of the journal: what was asked, what came of it, and what has become of it."""

from enum import StrEnum

from msgspec import Struct

from assistant.messages import Sender
from assistant.requests import Question, Request
from assistant.table.model.events import Event, Ruled, Thrown
from assistant.table.model.outcomes import roll_in
from assistant.table.model.result import ButtonOffer
from assistant.table.model.state import Patch


class Status(StrEnum):
    LIVE = "live"
    ANSWERED = "answered"  # Its question or one of its buttons was taken up.
    AMENDED = "amended"  # A later entry rules the same dice again.
    UNDONE = "undone"


class Category(StrEnum):
    ROLL = "roll"
    CHANGE = "change"
    TRACE = "trace"  # It happened, and cannot be undone: an undo, a link.
    QUESTION = "question"
    READOUT = "readout"


class StatusChange(Struct, frozen=True, array_like=True):
    """A status that an undo changed."""

    entry: int
    was: Status
    became: Status


class EntryBody(Struct, frozen=True, omit_defaults=True):
    """What was asked, what came of it, and who may know."""

    sender: Sender
    game: str
    request: Request | None  # Kept for read-outs, which a next request may build on.
    event: Event | None = None
    prior: Patch = Patch()
    question: Question | None = None
    offers: tuple[ButtonOffer, ...] = ()
    secret: bool = False  # The table knows only that it happened.
    private: bool = False  # Asked out of the table's sight.
    hidden: bool = False  # The table does not even know that it happened.
    parent: int | None = None  # The entry that it answers or amends.
    parent_was: Status = Status.LIVE
    amends: bool = False  # It rules its parent's dice again.
    reader: str | None = None  # Who was told the secret, if not the sender.
    marks: tuple[StatusChange, ...] = ()


class Entry(Struct, frozen=True, gc=False, rename={"category": "sort", "body": "deed"}):
    """Backups and the journal's columns know two of these fields by other names."""

    id: int
    at: float
    category: Category
    status: Status
    body: EntryBody

    @property
    def roll(self) -> Ruled | Thrown | None:
        return roll_in(self.body.event)
