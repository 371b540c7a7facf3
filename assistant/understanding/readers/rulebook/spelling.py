"""A known word for one that was typed in haste."""

from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import Indel

# Shorter words are too often one slip away from a different word. So is any word by one letter
# changed (« attitude », « aptitude »), which is why that slip is not put right.
_SHORTEST = 7


class Speller:
    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = {key for key in keys if len(key.removesuffix("*")) >= _SHORTEST - 1}
        self._words = sorted(key for key in self._keys if len(key) >= _SHORTEST and key.isalpha())

    def corrected(self, spelling: str) -> str | None:
        """With two letters swapped back, or one added or taken away."""
        if len(spelling) < _SHORTEST - 1:
            return None
        for at in range(1, len(spelling) - 1):
            swapped = spelling[:at] + spelling[at + 1] + spelling[at] + spelling[at + 2 :]
            stems = (swapped[:end] + "*" for end in range(at + 3, len(swapped) + 1))
            if swapped in self._keys or not self._keys.isdisjoint(stems):
                return swapped
        found = process.extractOne(spelling, self._words, scorer=Indel.distance, score_cutoff=1)
        inside = found and found[0][0] == spelling[0] and found[0][-1] == spelling[-1]
        return found[0] if found and inside else None
