"""What every wording needs: a language, a game, and whether hidden scores may be shown."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

import locales
from assistant.messages import Bar, Document, Kind
from assistant.replies.text import Span, Style, Text
from rules.game import Game
from rules.games import GAMES
from rules.sheet import split_field

MINUS = "−"
_DOMAINS = ("replies", "fights", "campaign")
_SECTIONS = (
    "traits",
    "stats",
    "gauges",
    "situations",
    "uses",
    "moves",
    "options",
    "counters",
    "derived",
)


class Worded(Struct, frozen=True):
    """A reply, before it is known who may read it. `speech` may still hold signs and dice."""

    kind: Kind
    text: Text
    speech: str
    facts: dict[str, object] = {}
    document: Document | None = None
    chart: tuple[Bar, ...] = ()


class Words(Struct, frozen=True):
    language: str
    game: str
    reveal: bool = False  # The reader may know the scores of non-player characters.
    aloud: bool = False  # Prefer the spoken form of each message.

    def __call__(self, key: str, /, **values: object) -> str:
        template = _template(self.language, self.game, key, locales.count_in(values), self.aloud)
        return (template and template.format_map(values)) or key

    def first(self, keys: Iterable[str], /, **values: object) -> str:
        """The first of these messages that exists, the game's own before the common one."""
        count = locales.count_in(values)
        for key in keys:
            template = _template(self.language, self.game, key, count, self.aloud)
            if template is not None:
                return template.format_map(values)
        return ""

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    @property
    def spoken(self) -> "Words":
        return replace(self, aloud=True)

    def worded(self, kind: Kind, key: str, /, **values: object) -> Worded:
        return Worded(kind, Text.of(self(key, **values)), self.spoken(key, **values))

    def name(self, section: str, key: str) -> str:
        return locales.name_of(self.language, self.game, section, key)

    def term(self, key: str) -> str:
        """An id of any kind. The table's own words stand as given."""
        skill, field = split_field(key)
        for section in _SECTIONS:
            if wordings := locales.terms(self.language, self.game, section).get(skill):
                return self("trait.field", skill=wordings[0], field=field) if field else wordings[0]
        return key

    def listing(self, items: Iterable[str], joint: str = "and") -> str:
        *first, last = list(items) or [""]
        return self(f"list.{joint}", first=", ".join(first), last=last) if first else last

    def grouped(self, count: int) -> str:
        """« 10 000 »."""
        return f"{count:,}".replace(",", self("number.thousands"))

    def decimal(self, number: float, places: int = 1) -> str:
        figures = f"{number:.{places}f}".rstrip("0").rstrip(".")
        return figures.replace(".", self("number.point")).replace("-", MINUS)


def number(value: int) -> str:
    return str(value).replace("-", MINUS)


def signed(value: int) -> str:
    return f"{value:+}".replace("-", MINUS) if value else "0"


def strong(words: str) -> Span:
    return Span(words, Style.STRONG)


def quiet(words: str) -> Span:
    return Span(words, Style.QUIET)


def lines(parts: Iterable[str | Span | Text]) -> Text:
    """One under the other, without those that are empty."""
    rows = [row for part in parts if (row := Text.of(part)).plain()]
    return Text.joined("\n", rows)


@lru_cache(maxsize=4096)
def _template(language: str, game: str, key: str, count: int | None, aloud: bool) -> str | None:
    own = locales.game_catalogues(language, game, "replies")
    common = (locales.catalogue(language, domain) for domain in _DOMAINS)
    found = (catalogue.template(key, count, aloud) for catalogue in (*own, *common))
    return next((template for template in found if template != key), None)


def hides(npc: bool, words: Words) -> bool:
    return npc and not words.reveal
