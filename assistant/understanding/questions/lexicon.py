"""From the words of a question to the notions that they stand for."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import compress

from msgspec import Struct

import locales
from assistant.understanding.context import Roster
from assistant.understanding.questions.clues import clues_of
from assistant.understanding.questions.phrases import (
    NUMBER,
    ORDINAL,
    Keys,
    Mention,
    Phrase,
    Phrasebook,
)
from assistant.understanding.tokens import fold, tokenize

LONGEST_QUESTION = 600  # Characters. Of a longer message, the question is at the end.
NAME, SKILL = "name", "named_skill"
COUNTED = ("situation", "two_traits", "two_numbers")  # Notions that no phrase gives.
_TRAIT = "trait:"
_SHORTEST_MISSPELT = 6
_LONGEST_STEM = 14
_DIE = re.compile(r"(?<![^\W\d])\d*d(\d+)\b", re.IGNORECASE)
_CLOCK = re.compile(r"(?<=\d)h(?=\d|\b)", re.IGNORECASE)


class Word(Struct):
    spelling: str
    keys: Keys
    number: int | None = None


class Reading(Struct, frozen=True):
    """A question, as far as it can be read without knowing which rule it is about."""

    words: tuple[Word, ...]
    notions: frozenset[str]
    traits: tuple[str, ...]
    situations: tuple[str, ...]
    people: int  # Characters named.
    foreign: int  # Words that mean nothing to the rules.


def phrases(section: Mapping[str, str], *, idiom: bool = False) -> list[Phrase]:
    return [
        Phrase.parse(name, notation.strip(), idiom=idiom)
        for name, listed in section.items()
        for notation in fold(listed).split(",")
    ]


class Lexicon:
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
        plain = frozenset(fold(self.data["plain"]).split())
        self.trivial = plain | frozenset(fold(self.data["asking"]).split())
        self._known = self._simple.keys | self._compound.keys | self.trivial

    def literal(self, name: str, wording: str) -> Phrase:
        spellings = (word.spelling for word in self.words(wording))
        return Phrase.parse(name, " ".join(spellings) or name, idiom=True)

    def words(self, text: str) -> list[Word]:
        # Dice are names here, not numbers: « d100 » is kept as one word.
        text = _CLOCK.sub(" h ", _DIE.sub(r"@d\1", text))
        words = []
        for token in tokenize(text, self._language):
            typed = text[token.start : token.end]
            spelling = self.data["respelt"].get(typed, token.word.lstrip("@").lower())
            if token.ordinal:
                words.append(Word(spelling, {ORDINAL, fold(typed)}, token.number))
            elif token.article:
                words.append(Word(spelling, {spelling, "1"}, 1))
            elif token.number is not None:
                # « 01 » and « zéro un » are faces of the die.
                padded = spelling[0] in "0z" and fold(typed) not in ("0", "zero")
                digits = f"{token.number:02}" if padded else str(token.number)
                words.append(Word(digits, {NUMBER, digits}, token.number))
            elif spelling[0].isalnum() or spelling in "%&":
                words.append(Word(spelling, _keys(spelling)))
        return words

    def read(self, text: str, own: Phrasebook) -> Reading:
        """`own` holds the table's own names."""
        words = self.words(text[-LONGEST_QUESTION:])
        strange = [word for word in words if self._is_strange(word, own)]
        foreign = {word.spelling for word in strange if not self._respell(word)}
        keys = [word.keys for word in words]
        mentions = _unhidden([*self._simple.find(keys), *own.find(keys)])
        for mention in mentions:
            if mention.end - mention.start == 1 or mention.phrase.name.startswith(_TRAIT):
                for word in keys[mention.start : mention.end]:
                    word.add("@" + self._notion(mention))
        mentions = _unhidden([*mentions, *self._compound.find(keys)])
        names = list(dict.fromkeys(mention.phrase.name for mention in mentions))
        traits = tuple(name.removeprefix(_TRAIT) for name in names if name.startswith(_TRAIT))
        situations = tuple(name for name in names if name in self._situations)
        counted = (situations, len(traits) > 1, sum(NUMBER in word for word in keys) > 1)
        notions = {*map(self._notion, mentions), *compress(COUNTED, counted)}
        people = len({mention.start for mention in mentions if mention.phrase.name == NAME})
        return Reading(tuple(words), frozenset(notions), traits, situations, people, len(foreign))

    def _notion(self, mention: Mention) -> str:
        name = mention.phrase.name
        return self._kinds.get(name[len(_TRAIT) :], SKILL) if name.startswith(_TRAIT) else name

    def _is_strange(self, word: Word, own: Phrasebook) -> bool:
        unknown = word.keys.isdisjoint(self._known) and word.keys.isdisjoint(own.keys)
        return unknown and word.number is None

    def _respell(self, word: Word) -> bool:
        """Take a long word that is one slip away from a known one for that one."""
        if len(word.spelling) < _SHORTEST_MISSPELT:
            return False
        for slip in _slips(word.spelling):
            keys = {key for key in _keys(slip) if len(key.rstrip("*")) >= _SHORTEST_MISSPELT}
            if not keys.isdisjoint(self._known):
                word.keys |= _keys(slip)
                return True
        return False


@cache
def lexicon(language: str, game: str) -> Lexicon:
    return Lexicon(language, game)


def read(text: str, roster: Roster, game: str | None = None) -> Reading:
    return lexicon(roster.language, game or roster.game).read(text, _own_names(roster))


@lru_cache(maxsize=256)
def _own_names(roster: Roster) -> Phrasebook:
    words = lexicon(roster.language, roster.game)
    listed = locales.terms(roster.language, roster.game, "traits")
    names = [(NAME, name) for role in roster.cast for name in (role.name, role.player) if name]
    names += [(_TRAIT + t, t) for t in roster.traits if t.partition(":")[0] not in listed]
    return Phrasebook(words.literal(*pair) for pair in names)


def _builds_on_notions(phrase: Phrase) -> bool:
    return any(key[0] == "@" for slot in phrase.slots for key in slot.keys)


def _keys(spelling: str) -> Keys:
    stems = (spelling[:length] + "*" for length in range(3, min(len(spelling), _LONGEST_STEM) + 1))
    singular = spelling[:-1] if len(spelling) > 3 and spelling[-1] in "sx" else spelling
    return {spelling, singular, *stems}


def _slips(spelling: str) -> Iterator[str]:
    """Two letters swapped, or a letter doubled or left single: slips that seldom make a word."""
    for at in range(1, len(spelling) - 1):
        head, letter, after, tail = (
            spelling[:at],
            spelling[at],
            spelling[at + 1],
            spelling[at + 2 :],
        )
        yield head + (letter if letter == after else after + letter) + tail
        yield head + letter * 2 + after + tail


def _unhidden(mentions: Iterable[Mention]) -> list[Mention]:
    """In the order said, without those that are only part of an idiom."""
    ordered = sorted(mentions, key=lambda mention: mention.start)
    idioms = [mention for mention in ordered if mention.phrase.idiom]
    return [mention for mention in ordered if not any(map(mention.within, idioms))]
