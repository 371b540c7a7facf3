"""The wordings of `locales/<language>/rulebook_words.toml`, matched by their stems."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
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
_OPENING = len("{word abc")
_SENSE = Sense.WORD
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
    """Named wordings. There are thousands, so each is compiled when its opening first comes."""

    def __init__(self, language: str, wordings: Iterable[tuple[str, str]]) -> None:
        self._language = language
        self._filed: dict[str, list[tuple[str, str]]] = {}
        for name, wording in wordings:
            for opening in self._openings(wording):
                self._filed.setdefault(opening, []).append((name, wording))
        self._phrases = cache(self._compiled)

    def find(self, edges: Sequence[Sequence[Edge]]) -> Iterator[Occurrence]:
        """`edges` are what can be read from each word on, and end with an empty list."""
        for start, leaving in enumerate(edges):
            openings = {slot[:_OPENING].rstrip("}") for slot, _ in leaving} & self._filed.keys()
            for opening in sorted(openings):
                for end, entry, filled in self._phrases(opening).walk(edges.__getitem__, start):
                    number = next((at for slot, at, _ in filled if _NUMERIC.fullmatch(slot)), None)
                    yield from (Occurrence(it, start, end, number) for it in entry.senses[_SENSE])

    def _openings(self, wording: str) -> set[str]:
        """How its first slot may begin. A stem keeps three letters, so none need be cut yet."""
        options = wording[1 : wording.index(")")].split("|") if wording[0] == "(" else [wording]
        symbols = (option.partition(" ")[0] for option in options)
        slots = (it if it[0] == "{" else slot_of(self._spelt(it)[0]) for it in symbols)
        return {slot[:_OPENING].rstrip("}") for slot in slots}

    def _compiled(self, opening: str) -> Phrases:
        phrases = Phrases(self._language)
        for name, wording in self._filed[opening]:
            stemmed = (
                tuple(tuple(slot for word in run for slot in self._slots(word)) for run in step)
                for step in steps(wording, _MACROS)
            )
            phrases.add(stemmed, _SENSE, name)
        return phrases

    def _slots(self, symbol: str) -> list[str]:
        if symbol[0] == "{":
            return [symbol]
        return [slot_of(key_of(word, self._language)) for word in self._spelt(symbol)]

    def _spelt(self, word: str) -> tuple[str, ...]:
        return spelt_out(word, self._language) if word.isalpha() else (word,)


def listed(named: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each wording of a section, with its name."""
    return ((name, each.strip()) for name, text in named.items() for each in text.split(","))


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
    words = section(language, name).split()
    return frozenset(word for each in words for word in spelt_out(each, language))
