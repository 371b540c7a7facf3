"""The game's and the table's names in a sentence, found by their stems."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from msgspec import Struct

import locales
from assistant.understanding.lexicon.phrases import stem
from assistant.understanding.lexicon.sentence import Piece, Sentence, once_per_sentence
from assistant.understanding.lexicon.tokens import tokenize
from assistant.understanding.readers.common.spans import pieces_in, pieces_under

_ByFirstWord = dict[str, list[tuple[tuple[str, ...], str]]]  # Wordings and ids, longest first.


class SpottedName(Struct):
    key: str
    tokens: range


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


def first_named(section: str, sentence: Sentence) -> tuple[str | None, list[Piece]]:
    """The first id of a section of the game's vocabulary that is named, and its pieces."""
    name = next(iter(game_names(section, sentence)), None)
    return name.key if name else None, pieces_under(sentence, name)
