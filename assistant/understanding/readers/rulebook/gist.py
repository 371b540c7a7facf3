"""From the words of a question to the notions that they stand for."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import compress, zip_longest

from msgspec import Struct
from msgspec.structs import replace

import locales
from assistant.understanding.context import Roster
from assistant.understanding.lexicon.phrases import stem
from assistant.understanding.lexicon.tokens import Token, fold, tokenize, unglued
from assistant.understanding.readers.rulebook.clues import Notions, clues_of
from assistant.understanding.readers.rulebook.phrases import (
    NUMBER,
    ORDINAL,
    Keys,
    Occurrence,
    Phrase,
    Phrasebook,
)
from assistant.understanding.readers.rulebook.spelling import Speller

LONGEST_QUESTION = 600  # Characters. Of a longer message, the question is at the end.
NAME, SKILL = "name", "named_skill"
COUNTED = ("situation", "two_traits", "two_numbers")  # Notions that no phrase gives.
_DENIAL = "denial"  # Of the situation that follows: « sans être surpris ».
_TRAIT = "trait:"
_LONGEST_OPENING = 14  # Letters before the star of a phrase's word.
_FOREIGN_ASIDE = 0.3
_SENTENCE = re.compile(r"(?:[^.!?]|[.!](?!\s+[^\W\d]))+[.!?]*")
_DIE = re.compile(r"(?<![^\W\d])\d*(d\d+)\b", re.IGNORECASE)
_ACCENTED = re.compile(r"[^\x00-\x7f]")
_QUOTES = re.compile(r'[«»“”"]')  # They would part « un » from its noun, and make it a number.
_CLOCK = re.compile(r"(?<=\d)h(?=\d|\b)", re.IGNORECASE)


class Word(Struct):
    spelling: str
    keys: Keys
    number: int | None = None
    aside: bool = False  # In a remark beside the question.


class Gist(Struct, frozen=True):
    """A question, as far as it can be read without knowing which rule it is about."""

    words: tuple[Word, ...]
    notions: Notions
    traits: tuple[str, ...]
    situations: tuple[str, ...]
    people: int  # Characters named.
    foreign: float  # Words that mean nothing to the rules.


def phrases(section: Mapping[str, str], *, idiom: bool = False) -> list[Phrase]:
    return [
        Phrase.parse(name, notation.strip(), idiom=idiom)
        for name, listed in section.items()
        for notation in _unaccented(listed).split(",")
    ]


class QuestionWords:
    """The words of one language and one game."""

    def __init__(self, language: str, game: str) -> None:
        self._language = language
        self.data = locales.data(language, "rulebook_words")
        self._kinds = {t: kind for kind, traits in clues_of(game).kinds.items() for t in traits}
        self._situations = self.data["situations"].keys()
        skills = {_TRAIT + skill: listed for skill, listed in self.data["skills"].items()}
        notions = phrases(self.data["notions"]) + phrases(skills)
        names = phrases(self.data["situations"], idiom=True)
        for trait, wordings in locales.terms(language, game, "traits").items():
            names += (self.literal(_TRAIT + trait, wording) for wording in wordings)
        self._simple = Phrasebook([p for p in notions if not _builds_on_notions(p)] + names)
        self._compound = Phrasebook(filter(_builds_on_notions, notions))
        plain = frozenset(_unaccented(self.data["plain"]).split())
        self.trivial = plain | frozenset(_unaccented(self.data["asking"]).split())
        self._known = self._simple.keys | self._compound.keys | self.trivial
        self._speller = Speller(self._known)

    def literal(self, name: str, wording: str) -> Phrase:
        spellings = (word.spelling for word in self.words(wording))
        return Phrase.parse(name, " ".join(spellings) or name, idiom=True)

    def words(self, text: str) -> list[Word]:
        words: list[Word] = []
        for sentence in _SENTENCE.findall(text):
            aside = "?" in text and "?" not in sentence
            # A die is a name here, not a number: « 2d10 » is the one word « d10 ».
            stretches = _DIE.split(_CLOCK.sub(" h ", _QUOTES.sub(" ", sentence)))
            for typed, die in zip_longest(stretches[::2], stretches[1::2]):
                tokens = tokenize(typed, self._language)
                words += filter(None, (self._word(token, typed, aside) for token in tokens))
                if die:
                    words.append(Word(die.lower(), {die.lower()}, None, aside))
        return words

    def read(self, text: str, own: Phrasebook) -> Gist:
        """`own` holds the table's own names."""
        typed = self.words(text[-LONGEST_QUESTION:])
        words = [part for word in typed for part in self._unglued(word, own)]
        strange = [word for word in words if self._is_strange(word, own)]
        foreign = {word.spelling: word.aside for word in strange if not self._respell(word)}
        occurrences = self._occurrences([word.keys for word in words], own)
        names = list(dict.fromkeys(found.phrase.name for found in occurrences))
        traits = tuple(name.removeprefix(_TRAIT) for name in names if name.startswith(_TRAIT))
        denied_from = {found.end for found in occurrences if found.phrase.name == _DENIAL}
        affirmed = (found.phrase.name for found in occurrences if found.start not in denied_from)
        situations = tuple(name for name in dict.fromkeys(affirmed) if name in self._situations)
        numbers = sum(NUMBER in word.keys for word in words if not word.aside)
        counted = frozenset(compress(COUNTED, (situations, len(traits) > 1, numbers > 1)))
        asked = (found for found in occurrences if not words[found.start].aside)
        return Gist(
            tuple(words),
            Notions(*(counted.union(map(self._notion, among)) for among in (occurrences, asked))),
            traits,
            situations,
            people=len(
                {m.start for m in occurrences if m.phrase.name == NAME and not words[m.start].aside}
            ),
            foreign=sum(_FOREIGN_ASIDE if aside else 1 for aside in foreign.values()),
        )

    def _word(self, token: Token, text: str, aside: bool) -> Word | None:
        typed = text[token.start : token.end]
        spelling = self.data["respelt"].get(typed, token.word)
        if token.ordinal:
            return Word(spelling, {ORDINAL, fold(typed)}, token.number, aside)
        if token.article:
            return Word(spelling, {spelling, "1"}, 1, aside)
        if token.number is not None:
            # « 01 » and « zéro un » are faces of the die.
            padded = spelling[0] in "0z" and fold(typed) not in ("0", "zero")
            digits = f"{token.number:02}" if padded else str(token.number)
            return Word(digits, {NUMBER, digits}, token.number, aside)
        is_word = spelling[:1].isalnum() or spelling in ("%", "&")
        return Word(spelling, _keys(spelling), None, aside) if is_word else None

    def _occurrences(self, keys: list[Keys], own: Phrasebook) -> list[Occurrence]:
        """A word takes the notion that it stands for alone, for other phrases to build on."""
        occurrences = _unhidden([*self._simple.find(keys), *own.find(keys)])
        for found in occurrences:
            if found.end - found.start == 1 or found.phrase.name.startswith(_TRAIT):
                for word in keys[found.start : found.end]:
                    word.add("@" + self._notion(found))
        return _unhidden([*occurrences, *self._compound.find(keys)])

    def _notion(self, found: Occurrence) -> str:
        name = found.phrase.name
        return self._kinds.get(name[len(_TRAIT) :], SKILL) if name.startswith(_TRAIT) else name

    def _is_strange(self, word: Word, own: Phrasebook) -> bool:
        unknown = word.keys.isdisjoint(self._known) and word.keys.isdisjoint(own.keys)
        return unknown and word.number is None

    def _unglued(self, word: Word, own: Phrasebook) -> list[Word]:
        """« Laudace » is « l'Audace »."""
        if not self._is_strange(word, own):
            return [word]
        parts = unglued(Token(word.spelling, 0, 0), self._language)
        apart = self.words(" ".join(part.word for part in parts))
        if not apart or self._is_strange(apart[-1], own):
            return [word]
        return [replace(part, aside=word.aside) for part in apart]

    def _respell(self, word: Word) -> bool:
        corrected = self._speller.corrected(word.spelling)
        word.keys |= _keys(corrected or word.spelling)
        return corrected is not None


