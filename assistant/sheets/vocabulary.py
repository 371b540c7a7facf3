"""The words of a sheet, from every language at once: players mix them.

They are cut into words and respelt as those of a sentence are. A sheet adds its headings and
labels, in `statblock.toml`, and lets capitals count: « VOL » is not « Vol ».
"""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import islice

import locales
from assistant.documents.time_limit import check_time
from assistant.limits import NAME_CHARACTERS
from assistant.understanding.context import Roster
from assistant.understanding.lexicon.lexicon import lexicon_of
from assistant.understanding.lexicon.phrases import stem
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.tokens import only_folds_to_a_verb, spelt_out, tokenize
from rules.games import GAMES

DERIVED = "derived"  # In place of an id: a figure that the rules work out again.
PAIR = "/"  # Joins the ids of two stats that share a name, and are written « 6/8 ».

_WORD = re.compile(r"[^\W_]+|@")
_SHORTEST_ABBREVIATION = 4
_LONGEST_NAME = 5  # Words.
_LONGEST_KEY = 200  # Characters. Nothing longer is a known wording.
_OF_A_SENTENCE = frozenset(
    Sense.I | Sense.ME | Sense.MY | Sense.YOU | Sense.THEY | Sense.BE | Sense.HAVE
) | (Sense.RELATIVE | Sense.NOT | Sense.IF | Sense.CREATE | Sense.DELETE)


class SheetSection(StrEnum):
    """What a heading announces."""

    NAME = "name"
    SCORES = "scores"
    SPECIALISATIONS = "specialisations"
    ASIDE = "aside"  # Gear or background, where only the game's own traits are scores.
    OTHERS = "others"  # Someone else's scores.


