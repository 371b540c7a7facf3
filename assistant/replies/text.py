"""One description of a written reply, and the forms that it takes. All escaping is here."""

from collections.abc import Iterable
from enum import StrEnum
from html import escape

from msgspec import Struct

from assistant.plain_text import without_controls


class Style(StrEnum):
    PLAIN = "plain"
    STRONG = "strong"
    GOOD = "good"
    BAD = "bad"
    QUIET = "quiet"


_TAGS = {Style.STRONG: "b", Style.GOOD: "b", Style.BAD: "b", Style.QUIET: "i"}
_COLOURS = {Style.STRONG: "1", Style.GOOD: "1;32", Style.BAD: "1;31", Style.QUIET: "2"}


class Span(Struct, frozen=True, array_like=True):
    words: str
    style: Style = Style.PLAIN


class Text(Struct, frozen=True):
    spans: tuple[Span, ...] = ()

    @classmethod
    def of(cls, *parts: "str | Span | Text") -> "Text":
        spans: list[Span] = []
        for part in parts:
            if isinstance(part, Text):
                spans += part.spans
            else:
                spans.append(Span(part) if isinstance(part, str) else part)
        return cls(tuple(spans))

    @classmethod
    def joined(cls, separator: str, parts: "Iterable[str | Span | Text]") -> "Text":
        separated = [piece for part in parts for piece in (separator, part)]
        return cls.of(*separated[1:])

    def plain(self) -> str:
        return "".join(span.words for span in self.spans)

    def html(self) -> str:
        """In the few tags that Telegram accepts."""
        return "".join(
            f"<{tag}>{words}</{tag}>" if (tag := _TAGS.get(span.style)) else words
            for span in self.spans
            if (words := escape(span.words, quote=False))
        )

    def terminal(self, *, colour: bool) -> str:
        return "".join(
            f"\x1b[{code}m{words}\x1b[0m"
            if colour and (code := _COLOURS.get(span.style))
            else words
            for span in self.spans
            if (words := without_controls(span.words))
        )
