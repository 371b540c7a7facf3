"""The language model's opinion of a text that is still being spelt, for the search to add in.

A word that is only begun has the probability of all the words that it may become. A name or a
number of several words is one word of its kind, so a text may be cut in several ways.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from math import exp, log

import numpy as np
from numpy.typing import NDArray

from assistant.hearing.hints import Hints
from assistant.hearing.language_model import AMONG_ITS_KIND, names_by_kind
from assistant.hearing.word_pairs import EDGE, UNKNOWN, word_pairs
from assistant.hearing.words import NUMBER
from assistant.understanding.lexicon.number_words import wordings_of
from locales import data

Cuts = dict[tuple[str, str], float]
"""The probability of each cut, by its last whole entry and the words of the one under way."""

_WEIGHT = 0.4  # Against the sound.
# Log-probabilities.
_UNKNOWN_WORD, _PER_UNKNOWN_LETTER = -3.0, -2.0
_ANY_NUMBER = -2.0  # The same for all, so that only the sound tells numbers apart.

_NUMBERS = range(101)
_LEAST = 1e-300
_WORD = re.compile(r"[^\W\d]+'?|\d+|\+|(?<!\w)-")
_LAST_CHARACTER = "\U0010ffff"


class Fusion:
    """For one sound. `per_letter` is given back, or leaving words out would pay."""

    def __init__(self, hints: Hints, per_letter: float) -> None:
        self._entries = _entries(hints.of_the_table())
        self._per_letter = per_letter
        self._cuts = cache(self._cuts_of)

    def score(self, text: str, *, whole: bool = False) -> float:
        words = _words(text)
        if whole:
            chance = self._ended(words)
        elif words and text[-1].isalnum():
            chance = self._begun(words[:-1], words[-1])
        else:
            chance = self._begun(words, "")
        return _WEIGHT * log(chance + _LEAST) + self._per_letter * sum(map(len, words))

    def _ended(self, words: tuple[str, ...]) -> float:
        return sum(
            chance * exp(self._entries.pairs.chance(before, EDGE))
            for (before, under_way), chance in self._cuts(words).items()
            if not under_way
        )

    def _begun(self, words: tuple[str, ...], letters: str) -> float:
        total = 0.0
        for (before, under_way), chance in self._cuts(words).items():
            if under_way:
                total += chance * self._entries.longer_than(under_way + letters, before)
            elif letters:
                total += chance * (self._entries.longer_than(letters, before) + _unknown(letters))
            else:
                total += chance
        return total

    def _cuts_of(self, words: tuple[str, ...]) -> Cuts:
        if not words:
            return {(EDGE, ""): 1.0}
        word, cuts = f"{words[-1]} ", defaultdict[tuple[str, str], float](float)
        for (before, under_way), chance in self._cuts(words[:-1]).items():
            text = under_way + word
            if not under_way:
                cuts[NUMBER if word[0].isdigit() else UNKNOWN, ""] += chance * _unknown(word)
            if self._entries.longer_than(text, before):
                cuts[before, text] += chance
            for key, own in self._entries.spelt(text, before):
                cuts[key, ""] += chance * own
        return cuts


class _Entries:
    """All that the language model knows at one table, sorted by spelling. Each ends in a space."""

    def __init__(self, hints: Hints) -> None:
        self.pairs = word_pairs(hints.language)
        shares = {
            (" ".join((*_words(text), "")), key): exp(share) for text, key, share in _known(hints)
        }
        entries = sorted(shares)
        self._texts, self._keys = zip(*entries, strict=True)
        self._places = np.array([self.pairs.index[key] for key in self._keys])
        self._shares = np.array([shares[entry] for entry in entries])
        self._totals = lru_cache(maxsize=128)(self._running_totals)

    def longer_than(self, text: str, before: str) -> float:
        """The probability of an entry that starts so, and goes on."""
        totals = self._totals(before)
        return float(totals[self._place(text + _LAST_CHARACTER)] - totals[self._place(text + "\0")])

    def spelt(self, text: str, before: str) -> Iterator[tuple[str, float]]:
        totals = self._totals(before)
        for place in range(self._place(text), self._place(text + "\0")):
            yield self._keys[place], float(totals[place + 1] - totals[place])

    def _place(self, text: str) -> int:
        return bisect_left(self._texts, text)

    def _running_totals(self, before: str) -> NDArray[np.float64]:
        return np.append(0, np.cumsum(self.pairs.all_after(before)[self._places] * self._shares))


_entries = lru_cache(maxsize=8)(_Entries)


def _known(hints: Hints) -> Iterator[tuple[str, str, float]]:
    """Each spelling, its key, and its log-probability among those of that key."""
    language, pairs = hints.language, word_pairs(hints.language)
    symbols = data(language, "hearing")["before_a_number"]
    yield from ((text, key, 0) for key, text in pairs.spellings())
    yield from ((symbol, key, 0) for symbol, key in symbols.items() if key in pairs)
    for kind, names in names_by_kind(hints).items():
        yield from ((name, kind, AMONG_ITS_KIND[kind]) for name in names)
    for number in _NUMBERS:
        ways = (str(number), *wordings_of(number, language))
        yield from ((way, NUMBER, _ANY_NUMBER) for way in ways)


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.lower().replace("’", "'")))


def _unknown(letters: str) -> float:
    return exp(_UNKNOWN_WORD + _PER_UNKNOWN_LETTER * len(letters))
