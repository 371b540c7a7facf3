"""How much a text is like what people say at a table."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from assistant.hearing.hints import Hints
from assistant.hearing.word_pairs import EDGE, UNKNOWN, word_pairs
from assistant.hearing.words import CHARACTER, NUMBER, TRAIT, WEAPON, Word, WordSplitter

SILENCE = Word(EDGE, "", "")

# Log-probabilities.
_PER_SOUND = 1.2  # What a sound costs in any text. It is given back, or short texts would win.
_PER_UNKNOWN_SOUND = 0.7
AMONG_ITS_KIND = {CHARACTER: -2.5, TRAIT: -3.0, WEAPON: -1.0}
_SMALL_WORD = -5.5
_ANY_NUMBER = 1.0  # Whatever its length, so that only the sound tells numbers apart.


class LanguageModel:
    def __init__(self, hints: Hints) -> None:
        self.language = hints.language
        self.expressions = dict.fromkeys((*hints.characters, *hints.phrases, *hints.expressions))
        self.split = splitter_for(hints).split
        self._pairs = word_pairs(hints.language)

    def score(self, text: str) -> float:
        """A log-probability, against that of as many sounds at random."""
        return self.score_words([SILENCE, *self.split(text), SILENCE])

    def score_words(self, words: Sequence[Word]) -> float:
        """The first is only what the others follow."""
        return sum(self.step(before, word) for before, word in pairwise(words))

    def is_a_small_word(self, word: Word) -> bool:
        return self._pairs.chance(UNKNOWN, word.key) > _SMALL_WORD

    def step(self, before: Word, word: Word) -> float:
        if word.key not in self._pairs:
            return self._pairs.chance(before.key, UNKNOWN) + _PER_UNKNOWN_SOUND * len(word.sound)
        chance = self._pairs.chance(before.key, word.key)
        if word.key == NUMBER:
            return chance + _ANY_NUMBER
        return chance + AMONG_ITS_KIND.get(word.key, 0) + _PER_SOUND * len(word.sound)


def splitter_for(hints: Hints) -> WordSplitter:
    return WordSplitter(hints.language, names_by_kind(hints))


def names_by_kind(hints: Hints) -> dict[str, tuple[str, ...]]:
    return {WEAPON: hints.weapons, TRAIT: hints.traits, CHARACTER: hints.characters}


def language_model(hints: Hints) -> LanguageModel:
    return _language_model(hints.of_the_table())


_language_model = lru_cache(maxsize=16)(LanguageModel)
