"""Find where someone speaks. Given anything else, Whisper invents words."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from assistant.sound.samples import RATE, Samples
from assistant.sound.silero import SileroVoiceActivityDetector

_STEP_SAMPLES = SileroVoiceActivityDetector.chunk_samples()
_VOICE_STARTS, _VOICE_GOES_ON = 0.4, 0.25

# All in the detector's steps.
_SECOND = RATE / _STEP_SAMPLES
_SHORTEST_PHRASE = 0.06 * _SECOND  # « Oui » is short.
_SHORTEST_PAUSE = 0.3 * _SECOND
_MARGIN = round(0.4 * _SECOND)
# Whisper takes 30 seconds, but skips sentences in a long window, the more so after a long pause.
_LONGEST_PASSAGE = round(15 * _SECOND)
_LONGEST_GAP = 1 * _SECOND


class SpeechPassage(Struct, frozen=True):
    samples: Samples
    phrases: list[Samples]  # The same sound, cut at every pause.


def passages(samples: Samples) -> list[SpeechPassage]:
    """The speech, cut at pauses into passages that a model can take at once."""
    likelihoods = _likelihoods(samples)
    phrases = [part for phrase in _phrases(likelihoods) for part in _cut(phrase, likelihoods)]
    groups: list[list[range]] = []
    for phrase in _with_margins(phrases):
        if not groups or not _goes_with(phrase, groups[-1]):
            groups.append([])
        groups[-1].append(phrase)

    def between(first: range, last: range) -> Samples:
        return samples[first.start * _STEP_SAMPLES : last.stop * _STEP_SAMPLES]

    return [
        SpeechPassage(between(group[0], group[-1]), [between(phrase, phrase) for phrase in group])
        for group in groups
    ]


def _likelihoods(samples: Samples) -> list[float]:
    """That someone speaks, in each whole step."""
    silero = SileroVoiceActivityDetector()
    steps = samples[: len(samples) // _STEP_SAMPLES * _STEP_SAMPLES].reshape(-1, _STEP_SAMPLES)
    return [silero.process_samples(step.tolist()) for step in steps]


def _phrases(likelihoods: list[float]) -> list[range]:
    found: list[range] = []
    for step, likelihood in enumerate(likelihoods):
        if found and step - found[-1].stop < _SHORTEST_PAUSE and likelihood >= _VOICE_GOES_ON:
            found[-1] = range(found[-1].start, step + 1)
        elif likelihood >= _VOICE_STARTS:
            found.append(range(step, step + 1))
    return [phrase for phrase in found if len(phrase) >= _SHORTEST_PHRASE]


def _cut(phrase: range, likelihoods: list[float]) -> Iterator[range]:
    """Speech with no pause is cut where it is least like speech."""
    while len(phrase) > _LONGEST_PASSAGE:
        late = phrase[_LONGEST_PASSAGE // 2 : _LONGEST_PASSAGE]
        cut = min(late, key=likelihoods.__getitem__)
        yield range(phrase.start, cut)
        phrase = range(cut, phrase.stop)
    yield phrase


def _with_margins(phrases: list[range]) -> Iterator[range]:
    """Two phrases share the silence between them."""
    middles = [(before.stop + after.start) // 2 for before, after in pairwise(phrases)]
    bounds = pairwise([0, *middles, *(last.stop + _MARGIN for last in phrases[-1:])])
    for phrase, (earliest, latest) in zip(phrases, bounds, strict=True):
        yield range(max(phrase.start - _MARGIN, earliest), min(phrase.stop + _MARGIN, latest))


def _goes_with(phrase: range, earlier: list[range]) -> bool:
    gap, length = phrase.start - earlier[-1].stop, phrase.stop - earlier[0].start
    return gap <= _LONGEST_GAP and length <= _LONGEST_PASSAGE