class SheetVocabulary:
    def __init__(self, language: str, game: str) -> None:
        self.language, self.game, self.terms = language, game, GAMES[game].terms
        self._cached_key = lru_cache(maxsize=4096)(self._key)
        self._ids: dict[str, str] = {}
        self._capitals: dict[str, str] = {}
        self._counters: dict[str, str] = {}
        self._morphs: dict[str, str] = {}
        self._kinds: dict[str, str] = {}
        self._headings: dict[str, SheetSection] = {}
        self._prefixes: dict[str, str] = {}
        self._weapons: dict[str, str] = {}
        self._worn: dict[str, str] = {}
        self._labels: dict[str, set[str]] = {}
        self._months: list[str] = []
        # The table's language comes last, so that its readings win.
        for each in sorted(locales.LANGUAGES, key=language.__eq__):
            self._learn(each)

    def _learn(self, language: str) -> None:
        shared = locales.data(language, "statblock")
        self._months += shared["months"]
        for counter, wordings in locales.terms(language, self.game, "counters").items():
            self._counters |= dict.fromkeys(map(self.key, wordings), counter)
        for morph, wordings in locales.terms(language, self.game, "morphs").items():
            self._morphs |= dict.fromkeys(map(self.key, wordings), morph)
        for kind, wordings in locales.terms(language, self.game, "damage_kinds").items():
            self._kinds |= dict.fromkeys(map(self.key, wordings), kind)
        for section in ("traits", "stats"):
            self._learn_names(locales.terms(language, self.game, section))
        folders = reversed(locales.folders_of(language, self.game))
        for source in (shared, *(locales.game_data(language, it, "statblock") for it in folders)):
            for section, wordings in source.get("headings", {}).items():
                self._headings |= dict.fromkeys(map(self.key, wordings), SheetSection(section))
            for prefix, wordings in source.get("prefixes", {}).items():
                self._prefixes |= dict.fromkeys(map(self.key, wordings), prefix)
            for label, wordings in source.get("labels", {}).items():
                self._labels.setdefault(label, set()).update(map(self.key, wordings))
            for skill, wordings in self._of_this_game(source.get("weapons", {})).items():
                self._weapons |= dict.fromkeys(map(self.key, wordings), skill)
            for stats, wordings in self._of_this_game(source.get("worn", {})).items():
                self._worn |= dict.fromkeys(map(self.key, wordings), stats)
            self._learn_names(self._of_this_game(source.get("names", {})))

    def _of_this_game(self, by_id: dict[str, list[str]]) -> dict[str, list[str]]:
        """A game that builds on another has only some of its traits."""
        return {
            trait: wordings
            for trait, wordings in by_id.items()
            if trait == DERIVED or all(map(self.is_id, trait.split(PAIR)))
        }

    def _learn_names(self, names: dict[str, list[str]]) -> None:
        for trait, wordings in names.items():
            for wording in wordings:
                ids = self._capitals if wording.isupper() else self._ids
                ids[self.key(wording)] = trait

    def key(self, words: str) -> str:
        """The same for every spelling that differs by case, accents, punctuation or plurals."""
        check_time()  # Every way of reading a sheet comes through here, word after word.
        return self._cached_key(words[:_LONGEST_KEY])

    def _key(self, words: str) -> str:
        typed = _WORD.findall(words)
        return " ".join(stem(word) for each in typed for word in spelt_out(each, self.language))

    def trait(self, name: str) -> str | None:
        """An id, a pair of ids, or `DERIVED`."""
        key = self.key(name)
        if name.isupper():
            return self._capitals.get(key) or self._ids.get(key)
        return self._ids.get(key) or self._capitals.get(key)

    def pair(self, name: str) -> list[str]:
        """The two stats that share this name, if any do."""
        trait = self.trait(name) or ""
        return trait.split(PAIR) if PAIR in trait else []

    def pair_given_by(self, word: str) -> list[str]:
        """The two stats of this name, or those that a thing worn gives: « gilet »."""
        worn = self._worn.get(self.key(word))
        return worn.split(PAIR) if worn else self.pair(word)

    def counter(self, name: str) -> str | None:
        return self._counters.get(self.key(name))

    def damage_kinds(self, text: str) -> list[str]:
        return [self._kinds[word] for word in self.key(text).split() if word in self._kinds]

    def morph(self, name: str) -> str:
        """The id of the game's morph that these words name, or else the words themselves."""
        listed = (self._morphs.get(self.key(run)) for run in (name, *self.runs_of(name)))
        return next(filter(None, listed), name.strip()[:NAME_CHARACTERS])

    def is_id(self, trait: str) -> bool:
        """Whether the game lists this trait or stat, unlike one that a player made up."""
        listed = locales.terms(self.language, self.game, "traits")
        return trait in listed or trait in self.terms.stats

    @property
    def lists_traits(self) -> bool:
        """Whether a sheet can be expected to hold some of the game's own."""
        listed = locales.terms(self.language, self.game, "traits")
        return bool(listed) and not (self.terms.free_traits and self.terms.signed_scores)

    @property
    def lists_melee_weapons(self) -> bool:
        return any(skill in self.terms.melee for skill in self._weapons.values())

    def is_aptitude(self, name: str) -> bool:
        return self.trait(name) in self.terms.aptitudes

    def is_skill(self, trait: str) -> bool:
        return self.is_id(trait) and trait not in (*self.terms.aptitudes, *self.terms.stats)

    def score_for_bonus(self, trait: str, bonus: int) -> int:
        """Where an aptitude gives a bonus, « DEX +4 » is that bonus, and the score is 18."""
        average = GAMES[self.game].definition.scores.aptitude_average
        return (
            bonus if average is None or trait not in self.terms.aptitudes else average + 2 * bonus
        )

    def under(self, heading: str, name: str) -> str | None:
        """The trait that a heading makes of a name: « Jets de sauvegarde : Dex +5 »."""
        prefix = self._prefixes.get(self.key(heading))
        aptitude = self.trait(name) if prefix else None
        if aptitude is None:
            return None
        spellings = (locales.name_of(it, self.game, "traits", aptitude) for it in locales.LANGUAGES)
        return next(filter(None, (self.trait(f"{prefix} {it}") for it in spellings)), None)

    def abbreviated(self, name: str) -> str | None:
        """What the name would be if it were in capitals."""
        return self._capitals.get(self.key(name))

    def near(self, name: str) -> str | None:
        """The one trait that this is a misspelling or the beginning of."""
        lexicon, words = lexicon_of(Roster(self.language, self.game)), self.key(name).split()
        if len(words) > _LONGEST_NAME or len("".join(words)) < _SHORTEST_ABBREVIATION:
            return None
        respelt = (
            word if lexicon.knows(word) else _only(lexicon.nearest_word(word)) for word in words
        )
        if trait := self._ids.get(" ".join(respelt)):
            return trait
        begun = () if lexicon.knows(words[-1]) else lexicon.abbreviated(words)
        return _only(list(begun)) or None

    def is_sentence(self, text: str) -> bool:
        """Whether it holds a pronoun or a verb, as no name does. « Tir à l'arc » is a name."""
        lexicon = lexicon_of(Roster(self.language, self.game))
        return any(
            not _OF_A_SENTENCE.isdisjoint(lexicon.senses_of(token))
            for token in tokenize(text[:_LONGEST_KEY], self.language)
            if _may_be_grammar(text, token.start, token.end, self.language)
        )

    def leading(self, text: str) -> tuple[str, str, str] | None:
        """The longest name that the text begins with: its id, its words and the rest."""
        ends = [word.end() for word in islice(_WORD.finditer(text), _LONGEST_NAME)]
        for end in reversed(ends):
            if trait := self.trait(text[:end]):
                return trait, text[:end], text[end:]
        return None

    def heading(self, words: str) -> SheetSection | None:
        return self._headings.get(self.key(words))

    def is_label(self, words: str, *labels: str) -> bool:
        key = self.key(words)
        return any(key in self._labels.get(label, ()) for label in labels)

    def mentions(self, text: str, *labels: str) -> bool:
        return any(self.is_label(run, *labels) for run in self.runs_of(text))

    def weapon_skill(self, name: str) -> str | None:
        """The skill that a weapon's name makes evident: the first that the game lists for it."""
        found = {self._weapons[run] for run in self.runs_of(name) if run in self._weapons}
        return next((skill for skill in self._weapons.values() if skill in found), None)

    def is_weapon_skill(self, trait: str) -> bool:
        terms = self.terms
        return trait in terms.melee or trait in terms.ranged or trait in self._weapons.values()

    def runs_of(self, text: str) -> Iterator[str]:
        """Every run of up to a name's length of words, longest first."""
        words = self.key(text).split()
        for length in range(_LONGEST_NAME, 0, -1):
            for start in range(len(words) - length + 1):
                yield " ".join(words[start : start + length])

    @cached_property
    def date(self) -> str:
        """A regular expression for what a spreadsheet makes of « 6/8 »: « 06-août », « Aug-06 »."""
        month = rf"(?i:{'|'.join(self._months)})\b\.?"
        day_first = rf"\d{{1,2}}[ /-]{month}(?:[/-]\d+)?"
        return rf"\d+[/-]\d+[/-]\d+|{day_first}|\b{month}-\d+"


def _only(choices: list[str]) -> str:
    return choices[0] if len(choices) == 1 else ""


def _may_be_grammar(text: str, start: int, end: int, language: str) -> bool:
    """Not « à », which folds to a verb, nor what is capitalised within a name or cut from one."""
    word, hyphenated = text[start:end], "-" in text[max(start - 1, 0) : start] + text[end : end + 1]
    is_a_name = word[:1].isupper() and (start > 0 or end == len(text))
    return not (only_folds_to_a_verb(word, language) or hyphenated or is_a_name)


@lru_cache(maxsize=64)
def vocabulary_of(language: str, game: str) -> SheetVocabulary:
    return SheetVocabulary(language, game)
