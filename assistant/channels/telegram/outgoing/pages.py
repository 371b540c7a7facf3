"""Turns text into messages, cut to fit Telegram's limits."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, islice

from assistant.channels.telegram.incoming.events import Destination
from assistant.channels.telegram.outgoing.messages import (
    HtmlMessage,
    Outgoing,
    PostSubject,
    UrlButton,
)
from assistant.messages import Button
from assistant.replies.text import Span, Style, Text

TEXT_UNITS = 4096  # UTF-16 units, the stricter of the two ways to count.
STYLED_SPANS = 100  # Telegram drops the styles of the rest.


def notice(
    place: Destination, words: str, buttons: tuple[Button, ...] = (), link: UrlButton | None = None
) -> Outgoing:
    return Outgoing(place, HtmlMessage(Text.of(words).html(), buttons, link))


def announcements(text: Text, homes: Iterable[int]) -> list[Outgoing]:
    pages = html_pages(text)
    return [
        Outgoing(Destination(home), page, PostSubject(home)) for home in homes for page in pages
    ]


def private_pages(text: Text, subject: PostSubject, reader: int) -> list[Outgoing]:
    return [Outgoing(Destination(reader), page, subject, waits=True) for page in html_pages(text)]


def headed(heading: str, text: Text) -> Text:
    return Text.of(Span(heading, Style.QUIET), "\n", text) if heading else text


def html_pages(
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


def first_page(text: Text) -> Text:
    """As much as fits in one message, with a mark if there is more."""
    first, *rest = islice(paginate(text, TEXT_UNITS - 1), 2)
    return Text.of(first, "…") if rest else first


def paginate(text: Text, units: int = TEXT_UNITS) -> Iterator[Text]:
    """Cut between lines where possible, else between words, and never inside a tag."""
    plain = text.plain()
    ends = list(accumulate(len(span.words) for span in text.spans))
    placed = list(zip([0, *ends], ends, text.spans, strict=False))
    start = 0
    while start < len(plain):
        fits = plain[start : start + units].encode("utf-16-le")[: 2 * units]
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
