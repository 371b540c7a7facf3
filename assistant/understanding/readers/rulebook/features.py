"""From the words of a question to the notions that they stand for."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cache

from msgspec import Struct

from assistant.understanding.context import Context
from assistant.understanding.lexicon.phrases import Edge
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.lexicon.spotting import spot
from assistant.understanding.lexicon.tokens import Token, fold
from assistant.understanding.readers.rulebook.wordings import (
    ANY,
    COUNT,
    NUMBER,
    ORDINAL,
    Occurrence,
    Wordings,
    key_of,
    listed,
    plain_words,
    section,
    slot_of,
)
from rules.games import GAMES

LONGEST_QUESTION = 600  # Characters. Of a longer message, the question is at the end.
NAME, SKILL, APTITUDE = "name", "named_skill", "named_aptitude"
COUNTED = ("situation", "two_traits", "two_numbers")  # Notions that no wording gives.
_DENIAL = "denial"  # Of the situation that follows: « sans être surpris ».
_SAYING = "saying"  # Its words mean nothing to the rules: « du coup ».

_NOTION_SLOT = re.compile(r"\{(?!n\}|nth\}|count\})")
# Quotes would part « un » from its noun, and the tokeniser reads « 2h30 » as one figure.
_QUOTES = re.compile(r'[«»“”"]')
_CLOCK = re.compile(r"(?<=\d)h(?=\d|\b)", re.IGNORECASE)


class QuestionWord(Struct):
    spelling: str
    key: str
    slots: tuple[str, ...]  # What it can fill as a number.
    token: int
    number: int | None = None
    aside: bool = False  # In a remark beside the question.
    plain: bool = False

    @property
    def is_number(self) -> bool:
        return NUMBER in self.slots


class QuestionFeatures(Struct, frozen=True):
    """A question, as far as it can be read without knowing which rule it is about."""

    language: str
    words: tuple[QuestionWord, ...]
    edges: list[list[Edge]]  # What can be read from each word on, notions included.
    found: tuple[Occurrence, ...]
    notions: frozenset[str]
    traits: tuple[str, ...]
    situations: tuple[str, ...]
    games: tuple[str, ...]

    @property
    def asked(self) -> frozenset[str]:
        """Its notions, without those of the remarks around the question."""
        return frozenset(it.name for it in self.found if not self.words[it.start].aside)

    @property
    def people(self) -> int:
        return sum(it.name == NAME and not self.words[it.start].aside for it in self.found)

    def has(self, at: int, notion: str) -> bool:
        return any(it.name == notion and it.start <= at < it.end for it in self.found)


def holds(condition: str, notions: Set[str]) -> bool:
    """Every term must hold, where `a|b` is either and `!a` is absent."""
    terms = condition.split()
    return all(
        notions.isdisjoint(term.lstrip("!").split("|")) == (term[0] == "!") for term in terms
    )


def read(text: str, context: Context, slips: Mapping[str, str] | None = None) -> QuestionFeatures:
    """`slips` are misspelt stems, each with the one that was meant."""
    language = context.roster.language
    sentence = spot(_CLOCK.sub(" h ", _QUOTES.sub(" ", text[-LONGEST_QUESTION:])), context)
    words = list(_words(sentence))
    for word in words:
        word.key = (slips or {}).get(word.key, word.key)
    edges = [
        [(slot, at + 1) for slot in (slot_of(word.key), ANY, *word.slots)]
        for at, word in enumerate(words)
    ] + [[]]
    named, traits = _named(sentence, words)
    simple, compound = _notions(language)
    found = _unhidden([*named, *simple.find(edges)], language)
    _add_edges(edges, found)
    built = [it for it in set(compound.find(edges)) if it not in found]
    _add_edges(edges, built)
    found = sorted({*found, *built}, key=lambda it: (it.start, it.end, it.name))

    known = GAMES[context.roster.game].terms.situations.keys() | section(language, "situations")
    denied_from = {it.end for it in found if it.name == _DENIAL}
    affirmed = (it.name for it in found if it.name in known and it.start not in denied_from)
    situations = tuple(dict.fromkeys(affirmed))
    numbers = sum(word.is_number for word in words if not word.aside)
    counts = zip(COUNTED, (situations, len(traits) > 1, numbers > 1), strict=True)
    notions = frozenset(it.name for it in found) | {name for name, is_so in counts if is_so}
    games = tuple(piece.value(Sense.GAME) for piece in sentence.pieces if Sense.GAME in piece)
    return QuestionFeatures(
        language, tuple(words), edges, tuple(found), notions, traits, situations, games
    )


def _words(sentence: Sentence) -> Iterator[QuestionWord]:
    tokens, language = sentence.tokens, sentence.lexicon.language
    in_a_die = {at + step for at in _dice(tokens) for step in (-1, 1) if _touch(tokens, at, step)}
    for at, token in enumerate(tokens):
        typed = sentence.text[token.start : token.end]
        spelling = section(language, "respelt").get(typed, token.word)
        closing = next((later.word for later in tokens[at:] if later.word in ".!?"), "")
        aside = "?" in sentence.text and closing != "?"
        if at in in_a_die:
            continue
        if token.word == "d" and at + 1 in in_a_die:  # A die is a name: « 2d10 » is « d10 ».
            die = f"d{tokens[at + 1].number}"
            yield QuestionWord(die, die, (), at, aside=aside)
        elif token.number is not None:
            yield _number(token, fold(typed), at, aside)
        elif spelling[:1].isalnum() or spelling in ("%", "&"):
            plain = spelling in plain_words(language)
            yield QuestionWord(
                spelling, key_of(spelling, language), (), at, aside=aside, plain=plain
            )


def _dice(tokens: Sequence[Token]) -> list[int]:
    return [at for at, token in enumerate(tokens) if token.word == "d" and _touch(tokens, at, 1)]


def _touch(tokens: Sequence[Token], at: int, step: int) -> bool:
    """Whether digits are written right against a token, on that side."""
    if not 0 <= at + step < len(tokens) or not tokens[at + step].word.isdecimal():
        return False
    first, second = sorted((at, at + step))
    return tokens[first].end == tokens[second].start


def _number(token: Token, typed: str, at: int, aside: bool) -> QuestionWord:
    if token.ordinal:
        return QuestionWord(typed, typed, (ORDINAL,), at, token.number, aside, plain=True)
    if token.article:
        return QuestionWord(token.word, token.word, (COUNT, slot_of("1")), at, 1, aside, plain=True)
    padded = token.word[0] in "0z" and typed not in ("0", "zero")  # « 01 » is a face of the die.
    digits = f"{token.number:02}" if padded else str(token.number)
    return QuestionWord(digits, digits, (NUMBER, COUNT), at, token.number, aside, plain=True)


def _named(
    sentence: Sentence, words: list[QuestionWord]
) -> tuple[list[Occurrence], tuple[str, ...]]:
    """The characters, traits and situations that the lexicon knows; and the traits' ids."""
    terms, worded = sentence.game, section(sentence.lexicon.language, "situations")
    found: list[Occurrence] = []
    traits: list[str] = []
    for piece in sentence.pieces:
        inside = [at for at, word in enumerate(words) if word.token in piece.tokens]
        trait = next((piece.value(it) for it in (Sense.TRAIT, Sense.VERB) if it in piece), "")
        situation = piece.value(Sense.SITUATION) if Sense.SITUATION in piece else ""
        if not inside or (piece.guessed and not trait):
            continue
        if Sense.CHARACTER in piece:
            names = [NAME]
        elif trait and not piece.guessed and trait not in terms.stats:
            names = [APTITUDE if trait in terms.aptitudes else SKILL, f"trait:{trait}"]
            traits.append(trait)
        elif situation in terms.situations and situation not in worded:
            names = [] if terms.situations[situation].counted else [situation]
        else:
            continue
        found += (Occurrence(name, inside[0], inside[-1] + 1) for name in names)
    return found, tuple(dict.fromkeys(traits))


def _unhidden(found: list[Occurrence], language: str) -> list[Occurrence]:
    """« Très difficile » is not also « difficile », nor « du coup » a blow."""
    situations = section(language, "situations")
    sayings = [it for it in found if it.name == _SAYING]
    named = [it for it in found if it.name in situations]
    return [
        it
        for it in found
        if not any(map(it.within, sayings + named if it.name in situations else sayings))
    ]


def _add_edges(edges: list[list[Edge]], found: list[Occurrence]) -> None:
    for it in found:
        if (edge := (f"{{{it.name}}}", it.end)) not in edges[it.start]:
            edges[it.start].append(edge)


@cache
def _notions(language: str) -> tuple[Wordings, Wordings]:
    """Those made of words, then those that build on other notions."""
    sections = (section(language, name) for name in ("notions", "situations", "synonyms"))
    wordings = [each for named in sections for each in listed(named)]
    simple = (each for each in wordings if not _NOTION_SLOT.search(each[1]))
    compound = (each for each in wordings if _NOTION_SLOT.search(each[1]))
    return Wordings(language, simple), Wordings(language, compound)
