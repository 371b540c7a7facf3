"""What a campaign's readers share: set phrases (`templates/campaign.toml`), names and figures.

They look at tokens, since a piece may hold a number together with the verb before it.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Protocol

from msgspec import Struct

import locales
from assistant.understanding import templates
from assistant.understanding.lexicon.phrases import stem
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import EDGE, Piece, Sentence, once_per_sentence
from assistant.understanding.lexicon.tokens import tokenize
from assistant.understanding.templates import Found

_PHRASES = templates.SetPhrases("campaign")
all_said, said = _PHRASES.all_said, _PHRASES.said

_GROUPED = re.compile(r"\d{1,3}(?:[ \u00a0\u202f.,]\d{3})+(?!\d)")
_ByFirstWord = dict[str, list[tuple[tuple[str, ...], str]]]  # Wordings and ids, longest first.


class Spanning(Protocol):
    @property
    def tokens(self) -> range: ...


class SpottedName(Struct):
    key: str
    tokens: range


class StatedNumber(Struct):
    value: int
    tokens: range
    article: bool = False
    definite: bool = False  # « La clé » or « je la prends »: a particular thing, and no count.


def said_at(position: int, sentence: Sentence, *names: str) -> Found | None:
    return next((it for it in said(sentence, *names) if position in it.tokens), None)


def piece_at(position: int, sentence: Sentence) -> Piece:
    return _pieces_by_token(sentence).get(position, EDGE)


def pieces_in(sentence: Sentence, *spans: range) -> list[Piece]:
    pieces = (piece_at(position, sentence) for span in spans for position in span)
    return [piece for piece in dict.fromkeys(pieces) if piece is not EDGE]


def pieces_under(sentence: Sentence, *things: Spanning | None) -> list[Piece]:
    return pieces_in(sentence, *(thing.tokens for thing in things if thing))


def typed(span: range, sentence: Sentence) -> str:
    return sentence.text[sentence.tokens[span[0]].start : sentence.tokens[span[-1]].end]


def in_one_clause(first: int, last: int, sentence: Sentence) -> bool:
    between = range(min(first, last), max(first, last))
    return all(Sense.PAUSE not in piece for piece in pieces_in(sentence, between))


def game_names(section: str, sentence: Sentence) -> list[SpottedName]:
    """The ids of a section of the game's vocabulary that are named."""
    roster = sentence.context.roster
    return _spotted(_game_wordings(roster.language, roster.game, section), sentence)


def own_names(names: Iterable[str], sentence: Sentence) -> list[SpottedName]:
    """Those of the table's own names that are said."""
    language = sentence.lexicon.language
    return _spotted(_by_first_word({stems(name, language): name for name in names}), sentence)


@lru_cache(maxsize=4096)
def stems(name: str, language: str) -> tuple[str, ...]:
    return tuple(stem(token.word) for token in tokenize(name, language))


@once_per_sentence
def figures(sentence: Sentence) -> list[StatedNumber]:
    """Its numbers, each whole: « 45 000 », « 5k ». Not those of a name or of dice."""
    found: list[StatedNumber] = []
    for position, token in enumerate(sentence.tokens):
        taken = found and position in found[-1].tokens
        if taken or piece_at(position, sentence).among(Sense.CHARACTER | Sense.DIE):
            continue
        if grouped := _GROUPED.match(sentence.text, token.start):
            length = sum(it.start < grouped.end() for it in sentence.tokens[position:])
            value = int(re.sub(r"\D", "", grouped[0])[:12])
            found.append(StatedNumber(value, range(position, position + length)))
        elif token.number is not None and not token.ordinal:
            thousands = said_at(position + 1, sentence, "thousands") is not None
            value = token.number * 1000 if thousands else token.number
            found.append(
                StatedNumber(value, range(position, position + 1 + thousands), token.article)
            )
    return found


def overlap(first: range, second: range) -> bool:
    return first.start < second.stop and second.start < first.stop


@once_per_sentence
def _pieces_by_token(sentence: Sentence) -> dict[int, Piece]:
    return {position: piece for piece in sentence.pieces for position in piece.tokens}


@cache
def _game_wordings(language: str, game: str, section: str) -> _ByFirstWord:
    listed = locales.terms(language, game, section).items()
    return _by_first_word({stems(it, language): key for key, wordings in listed for it in wordings})


def _by_first_word(keys: Mapping[tuple[str, ...], str]) -> _ByFirstWord:
    found: _ByFirstWord = {}
    for wording in sorted(filter(None, keys), key=len, reverse=True):
        found.setdefault(wording[0], []).append((wording, keys[wording]))
    return found


def _spotted(wordings: _ByFirstWord, sentence: Sentence) -> list[SpottedName]:
    """The longest wording wins."""
    words, found = _stems_of(sentence), list[SpottedName]()
    for start, word in enumerate(words):
        for wording, key in wordings.get(word, ()):
            end = start + len(wording)
            is_free = not found or start >= found[-1].tokens.stop
            if is_free and words[start:end] == wording and pieces_in(sentence, range(start, end)):
                found.append(SpottedName(key, range(start, end)))
    return found


@once_per_sentence
def _stems_of(sentence: Sentence) -> tuple[str, ...]:
    return tuple(stem(token.word) for token in sentence.tokens)
