"""How likely each word is after another, at a table. `python -m tools.fit_speech` counts them."""

from collections.abc import Iterator
from functools import cache
from math import log
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import locales

EDGE = "<edge>"  # Before the first word, and after the last.
UNKNOWN = "<unknown>"

_DISCOUNT = 0.8  # Kneser and Ney's: what each pair that was seen leaves to those that were not.
_UNKNOWN_CHANCE = 2e-6


def file_of(language: str) -> Path:
    return locales.FOLDER / language / "word_pairs.tsv"


class WordPairs:
    """Each row has a word, its spellings, how many words it follows, and those that follow it."""

    def __init__(self, rows: list[list[str]]) -> None:
        total = sum(int(followed) for _, _, followed, _ in rows)
        self._alone = {word: int(followed) / total for word, _, followed, _ in rows}
        self._alone[UNKNOWN] = _UNKNOWN_CHANCE
        self._rows = {row[0]: row for row in rows}
        self.index = {word: number for number, word in enumerate(self._alone)}
        self._all_alone = np.array([*self._alone.values()])
        self._after = cache(self._followers)

    def __contains__(self, word: str) -> bool:
        return word in self._rows

    def spellings(self) -> Iterator[tuple[str, str]]:
        return ((word, it) for word, own, _, _ in self._rows.values() for it in own.split())

    def all_after(self, before: str) -> NDArray[np.float64]:
        """The probability of every word, each at its `index`."""
        seen, left = self._after(before)
        chances: NDArray[np.float64] = left * self._all_alone
        for word, chance in seen.items():
            chances[self.index[word]] += chance
        return chances

    def chance(self, before: str, word: str) -> float:
        """A log-probability."""
        seen, left = self._after(before)
        return log(seen.get(word, 0) + left * self._alone.get(word, _UNKNOWN_CHANCE))

    def _followers(self, word: str) -> tuple[dict[str, float], float]:
        """The probability of each word that was seen after this one, and what is left over."""
        fields = self._rows[word][-1].split() if word in self._rows else []
        counts = dict(zip(fields[::2], map(int, fields[1::2]), strict=True))
        total = sum(counts.values()) + 1
        seen = {following: (count - _DISCOUNT) / total for following, count in counts.items()}
        return seen, 1 - sum(seen.values())


@cache
def word_pairs(language: str) -> WordPairs:
    lines = file_of(language).read_text(encoding="utf-8").splitlines()
    return WordPairs([line.split("\t") for line in lines])
