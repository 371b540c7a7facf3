"""All that playing a request returns. The wording stage needs nothing else."""

from enum import StrEnum

from msgspec import Struct

from assistant.messages import Sender
from assistant.requests import Question, Request
from assistant.table.model.characters import Waiting
from assistant.table.model.events import Ruled
from assistant.table.model.outcomes import Outcome


class Purpose(StrEnum):
    """What a button is for, and so who may press it."""

    CHOICE = "choice"
    CONFIRM = "confirm"
    DECLINE = "decline"
    RETRY = "retry"
    SPEND = "spend"
    UNDO = "undo"
    REPLACE = "replace"
    REDO = "redo"
    CALL = "call"
    TOPIC = "topic"
    RIVAL = "rival"  # Another reading of the sentence.
    TEST = "test"  # One that has fallen due.


class ButtonOffer(Struct, frozen=True, omit_defaults=True):
    purpose: Purpose
    request: Request
    value: str | int = ""  # What its label is made from.


class Audience(Struct, frozen=True):
    """Who may know an outcome. The default is the whole table."""

    secret: bool = False  # The table learns only that it happened.
    hidden: bool = False  # The table does not even learn that.
    recipient: Sender | None = None  # Who gets it in private, in place of the reply's readers.
    reveal: bool = False  # Its reader may know the figures of non-player characters.
    copy_to: Sender | None = None  # Who gets a copy with those figures, beside the public reply.


class RollCall(Struct, frozen=True):
    """The GM's call for a roll, whose one reply gathers everyone's results."""

    entry: int
    offer: ButtonOffer
    answers: tuple[Ruled, ...]
    just_answered: bool  # If not, one of its results was corrected or undone.


class Displaced(Struct, frozen=True):
    """Something backstage that had to give up its name. Only its author is told."""

    author: Sender
    old: str
    new: str


class Result(Struct, frozen=True):
    outcome: Outcome
    language: str
    game: str
    audience: Audience = Audience()
    question: Question | None = None
    asked: Sender | None = None  # Who is to answer the question.
    offers: tuple[ButtonOffer, ...] = ()
    call: RollCall | None = None
    reminder: tuple[Waiting, ...] = ()  # Earlier damage that still waits for a yes.
    announcement: Outcome | None = None  # For the whole table, wherever the request was made.
    prepared: tuple[str, ...] = ()  # The non-player characters that it put backstage.
    displaced: Displaced | None = None
    shows_through: bool = False  # The GM did it in private, and yet the players can read it.
    left_aside: tuple[str, ...] = ()  # Words of the request that it does not use.


def button_token(entry: int, position: int) -> str:
    return f"{entry}.{position}"
