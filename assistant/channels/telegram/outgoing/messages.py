"""What waits to be sent. The tags and the fields are the stored format."""

from msgspec import Struct

from assistant.channels.telegram.incoming.events import Destination
from assistant.messages import Bar, Button, Document


class UrlButton(Struct, frozen=True):
    label: str
    url: str


class PostSubject(Struct, frozen=True):
    """What one of our messages is about, so that a reply or a press finds its way back."""

    home: int  # The chat whose table it speaks of.
    entry: int | None = None
    user: int | None = None  # Whom it answers.
    asks: bool = False


class HtmlMessage(Struct, frozen=True, tag="Note"):
    html: str
    buttons: tuple[Button, ...] = ()
    link: UrlButton | None = None
    replaces: int | None = None  # Edit the message that shows this entry, if there is one.


class Attachment(Struct, frozen=True, tag="Attachment"):
    document: Document


class ChartPicture(Struct, frozen=True, tag="Chart"):
    bars: tuple[Bar, ...]
    language: str


class VoiceNote(Struct, frozen=True, tag="Speech"):
    words: str
    language: str


class ClearButtons(Struct, frozen=True, tag="ClearButtons"):
    """Removes the buttons of the message at the destination."""


class Outgoing(Struct, frozen=True):
    """One call to Telegram."""

    place: Destination
    content: HtmlMessage | Attachment | ChartPicture | VoiceNote | ClearButtons
    subject: PostSubject | None = None
    waits: bool = False  # If refused, it is held until its reader writes to the bot.
    fallback: "tuple[Outgoing, ...]" = ()  # Sent if Telegram refuses this one.

    def subjects(self) -> list[PostSubject]:
        """A message that gathers results also stands for the call that they answer."""
        if self.subject is None:
            return []
        if not (isinstance(self.content, HtmlMessage) and self.content.replaces):
            return [self.subject]
        call = PostSubject(self.subject.home, self.content.replaces)
        return [call, self.subject] if self.subject.entry else [call]
