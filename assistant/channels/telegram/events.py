"""What happened in a chat, in our own terms and small enough to store."""

from enum import StrEnum

from msgspec import Struct


class Place(Struct, frozen=True):
    """Where an answer goes."""

    chat: int
    topic: int | None = None
    message: int | None = None

    @property
    def private(self) -> bool:
        return self.chat > 0


class Call(StrEnum):
    DIRECT = "direct"  # A command, a mention, a button or a private chat.
    REPLY = "reply"
    OVERHEARD = "overheard"


class Words(Struct, frozen=True, tag=True):
    text: str


class Command(Struct, frozen=True, tag=True):
    name: str
    rest: str


class Upload(Struct, frozen=True, tag=True):
    file: str
    size: int
    name: str | None  # None for a voice note.


class Picture(Struct, frozen=True, tag=True):
    """A photo or a video, which we cannot read."""


class Pressed(Struct, frozen=True, tag=True):
    query: str
    token: str
    request: "Event | None"  # What the button's message was answering.


class Joined(Struct, frozen=True, tag=True):
    """The bot was added to a group, or unblocked in private."""


class Upgraded(Struct, frozen=True, tag=True):
    old: int
    new: int


Content = Words | Command | Upload | Picture | Pressed | Joined | Upgraded


class Event(Struct, frozen=True):
    key: str  # The same when Telegram repeats it. Update ids will not do: they restart at random.
    date: float
    place: Place
    title: str
    user: int | None  # None for an anonymous admin or a channel.
    name: str
    content: Content
    call: Call = Call.DIRECT
    about: int | None = None  # Our message that it replies to, or whose button it presses.
