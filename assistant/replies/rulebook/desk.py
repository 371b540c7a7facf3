"""What an answer is given, and what it gives back."""

from collections.abc import Iterable

from msgspec import Struct

import locales
from assistant.messages import Kind
from assistant.replies.text import Text
from assistant.requests import Request
from rules.rulings import Settings
from rules.sheet import Sheet, split_field


class Desk(Struct, frozen=True):
    """The table, as far as it changes an answer."""

    language: str
    game: str
    settings: Settings = Settings()
    rulings: tuple[str, ...] = ()
    sheet: Sheet = Sheet()  # The asker's.

    @property
    def say(self) -> locales.Catalogue:
        return locales.catalogue(self.language, "rulebook")

    def name(self, section: str, key: str) -> str:
        return locales.name_of(self.language, self.game, section, key)

    def trait(self, trait: str) -> str:
        skill, field = split_field(trait)
        name = self.name("traits", skill)
        return f"{name} ({field})" if field else name


class Answer(Struct, frozen=True):
    kind: Kind
    text: Text
    speech: str
    rule: str | None = None
    choices: tuple[tuple[str, Request], ...] = ()  # A label, and what pressing it asks.


class Worked(Struct, frozen=True):
    """A rule applied to the asker's own numbers, in one sentence."""

    words: str
    source: str = ""  # If it is not the rule's own.
    situations: tuple[str, ...] = ()  # Those whose values it used.


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−") if value else "0"


def listed(items: Iterable[str]) -> str:
    return ", ".join(items)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
