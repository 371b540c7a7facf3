"""Cut the sounds of a transcript into other words, which are likelier at a table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from heapq import nlargest
from itertools import accumulate

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from assistant.hearing.language_model import SILENCE, LanguageModel
from assistant.hearing.word_pairs import UNKNOWN, word_pairs
from assistant.hearing.words import CHARACTER, NUMBER, Word, WordSplitter
from assistant.understanding.lexicon.sounds import sound_of
from locales import data

# Log-probabilities.
_PER_SLIP = 3.0  # For one wrong sound. Half, for sounds that are alike.
_EXPRESSION_BONUS = 1.0
_LEAST_GAIN, _LEAST_GAIN_OVER_GRAMMAR = 2.0, 6.0

_MOST_SLIPS_PER_SOUND = 0.34
_MOST_SLIPS = 2
_LONGEST_ENTRY = 14  # In sounds.
_MOST_WORDS = 4  # In one change.
_TRIED_PER_SOUND = 30
_PATHS_PER_SOUND = 5
_NUMBERS = range(101)
_ANYTHING = Word(UNKNOWN, "", "")


class Change(Struct, frozen=True):
    old: Sequence[Word]
    new: Sequence[Word]
    slips: float
    gain: float  # By the language model, less the cost of the slips.


class _Path(Struct, frozen=True):
    """The transcript up to its word `first`, then other words."""

    score: float
    first: int
    words: tuple[Word, ...]  # From the last that is kept.
    slips: float = 0


class _Entry(Struct, frozen=True):
    """A word, or an expression of the table."""

    words: tuple[Word, ...]
    sound: str
    bonus: float = 0


class _Match(Struct, frozen=True):
    entry: _Entry
    end: int
    slips: float


def changes(text: str, model: LanguageModel) -> Iterator[Change]:
    """A beam search along the sounds. A path leaves the transcript once, and joins it again."""
    words = [SILENCE, *(word for word in model.split(text) if word.sound), SILENCE]
    sounds = "".join(word.sound for word in words)
    starts = accumulate((len(word.sound) for word in words[1:-1]), initial=0)
    word_at = {start: index for index, start in enumerate(starts, 1)}
    scores = list(accumulate(map(model.step, words, words[1:]), initial=0.0))
    matches = _dictionary(model).matches(sounds)
    arriving = defaultdict[int, list[_Path]](list)
    for position in range(len(sounds) + 1):
        paths = nlargest(_PATHS_PER_SOUND, arriving.pop(position, []), key=lambda it: it.score)
        written = None
        if index := word_at.get(position):
            written = words[index]
            for path in paths:
                gain = path.score + model.step(path.words[-1], written) - scores[index]
                change = Change(words[path.first : index], path.words[1:], path.slips, gain)
                if gain >= _LEAST_GAIN and (allowed := _allowed(_trimmed(change), model)):
                    yield allowed
            # A change that is already good must not lend its gain to a poor one after it.
            most = scores[index - 1] - _LEAST_GAIN
            paths = [replace(path, score=min(path.score, most)) for path in paths]
            paths.append(_Path(scores[index - 1], index, (words[index - 1],)))
        for path in (path for path in paths if len(path.words) <= _MOST_WORDS):
            for match in matches[position]:
                first, *others = match.entry.words
                if others or path.words[-1].elided or not (written and _is_same(first, written)):
                    arriving[match.end].append(_extended(path, match, model))


def _extended(path: _Path, match: _Match, model: LanguageModel) -> _Path:
    words = (*path.words, *match.entry.words)
    gain = model.score_words(words[len(path.words) - 1 :]) + match.entry.bonus
    score = path.score + gain - _PER_SLIP * match.slips
    return _Path(score, path.first, words, path.slips + match.slips)


def _is_same(word: Word, written: Word) -> bool:
    return (word.key, word.sound) == (written.key, written.sound)


def _trimmed(change: Change) -> Change:
    old, new = change.old, change.new
    while len(old) > 1 < len(new) and _is_same(new[0], old[0]):
        old, new = old[1:], new[1:]
    while len(old) > 1 < len(new) and _is_same(new[-1], old[-1]):
        if old[-2].elided or new[-2].elided:
            break
        old, new = old[:-1], new[:-1]
    return replace(change, old=old, new=new)


def _allowed(change: Change, model: LanguageModel) -> Change | None:
    """The model has already weighed one number against another. Losing one counts as slips."""
    old, new = ({it.sound for it in own if it.key == NUMBER} for own in (change.old, change.new))
    unchanged = len(change.old) == len(change.new) and all(map(_is_same, change.new, change.old))
    if unchanged or change.old[-1].elided or change.new[-1].elided or (new and old - new):
        return None
    # « De » or « deux » is a matter of grammar, of which pairs of words know too little.
    counts_a_word = any(it.sound in new - old and model.is_a_small_word(it) for it in change.old)
    if counts_a_word and change.gain < _LEAST_GAIN_OVER_GRAMMAR:
        return None
    return replace(change, slips=change.slips + _MOST_SLIPS * len(old - new))


class _Dictionary:
    def __init__(self, model: LanguageModel) -> None:
        said = (way for it in model.expressions for way in _ways_to_say(model.split(it), model))
        own = (_entry(words, _EXPRESSION_BONUS) for words in said)
        self._entries = [it for it in (*own, *common_words(model.language)) if it.sound]
        alike = data(model.language, "sounds").get("alike", [])
        self._blur = {ord(sound): group[0] for group in alike for sound in group}
        self._blurred = [entry.sound.translate(self._blur) for entry in self._entries]
        self._alone = [model.score_words((_ANYTHING, *it.words)) + it.bonus for it in self._entries]
        self._most_slips = [
            min(_MOST_SLIPS, max(0.5, _MOST_SLIPS_PER_SOUND * len(it))) for it in self._blurred
        ]
        self._most_gross_slips = np.array(self._most_slips).astype(np.uint8)

    def matches(self, sounds: str) -> list[list[_Match]]:
        """The likeliest entries that may begin at each sound."""
        spans = [
            slice(start, end)
            for start in range(len(sounds))
            for end in range(start + 1, min(start + _LONGEST_ENTRY, len(sounds)) + 1)
        ]
        blurred = sounds.translate(self._blur)
        stretches = [blurred[span] for span in spans]
        gross = cdist(stretches, self._blurred, scorer=Levenshtein.distance, dtype=np.uint8)
        found: list[list[tuple[float, _Match]]] = [[] for _ in range(len(sounds) + 1)]
        for row, column in np.argwhere(gross <= self._most_gross_slips).tolist():
            span, entry = spans[row], self._entries[column]
            slips = (int(gross[row, column]) + Levenshtein.distance(sounds[span], entry.sound)) / 2
            if slips <= self._most_slips[column]:
                promise = self._alone[column] - _PER_SLIP * slips
                found[span.start].append((promise, _Match(entry, span.stop, slips)))
        return [
            [match for _, match in nlargest(_TRIED_PER_SOUND, own, key=lambda pair: pair[0])]
            for own in found
        ]


def _ways_to_say(words: list[Word], model: LanguageModel) -> Iterator[list[Word]]:
    """A name may keep its last consonant, as in other languages: « Thorine », « Kadère »."""
    yield words
    sounded = [
        replace(word, sound=sound_of(f"{word.text.lower()}e", model.language))
        if word.key == CHARACTER and word.text.isalpha()
        else word
        for word in words
    ]
    if sounded != words:
        yield sounded


_dictionary = lru_cache(maxsize=16)(_Dictionary)


@cache
def common_words(language: str) -> list[_Entry]:
    split = WordSplitter(language, {}).split
    spellings = (spelling for _, spelling in word_pairs(language).spellings())
    return [_entry(split(it)) for it in (*spellings, *map(str, _NUMBERS))]


def _entry(words: Sequence[Word], bonus: float = 0) -> _Entry:
    return _Entry(tuple(words), "".join(word.sound for word in words), bonus)
