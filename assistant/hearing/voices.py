"""Find where someone speaks. Given anything else, Whisper invents words."""

from faster_whisper.vad import VadOptions, get_speech_timestamps
from msgspec import Struct

from assistant.sound.samples import RATE, Samples

# Whisper takes 30 seconds, but skips sentences in a long window, the more so after a long pause.
_LONGEST_PASSAGE_SECONDS = 15
_LONGEST_GAP_SECONDS = 1

_DETECTION = VadOptions(
    threshold=0.4,
    min_speech_duration_ms=60,  # « Oui » is short.
    max_speech_duration_s=_LONGEST_PASSAGE_SECONDS,
    min_silence_duration_ms=300,
    speech_pad_ms=400,
)


class Passage(Struct, frozen=True):
    samples: Samples
    phrases: list[Samples]  # The same sound, cut at every pause.


def passages(samples: Samples) -> list[Passage]:
    """The speech, cut at pauses into passages that Whisper can take at once."""
    groups: list[list[slice]] = []
    for speech in get_speech_timestamps(samples, _DETECTION):
        span = slice(speech["start"], speech["end"])
        if not groups or not _goes_with(span, groups[-1]):
            groups.append([])
        groups[-1].append(span)
    return [
        Passage(samples[spans[0].start : spans[-1].stop], [samples[span] for span in spans])
        for spans in groups
    ]


def _goes_with(span: slice, earlier: list[slice]) -> bool:
    gap, length = span.start - earlier[-1].stop, span.stop - earlier[0].start
    return bool(gap <= _LONGEST_GAP_SECONDS * RATE and length <= _LONGEST_PASSAGE_SECONDS * RATE)
