"""The words of a stat block, from every language at once: players mix them."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache
from itertools import islice

import locales
from assistant.understanding.lexicon.tokens import fold
from rules.games import GAMES

DERIVED = "derived"  # In place of an id: a figure that the rules work out again.
ARMOUR = "armour"  # In place of an id: both of a game's armours.

_WORD = re.compile(r"[^\W_]+")
_SHORTEST_ABBREVIATION = 4
_LETTERS_PER_SLIP = 6
_LONGEST_NAME = 5  # Words.


class Section(StrEnum):
    """What a heading announces."""

    NAME = "name"
    SCORES = "scores"
    SPECIALISATIONS = "specialisations"
    ARMOUR = "armour"
    ASIDE = "aside"  # Gear or background, where only the game's own traits are scores.
    OTHERS = "others"  # Someone else's scores, such as a muse's.


@lru_cache(maxsize=4096)
def key_of(words: str) -> str:
    """The same for every spelling that differs by case, accents, punctuation or plurals."""
    return " ".join(
        word.removesuffix("s") if len(word) > 3 else word for word in _WORD.findall(fold(words))
    )


class Lexicon:
    def __init__(self, language: str, game: str) -> None:
        self.language, self.game, self.terms = language, game, GAMES[game].terms
        self._ids: dict[str, str] = {}
        self._capitals: dict[str, str] = {}
        self._headings: dict[str, Section] = {}
        self._weapons: dict[str, str] = {}
        self._labels: dict[str, set[str]] = {}
        # The table's language comes last, so that its readings win.
        for each in sorted(locales.LANGUAGES, key=language.__eq__):
            self._learn(each, game)

    def _learn(self, language: str, game: str) -> None:
        shared = locales.data(language, "statblock")
        own = locales.game_data(language, game, "statblock")
        for source in (shared, own):
            for section, wordings in source.get("headings", {}).items():
                self._headings |= dict.fromkeys(map(key_of, wordings), Section(section))
            for label, wordings in source.get("labels", {}).items():
                self._labels.setdefault(label, set()).update(map(key_of, wordings))
        for skill, wordings in own.get("weapons", {}).items():
            self._weapons |= dict.fromkeys(map(key_of, wordings), skill)
        listed = (locales.terms(language, game, section) for section in ("traits", "stats"))
        for names in (*listed, own.get("names", {})):
            for trait, wordings in names.items():
                for wording in wordings:
                    ids = self._capitals if wording.isupper() else self._ids
                    ids[key_of(wording)] = trait

    def trait(self, name: str) -> str | None:
        """An id, `DERIVED` or `ARMOUR`. Capitals tell « VOL » from « Vol »."""
        key = key_of(name)
        if name.isupper():
            return self._capitals.get(key) or self._ids.get(key)
        return self._ids.get(key) or self._capitals.get(key)

    def is_id(self, trait: str) -> bool:
        """Whether the game lists this trait or stat, unlike one that a player made up."""
        listed = locales.terms(self.language, self.game, "traits")
        return trait in listed or trait in self.terms.stats

    def abbreviated(self, name: str) -> str | None:
        """What the name would be if it were in capitals."""
        return self._capitals.get(key_of(name))

    def near(self, name: str) -> str | None:
        """The one trait that this is the beginning of, or a slip of the keyboard away from."""
        key = key_of(name)
        if len(key) < _SHORTEST_ABBREVIATION:
            return None
        from rapidfuzz.distance import OSA

        slips = min(len(key) // _LETTERS_PER_SLIP, 2)
        found = {
            trait
            for known, trait in self._ids.items()
            if (known.startswith(key) and " " not in known[len(key) :])
            or OSA.distance(key, known, score_cutoff=slips) <= slips
        }
        return found.pop() if len(found) == 1 else None

    def leading(self, text: str) -> tuple[str, str, str] | None:
        """The longest name that the text begins with: its id, its words and the rest."""
        ends = [word.end() for word in islice(_WORD.finditer(text), _LONGEST_NAME)]
        for end in reversed(ends):
            if trait := self.trait(text[:end]):
                return trait, text[:end], text[end:]
        return None

    def heading(self, words: str) -> Section | None:
        return self._headings.get(key_of(words))

    def is_label(self, words: str, *labels: str) -> bool:
        key = key_of(words)
        return any(key in self._labels.get(label, ()) for label in labels)

    def weapon_skill(self, name: str) -> str | None:
        """The skill that a weapon's name makes evident. « Pistolet laser » is a beam weapon."""
        found = {self._weapons[run] for run in runs_of(name) if run in self._weapons}
        return next((skill for skill in self._weapons.values() if skill in found), None)

    def is_weapon_skill(self, trait: str) -> bool:
        return trait in self._weapons.values()


def runs_of(text: str) -> Iterator[str]:
    """Every run of up to a name's length of words, longest first."""
    words = key_of(text).split()
    for length in range(_LONGEST_NAME, 0, -1):
        for start in range(len(words) - length + 1):
            yield " ".join(words[start : start + length])


@cache
def lexicon(language: str, game: str) -> Lexicon:
    return Lexicon(language, game)
