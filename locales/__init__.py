"""Every word that Souffleur reads or says. A language is a folder.

`<language>/<domain>.po` is a gettext catalogue. Its ids are keys (`test.success`), its messages
are `str.format` templates, and a spoken form has the context `spoken`. `.toml` files are data.
"""

import gettext
import io
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
DEFAULT_LANGUAGE = "fr"
LANGUAGES = tuple(sorted(path.parent.name for path in FOLDER.glob("*/vocabulary.toml")))


class Catalogue:
    """The messages of one domain. A `count` among the values picks the plural form."""

    def __init__(self, translations: gettext.NullTranslations) -> None:
        self._translations = translations

    def __call__(self, key: str, /, **values: object) -> str:
        if isinstance(count := values.get("count"), int):
            template = self._translations.ngettext(key, key, abs(count))
        else:
            template = self._translations.gettext(key)
        return template.format_map(values)

    def spoken(self, key: str, /, **values: object) -> str:
        """The spoken form, which is the written one unless the catalogue has another."""
        if isinstance(count := values.get("count"), int):
            template = self._translations.npgettext("spoken", key, key, abs(count))
        else:
            template = self._translations.pgettext("spoken", key)
        return self(key, **values) if template == key else template.format_map(values)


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
    return tomllib.loads((FOLDER / language / f"{name}.toml").read_text(encoding="utf-8"))


def terms(language: str, game: str, section: str) -> dict[str, list[str]]:
    """A section of a game's vocabulary: each id's wordings, the first of which is its name."""
    found: dict[str, list[str]] = data(language, f"{game}/vocabulary").get(section, {})
    return found


def name_of(language: str, game: str, section: str, key: str) -> str:
    """How to show an id of any section. The table's own words stand as given."""
    wordings = terms(language, game, section).get(key)
    return wordings[0] if wordings else key
