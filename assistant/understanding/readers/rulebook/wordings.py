"""The wordings of `locales/<language>/rulebook_words.toml`, matched by their stems."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from msgspec import Struct

import locales
from assistant.rulebook.stems import stem_of
from assistant.understanding.lexicon.patterns import steps
from assistant.understanding.lexicon.phrases import Edge, Phrases
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.tokens import spelt_out

ANY, NUMBER, COUNT, ORDINAL = "{any}", "{n}", "{count}", "{nth}"
_NUMERIC = re.compile(r"\{(n|count|nth|word \d+)\}")
_MACROS = {"gap": f"[{ANY}] [{ANY}] [{ANY}]"}


class Occurrence(Struct, frozen=True):
    name: str
    start: int
    end: int
    number_at: int | None = None  # The first word that it takes as a number.

    def within(self, other: "Occurrence") -> bool:
        shorter = self.end - self.start < other.end - other.start
        return shorter and other.start <= self.start and self.end <= other.end


class Wordings:
    """Named lists of wordings, between commas."""

    def __init__(self, language: str, *sections: Mapping[str, str]) -> None:
        self._language = language
        self._phrases = Phrases(language)
        for section in sections:
            for name, listed in section.items():
                for wording in listed.split(","):
                    self._add(name, wording.strip())

    def find(self, edges: Sequence[Sequence[Edge]]) -> Iterator[Occurrence]:
        """`edges` are what can be read from each word on, and end with an empty list."""
        for start in range(len(edges) - 1):
            for end, entry, filled in self._phrases.walk(edges.__getitem__, start):
                number = next((at for slot, at, _ in filled if _NUMERIC.fullmatch(slot)), None)
                yield from (Occurrence(it, start, end, number) for it in entry.senses[Sense.WORD])

    def _add(self, name: str, wording: str) -> None:
        stemmed = (
            tuple(tuple(slot for word in run for slot in self._slots(word)) for run in step)
            for step in steps(wording, _MACROS)
        )
        self._phrases.add(stemmed, Sense.WORD, name)

    def _slots(self, symbol: str) -> list[str]:
        if symbol[0] == "{":
            return [symbol]
        words = spelt_out(symbol, self._language) if symbol.isalpha() else (symbol,)
        return [slot_of(key_of(word, self._language)) for word in words]


def slot_of(key: str) -> str:
    return f"{{word {key}}}"


@lru_cache(maxsize=16384)
def key_of(word: str, language: str) -> str:
    """A folded word's stem. A plain word stays whole, and apart: « par » is not « parer »."""
    plain = plain_words(language)
    if word in plain or not word.isalpha():
        return word
    stem = stem_of(word, language)
    return f"{stem}-" if stem in plain else stem


def section(language: str, name: str) -> Any:
    return locales.data(language, "rulebook_words")[name]


@cache
def plain_words(language: str, name: str = "plain") -> frozenset[str]:
    listed = section(language, name).split()
    return frozenset(word for each in listed for word in spelt_out(each, language))
