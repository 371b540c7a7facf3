"""What a channel gives the assistant, and what it gets back."""

from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from assistant.replies.text import Text


class Standing(StrEnum):
    PLAYER = "player"
    ADMIN = "admin"  # Of the chat: may move the GM's seat.
    HOST = "host"  # The terminal and the microphone: the GM's rights.
    ANONYMOUS = "anonymous"  # May roll and ask, and owns nothing.


class Sender(Struct, frozen=True):
    id: str
    name: str
    standing: Standing = Standing.PLAYER


class Sound(Struct, frozen=True):
    """A sound file, or its bytes; or, if `raw`, 16-bit mono samples at 16 kHz."""

    source: Path | bytes
    raw: bool = False


class Document(Struct, frozen=True):
    name: str
    content: bytes
    caption: str = ""  # What the sender wrote with it.
    is_book: bool = False  # It was given as a book for the table, so it is read as nothing else.


class Press(Struct, frozen=True):
    token: str


class Message(Struct, frozen=True):
    table: str
    sender: Sender
    content: str | Sound | Document | Press
    addressed: bool = True
    private: bool = False  # Only the sender sees the reply, so it may show what is theirs to know.
    id: str | None = None  # A message whose id was seen before gets the stored answer.
    about: int | None = None  # The journal entry that it replies to.


class Kind(StrEnum):
    TEST = "test"
    OPPOSED = "opposed"
    DICE = "dice"
    ODDS = "odds"
    RULE = "rule"
    UPDATE = "update"
    INFO = "info"
    QUESTION = "question"
    UNKNOWN = "unknown"
    ERROR = "error"
    SILENCE = "silence"


class Button(Struct, frozen=True):
    label: str
    token: str  # 64 bytes at most. It comes back in a `Press`.


class Board(Struct, frozen=True):
    """The fight in progress, for a channel to keep in view. The whole table may see it."""

    text: Text
    buttons: tuple[Button, ...]


class Secret(Struct, frozen=True):
    to: Sender
    text: Text
    is_copy: bool = False  # The public reply says it all, but for hidden figures.


class Bar(Struct, frozen=True):
    label: str
    count: int
    expected: float


class Reply(Struct, frozen=True):
    kind: Kind
    language: str
    text: Text = Text()
    speech: str = ""
    secret: Secret | None = None
    buttons: tuple[Button, ...] = ()
    document: Document | None = None
    chart: tuple[Bar, ...] = ()
    heard: str | None = None
    entry: int | None = None  # Its place in the journal.
    replaces: int | None = None  # The entry whose reply this one updates: results that gather.
    revision: "Reply | None" = None  # Beside this reply, one that only replaces an earlier one.
    announcement: Text | None = None  # For each place of the table that does not get this reply.
    facts: dict[str, object] = {}  # For programs, not for the table: `tests`, `winner`, `rule`.
