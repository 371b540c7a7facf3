"""A game's entries: `locales/<language>/<game>/rulebook.toml`, and a file for each chapter.

The entry `ep.combat.burst` is in `rulebook/combat.toml`, so an answer reads one chapter only.
"""

from functools import cache

from msgspec import Struct, convert

import locales
from rules.games import GAMES


class RuleEntry(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    rule: str  # One or two sentences that settle the usual question.
    source: str = ""  # A key of the game's `sources`. In a chapter, the chapter is the source.
    names: tuple[str, ...] = ()  # What else its subject is called.
    asks: tuple[str, ...] = ()  # Questions that it answers.
    details: tuple[str, ...] = ()
    survey: bool = False  # The rule says little without its details.
    rates: dict[str, str] = {}  # By amount: how to say the figure of a rate of `questions.toml`.
    facets: dict[str, str] = {}
    sources: dict[str, str] = {}  # For the facets that come from elsewhere.
    option: str = ""  # A table setting that changes the rule, with what to add either way.
    on: str = ""
    off: str = ""
    facets_on: dict[str, str] = {}

    @property
    def lines(self) -> tuple[str, ...]:
        return (self.rule, *self.details)


class Chapter(Struct, frozen=True, forbid_unknown_fields=True):
    rules: dict[str, RuleEntry] = {}
    about: str = ""
    sources: dict[str, str] = {}
    chapters: dict[str, str] = {}  # The titles of the other chapters, by file.


@cache
def chapter(language: str, game: str, name: str = "") -> Chapter:
    """With no name, the game's main file. One that is not written has no entries."""
    folder = GAMES.folder_of(game)
    path = f"{folder}/rulebook/{name}" if name else f"{folder}/rulebook"
    written = (locales.FOLDER / language / f"{path}.toml").is_file()
    return convert(locales.data(language, path), Chapter) if written else Chapter()


def chapter_of(rule: str) -> str:
    return "".join(rule.split(".")[1:-1])


def entry_of(language: str, game: str, rule: str) -> RuleEntry | None:
    return chapter(language, game, chapter_of(rule)).rules.get(rule)


def every_entry(language: str, game: str) -> dict[str, RuleEntry]:
    names = ("", *chapter(language, game).chapters)
    return {k: entry for name in names for k, entry in chapter(language, game, name).rules.items()}
