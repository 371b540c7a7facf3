"""What waits to be sent. A outgoing is one call to Telegram, cut to fit its limits."""

from collections.abc import Iterator
from itertools import accumulate

from msgspec import Struct

from assistant.channels.telegram.incoming.events import Destination
from assistant.messages import Bar, Button, Document
from assistant.replies.text import Span, Style, Text

TEXT_UNITS = 4096  # UTF-16 units, the stricter of the two ways to count.
STYLED_SPANS = 100  # Telegram drops the styles of the rest.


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
    """Of the message at the outgoing's place."""


class Outgoing(Struct, frozen=True):
    place: Destination
    content: HtmlMessage | Attachment | ChartPicture | VoiceNote | ClearButtons
    subject: PostSubject | None = None
    waits: bool = False  # A secret: it is kept until its reader lets the bot write to them.
    meanwhile: "Outgoing | None" = None  # Sent if it has to wait.

    def subjects(self) -> list[PostSubject]:
        """A message that gathers results also stands for the call that they answer."""
        if self.subject is None:
            return []
        if not (isinstance(self.content, HtmlMessage) and self.content.replaces):
            return [self.subject]
        call = PostSubject(self.subject.home, self.content.replaces)
        return [call, self.subject] if self.subject.entry else [call]


def notice(
    place: Destination, words: str, buttons: tuple[Button, ...] = (), link: UrlButton | None = None
) -> Outgoing:
    return Outgoing(place, HtmlMessage(Text.of(words).html(), buttons, link))


def notes(
    text: Text, buttons: tuple[Button, ...] = (), replaces: int | None = None
) -> list[HtmlMessage]:
    """The buttons go under the last page, and only the first can replace a message."""
    pages = [page.html() for page in paginate(text) if page.plain().strip()]
    return [
        HtmlMessage(
            html, buttons if number == len(pages) else (), None, replaces if number == 1 else None
        )
        for number, html in enumerate(pages, 1)
    ]


def paginate(text: Text) -> Iterator[Text]:
    """Cut between lines where possible, else between words, and never inside a tag."""
    plain = text.plain()
    ends = list(accumulate(len(span.words) for span in text.spans))
    placed = list(zip([0, *ends], ends, text.spans, strict=False))
    start = 0
    while start < len(plain):
        fits = plain[start : start + TEXT_UNITS].encode("utf-16-le")[: 2 * TEXT_UNITS]
        stop = start + len(fits.decode("utf-16-le", errors="ignore"))
        styled = [a for a, b, span in placed if b > max(a, start) and span.style != Style.PLAIN]
        stop = min([stop, *styled[STYLED_SPANS:]])
        if stop < len(plain):
            stop = plain.rfind("\n", start, stop) + 1 or plain.rfind(" ", start, stop) + 1 or stop
        yield Text(
            tuple(
                Span(plain[max(a, start) : min(b, stop)], span.style)
                for a, b, span in placed
                if a < stop and b > start
            )
        )
        start = stop
