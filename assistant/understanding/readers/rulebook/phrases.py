"""Find phrases among words. The notation is given at the head of locales/fr/rulebook_words.toml."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

NUMBER = "#"
ORDINAL = "#th"
_GAP = "_"
_LONGEST_GAP = 3

Keys = set[str]
"""All that a word answers to: itself, its singular, its stems, its number and its notions."""


class Slot(Struct, frozen=True):
    keys: frozenset[str]  # Empty: any word.
    optional: bool = False

    @property
    def takes_a_number(self) -> bool:
        return any(key in (NUMBER, ORDINAL) or key.isdigit() for key in self.keys)


class Phrase(Struct, frozen=True):
    name: str
    slots: tuple[Slot, ...]
    idiom: bool = False

    @classmethod
    def parse(cls, name: str, notation: str, *, idiom: bool = False) -> "Phrase":
        slots: list[Slot] = []
        for part in notation.removeprefix("=").split():
            if part == _GAP:
                slots += [Slot(frozenset(), optional=True)] * _LONGEST_GAP
            else:
                slots.append(Slot(frozenset(part.removesuffix("?").split("|")), part[-1] == "?"))
        return cls(name, tuple(slots), idiom or notation.startswith("="))


class Occurrence(Struct, frozen=True):
    phrase: Phrase
    start: int
    end: int
    number_at: int | None = None  # The word that filled the phrase's first number slot.

    def within(self, other: "Occurrence") -> bool:
        shorter = self.end - self.start < other.end - other.start
        return shorter and other.start <= self.start and self.end <= other.end


class Phrasebook:
    """Phrases filed under their first word, so that a search costs no more as they grow."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._by_first: defaultdict[str, list[Phrase]] = defaultdict(list)
        self.keys: Keys = set()
        for phrase in phrases:
            for key in phrase.slots[0].keys:
                self._by_first[key].append(phrase)
            self.keys.update(*(slot.keys for slot in phrase.slots))

    def find(self, words: Sequence[Keys]) -> Iterator[Occurrence]:
        for start, keys in enumerate(words):
            for key in sorted(keys & self._by_first.keys()):
                for phrase in self._by_first[key]:
                    if found := _fill(phrase.slots, words, start):
                        yield Occurrence(phrase, start, *found)


def _fill(slots: Sequence[Slot], words: Sequence[Keys], at: int) -> tuple[int, int | None] | None:
    """Where the slots end when they are filled from `at`, and where their number is."""
    if not slots:
        return at, None
    slot, rest = slots[0], slots[1:]
    if not slot.keys and (found := _fill(rest, words, at)):
        return found  # A gap stays as short as it can.
    fits = at < len(words) and not (slot.keys and slot.keys.isdisjoint(words[at]))
    if fits and (found := _fill(rest, words, at + 1)):
        return (found[0], at) if slot.takes_a_number else found
    return _fill(rest, words, at) if slot.optional and slot.keys else None
