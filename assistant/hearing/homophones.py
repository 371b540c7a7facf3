"""Find the words of a transcript that sound like a phrase of the table."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from msgspec import Struct
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from assistant.hearing.hints import Hints
from assistant.understanding.lexicon.number_words import wordings_of
from assistant.understanding.lexicon.sounds import sound_of
from assistant.understanding.lexicon.tokens import fold
from locales import data

_MOST_RIVALS = 5
_MOST_WORDS = 5
_MOST_SLIPS = 2
_MOST_SLIPS_PER_SOUND = 0.4
# A likeness is worth so much log-probability for each sound, less so much for each difference.
_PER_SOUND = 1.6
_PER_SLIP = 3.0  # Half for sounds that are alike.
_PER_LINK = 0.8  # A sound at either end that belongs to a neighbour: « qu'est-ce qui va ».
_LEAST_WORTH = 3.3
_MOST_WORTH = 12.0
_HOMOPHONE = 0.6  # More for each sound, when none differs.

_WORD = re.compile(r"\w+")


class Respelling(Struct, frozen=True):
    written: str
    meant: str
    worth: float

    def applied_to(self, text: str) -> str:
        """Everywhere, since Whisper repeats its own mistakes."""

        def meant(found: re.Match[str]) -> str:
            return self.meant if found.start() else self.meant[0].upper() + self.meant[1:]

        return re.sub(rf"\b{re.escape(self.written)}\b", meant, text, flags=re.IGNORECASE)


def respellings(text: str, hints: Hints) -> list[Respelling]:
    """The closest few."""
    speller = _speller(hints.language, (*hints.expressions, *hints.phrases))
    found = [*_known_slips(text, hints.language), *speller.proposals(text)]
    closest: dict[str, Respelling] = {}
    for each in sorted(found, key=lambda each: -each.worth):
        closest.setdefault(each.applied_to(text), each)
    return list(closest.values())[:_MOST_RIVALS]


def _known_slips(text: str, language: str) -> Iterator[Respelling]:
    for written, meant in data(language, "hearing")["slips"]:
        if found := re.search(written, text):
            yield Respelling(found[0], found.expand(meant), _MOST_WORTH)


class _Speller:
    def __init__(self, language: str, phrases: tuple[str, ...]) -> None:
        self._language = language
        sounds = data(language, "sounds")
        self._links: dict[str, str] = sounds.get("links", {})
        self._blur = {ord(sound): group[0] for group in sounds.get("alike", []) for sound in group}
        words = {phrase: _WORD.findall(phrase) for phrase in phrases}
        self._spellings = {_spelling(own) for own in words.values()}
        self._phrases = defaultdict[str, list[str]](list)  # By sound.
        for phrase, own in words.items():
            self._phrases[self._sound(own)].insert(0, phrase)
        self._blurred = {sound: sound.translate(self._blur) for sound in self._phrases}

    def proposals(self, text: str) -> Iterator[Respelling]:
        found = list(_WORD.finditer(text))
        words = [word[0] for word in found]
        spans = [
            slice(first, last)
            for first in range(len(words))
            for last in range(first + 1, min(first + _MOST_WORDS, len(words)) + 1)
        ]
        # Numbers, and phrases that are already there, are never given up.
        settled = [word if word.isdigit() else "" for word in words]
        for span in spans:
            if _spelling(words[span]) in self._spellings:
                settled[span] = words[span]
        for span in spans:
            if text.startswith("'", found[span][-1].end()):  # It belongs to the next word.
                continue
            written = text[found[span][0].start() : found[span][-1].end()]
            for sound, link, slips, worth in self._sounding_like(self._sound(words[span])):
                phrase = self._phrase(sound, words[span.start])
                if self._may_replace(words[span], settled[span], phrase, slips):
                    yield Respelling(written, f"{phrase} {link}".strip(), worth)

    def _phrase(self, sound: str, first_word: str) -> str:
        """« 2 dés 10 » and « dés de 10 » sound the same: the word already written decides."""
        first = self._spelt(first_word)
        return max(self._phrases[sound], key=lambda it: self._spelt(it.partition(" ")[0]) == first)

    def _may_replace(self, words: list[str], settled: list[str], phrase: str, slips: float) -> bool:
        """The settled words stay, and those that change are themselves alike."""
        wanted = _WORD.findall(phrase)
        new = self._sound([word for word in wanted if _spelling([word])[0] not in _spelling(words)])
        kept = set(_spelling(settled)) <= {"", *_spelling(wanted)}
        return kept and bool(new) and slips <= _MOST_SLIPS_PER_SOUND * len(new)

    def _sounding_like(self, sound: str) -> Iterator[tuple[str, str, float, float]]:
        """Each phrase's sound, the small word that ran into its end, its slips and its worth."""
        for start, end in product((0, 1), (len(sound), len(sound) - 1)):
            core = sound[start:end]
            for _, gross, key in extract(
                core.translate(self._blur),
                self._blurred,
                scorer=Levenshtein.distance,
                score_cutoff=_MOST_SLIPS,
            ):
                slips = (gross + Levenshtein.distance(core, key)) / 2
                worth = _worth(len(key), slips, links=len(sound) - len(core))
                if worth >= _LEAST_WORTH:
                    yield key, self._links.get(sound[end:], ""), slips, worth

    def _sound(self, words: list[str]) -> str:
        spelt = (part for word in words for part in _WORD.findall(self._spelt(word)))
        return "".join(sound_of(word, self._language) for word in spelt)

    def _spelt(self, word: str) -> str:
        wordings = wordings_of(int(word), self._language) if word.isdecimal() else []
        return wordings[0] if wordings else word.lower()


_speller = lru_cache(maxsize=64)(_Speller)


def _worth(sounds: int, slips: float, links: int) -> float:
    per_sound = _PER_SOUND if slips or links else _PER_SOUND + _HOMOPHONE
    return min(per_sound * sounds, _MOST_WORTH) - _PER_SLIP * slips - _PER_LINK * links


def _spelling(words: list[str]) -> tuple[str, ...]:
    return tuple(fold(word).removesuffix("s") for word in words)
