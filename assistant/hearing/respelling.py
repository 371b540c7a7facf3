"""Rival transcripts, in which words give way to a phrase of the table that sounds like them.

Whisper writes what is common: « en Fosec », « le plus dit », « un descend ». It knows the sound
better than we do, so these are only proposals, which it then scores.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from assistant.hearing.readings import Hints
from assistant.understanding.sounds import sound_of
from assistant.understanding.tokens import fold

_MOST_RIVALS = 5
_MOST_WORDS = 5
_FEWEST_SOUNDS = 3
_MOST_SLIPS = 2
# A likeness is worth so much log-probability for each sound, less so much for each difference.
_PER_SOUND = 1.0
_PER_SLIP = 2.5
_PER_LINK = 0.7  # A sound at either end that belongs to a neighbour: « qu'est-ce qui va ».
_LEAST_WORTH = 2.0
_MOST_WORTH = 6.0

_WORD = re.compile(r"\w+")


class Respelling(Struct, frozen=True):
    text: str
    worth: float


def respellings(text: str, hints: Hints) -> list[Respelling]:
    """The closest few, each with one change."""
    found: dict[str, float] = {}
    for start, end, phrase, worth in _likenesses(text, hints):
        rival = text[:start] + phrase + text[end:]
        found[rival] = max(worth, found.get(rival, 0))
    closest = sorted(found, key=found.__getitem__, reverse=True)[:_MOST_RIVALS]
    return [Respelling(rival, min(found[rival], _MOST_WORTH)) for rival in closest]


def _likenesses(text: str, hints: Hints) -> Iterator[tuple[int, int, str, float]]:
    by_sound, spellings = _index(hints)
    words = list(_WORD.finditer(text))
    plain = [fold(word[0]) for word in words]
    spans = [
        range(first, last + 1)
        for first in range(len(words))
        for last in range(first, min(first + _MOST_WORDS, len(words)))
    ]
    settled = {
        n for span in spans if _spelling(plain[span.start : span.stop]) in spellings for n in span
    }
    for span in spans:
        if any(n in settled or not plain[n].isalpha() for n in span):
            continue
        sound = "".join(sound_of(plain[n], hints.language) for n in span)
        for phrase, worth in _sounding_like(sound, by_sound):
            yield words[span[0]].start(), words[span[-1]].end(), phrase, worth


def _sounding_like(sound: str, by_sound: dict[str, str]) -> Iterator[tuple[str, float]]:
    for core, links in ((sound, 0), (sound[1:], 1), (sound[:-1], 1), (sound[1:-1], 2)):
        alike = extract(
            core, by_sound.keys(), scorer=Levenshtein.distance, score_cutoff=_MOST_SLIPS
        )
        for key, slips, _ in alike:
            worth = _PER_SOUND * len(key) - _PER_SLIP * slips - _PER_LINK * links
            if worth >= _LEAST_WORTH:
                yield by_sound[key], worth


@lru_cache(maxsize=64)
def _index(hints: Hints) -> tuple[dict[str, str], set[str]]:
    """The phrases by their sound, and their spellings."""
    by_sound, spellings = {}, set()
    for phrase in hints.phrases:
        words = _WORD.findall(fold(phrase))
        spellings.add(_spelling(words))
        sound = "".join(sound_of(word, hints.language) for word in words)
        if len(sound) >= _FEWEST_SOUNDS and all(map(str.isalpha, words)):
            by_sound[sound] = phrase
    return by_sound, spellings


def _spelling(words: list[str]) -> str:
    return " ".join(word.removesuffix("s") for word in words)