@cache
def question_words(language: str, game: str) -> QuestionWords:
    return QuestionWords(language, game)


def read(text: str, roster: Roster, game: str | None = None) -> Gist:
    return question_words(roster.language, game or roster.game).read(text, _own_names(roster))


@lru_cache(maxsize=256)
def _own_names(roster: Roster) -> Phrasebook:
    words = question_words(roster.language, roster.game)
    listed = locales.terms(roster.language, roster.game, "traits")
    names = [(NAME, name) for role in roster.cast for name in (role.name, role.player) if name]
    names += [(_TRAIT + t, t) for t in roster.traits if t.partition(":")[0] not in listed]
    return Phrasebook(words.literal(*pair) for pair in names)


def _unaccented(data: str) -> str:
    """The data is in lower case, and folding all of it would delay the first answer."""
    return _ACCENTED.sub(lambda letter: fold(letter[0]), data)


def _builds_on_notions(phrase: Phrase) -> bool:
    return any(key[0] == "@" for slot in phrase.slots for key in slot.keys)


def _keys(spelling: str) -> Keys:
    openings = (spelling[:end] + "*" for end in range(3, min(len(spelling), _LONGEST_OPENING) + 1))
    return {spelling, stem(spelling), *openings}


def _unhidden(occurrences: Iterable[Occurrence]) -> list[Occurrence]:
    """In the order said, without those that are only part of an idiom."""
    ordered = sorted(occurrences, key=lambda found: found.start)
    idioms = [found for found in ordered if found.phrase.idiom]
    return [found for found in ordered if not any(map(found.within, idioms))]
