"""What happened in a chat, reduced to what the bot needs. The tags are the stored format."""

from enum import StrEnum

from msgspec import Struct

LARGE_FILE_BYTES = 1_000_000


class Destination(Struct, frozen=True):
    """Where an answer goes."""

    chat: int
    topic: int | None = None
    message: int | None = None

    @property
    def private(self) -> bool:
        return self.chat > 0


class Addressing(StrEnum):
    DIRECT = "direct"  # A command, a mention, a button or a private chat.
    REPLY = "reply"
    OVERHEARD = "overheard"


class WrittenText(Struct, frozen=True, tag="Words"):
    text: str


class SlashCommand(Struct, frozen=True, tag="Command"):
    name: str
    rest: str


class Upload(Struct, frozen=True, tag="Upload"):
    file: str
    size: int
    name: str | None  # None for a voice note.
    caption: str = ""

    @property
    def is_large(self) -> bool:
        """More likely a book than a sheet."""
        return self.size > LARGE_FILE_BYTES


class Picture(Struct, frozen=True, tag="Picture"):
    """A photo or a video, which we cannot read."""


class ButtonPress(Struct, frozen=True, tag="Pressed"):
    query: str
    token: str
    request: "ChatEvent | None"  # What the button's message was answering.


class BotAdded(Struct, frozen=True, tag="Joined"):
    """The bot was added to a group, or unblocked in private."""


class MemberLeft(Struct, frozen=True, tag="Left"):
    """Someone left a group, or was removed from it."""

    user: int


class GroupUpgraded(Struct, frozen=True, tag="Upgraded"):
    old: int
    new: int


EventContent = (
    WrittenText
    | SlashCommand
    | Upload
    | Picture
    | ButtonPress
    | BotAdded
    | MemberLeft
    | GroupUpgraded
)


class ChatEvent(Struct, frozen=True):
    key: str  # The same when Telegram repeats it. Update ids will not do: they restart at random.
    date: float
    place: Destination
    title: str
    user: int | None  # None for an anonymous admin or a channel.
    name: str
    content: EventContent
    call: Addressing = Addressing.DIRECT
    about: int | None = None  # Our message that it replies to, or whose button it presses.

    @property
    def document(self) -> Upload | None:
        """The file that it brings, or that waited for this press. Never a voice note."""
        if isinstance(self.content, ButtonPress) and self.content.request:
            return self.content.request.document
        upload = self.content if isinstance(self.content, Upload) else None
        return upload if upload and upload.name is not None else None

    def is_command(self, names: tuple[str, ...]) -> bool:
        return isinstance(self.content, SlashCommand) and self.content.name in names
