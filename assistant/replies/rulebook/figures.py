"""The lines and figures of a rules answer, put into words."""

from collections.abc import Mapping
from string import Formatter

from msgspec import Struct

import locales
from assistant.plain_text import capitalised
from assistant.replies.words import Words, number, signed
from rules.answers.lines import Figure, Line, Named, Signed


class RuleWords(Struct, frozen=True):
    words: Words

    @property
    def say(self) -> locales.Catalogue:
        return locales.catalogue(self.words.language, "rulebook")

    def sentence(self, line: Line) -> str:
        return capitalised(self._message(line))

    def filled(self, text: str, figures: Mapping[str, Figure]) -> str:
        quoted = (name for _, name, _, _ in Formatter().parse(text) if name)
        return text.format_map({name: self.figure(figures[name]) for name in quoted})

    def figure(self, figure: Figure) -> str:
        match figure:
            case Line():
                return self._message(figure).removesuffix(".")
            case Named(key, section):
                return self.words.name(section, key) if section else self.words.term(key)
            case Signed(value):
                return signed(value)
            case tuple():
                return ", ".join(map(self.figure, figure))
            case frozenset():
                return ", ".join(sorted(map(self.figure, figure)))
            case int():
                return number(figure)
            case float():
                return self.words.decimal(figure)
        return figure or ""

    def _message(self, line: Line) -> str:
        """The game's own message, or else the common one. A `count` picks the plural."""
        values = {k: it if k == "count" else self.figure(it) for k, it in line.figures.items()}
        for catalogue in locales.game_catalogues(self.words.language, self.words.game, "rulebook"):
            if (message := catalogue(line.key, **values)) != line.key:
                return message
        return self.say(line.key, **values)
