"""Every word that Souffleur reads or says. A language is a folder.

`<language>/<domain>.po` is a gettext catalogue. Its ids are keys (`test.success`), its messages
are `str.format` templates, and a spoken form has the context `spoken`. `.toml` files are data.
"""

import gettext
import io
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import tomli

FOLDER = Path(__file__).parent
DEFAULT_LANGUAGE = "fr"
ANY_GAME = "any_game"  # The folder of the words that most games share.
LANGUAGES = tuple(sorted(path.parent.name for path in FOLDER.glob("*/vocabulary.toml")))


class Catalogue:
    """The messages of one domain. A `count` among the values picks the plural form."""

    def __init__(self, translations: gettext.NullTranslations) -> None:
        self._translations = translations

    def __call__(self, key: str, /, **values: object) -> str:
        return self.template(key, count_in(values)).format_map(values)

    def spoken(self, key: str, /, **values: object) -> str:
        """The spoken form, which is the written one unless the catalogue has another."""
        return self.template(key, count_in(values), aloud=True).format_map(values)

    def template(self, key: str, count: int | None, aloud: bool = False) -> str:
        """The key itself, if there is no such message."""
        known = self._translations
        if count is None:
            spoken = known.pgettext("spoken", key) if aloud else key
            return known.gettext(key) if spoken == key else spoken
        spoken = known.npgettext("spoken", key, key, count) if aloud else key
        return known.ngettext(key, key, count) if spoken == key else spoken


def count_in(values: dict[str, object]) -> int | None:
    """What picks the plural form, among a message's values."""
    count = values.get("count")
    return abs(count) if isinstance(count, int) else None


class _Messages(gettext.NullTranslations):
    """Messages that have one form."""

    def __init__(self, messages: dict[str, str]) -> None:
        super().__init__()
        self._messages = messages

    def gettext(self, message: str) -> str:
        return self._messages.get(message, message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.gettext(msgid1)


@cache
def catalogue(language: str, domain: str) -> Catalogue:
    """Compiled in memory, so that no build step can leave it stale. A domain may be in a folder."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (FOLDER / language / f"{domain}.po").open("rb") as source:
        write_mo(compiled, read_po(source, abort_invalid=True))
    compiled.seek(0)
    return Catalogue(gettext.GNUTranslations(compiled))


@cache
def data(language: str, name: str) -> dict[str, Any]:
    return tomli.loads((FOLDER / language / f"{name}.toml").read_text(encoding="utf-8"))


class OwnWords(NamedTuple):
    """The words of a table's own game. They are the same in every language."""

    builds_on: str  # The game that it extends, or `ANY_GAME`.
    vocabulary: dict[str, dict[str, list[str] | str]]
    messages: dict[str, str]


_OWN_GAMES: dict[str, OwnWords] = {}


def add_game(game: str, words: OwnWords) -> None:
    """`game` is an id made from the file's content, so its words never change."""
    _OWN_GAMES[game] = words


@cache
def folders_of(language: str, game: str) -> tuple[str, ...]:
    """Where a game's words are looked for: its own folder, then those that it builds on."""
    if game == ANY_GAME:
        return (ANY_GAME,)
    if own := _OWN_GAMES.get(game):
        return tuple(dict.fromkeys((*folders_of(language, own.builds_on), ANY_GAME)))
    return (game, *data(language, f"{game}/vocabulary").get("builds_on", ()))


@cache
def game_data(language: str, game: str, name: str) -> dict[str, Any]:
    """The first file of that name in the game's folders. Empty if there is none."""
    paths = _existing(language, game, name, ".toml")
    return data(language, paths[0]) if paths else {}


@cache
def game_catalogues(language: str, game: str, domain: str) -> tuple[Catalogue, ...]:
    """Those of the game's folders, in the order in which to look a message up."""
    shipped = [catalogue(language, path) for path in _existing(language, game, domain, ".po")]
    own = [Catalogue(_Messages(_OWN_GAMES[game].messages))] if game in _OWN_GAMES else []
    return (*own, *shipped)


@cache
def terms(language: str, game: str, section: str) -> dict[str, list[str]]:
    """A section of a game's vocabulary: each id's wordings, the first of which is its name.

    In the place of a list, a vocabulary may name the folder whose wordings it borrows.
    """
    own = _OWN_GAMES.get(game)
    written = (own.vocabulary if own else data(language, f"{game}/vocabulary")).get(section, {})
    found = {
        key: terms(language, wordings, section)[key] if isinstance(wordings, str) else wordings
        for key, wordings in written.items()
    }
    if own is None or own.builds_on == ANY_GAME or section == "game":
        return found
    inherited = terms(language, own.builds_on, section)
    return inherited | {key: [*inherited.get(key, ()), *added] for key, added in found.items()}


def _existing(language: str, game: str, name: str, suffix: str) -> list[str]:
    paths = (f"{folder}/{name}" for folder in folders_of(language, game))
    return [path for path in paths if (FOLDER / language / (path + suffix)).is_file()]


def name_of(language: str, game: str, section: str, key: str) -> str:
    """How to show an id of any section. The table's own words stand as given."""
    wordings = terms(language, game, section).get(key)
    return wordings[0] if wordings else key
