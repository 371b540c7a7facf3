"""Find where someone speaks. Given anything else, Whisper invents words."""

from faster_whisper.vad import VadOptions, get_speech_timestamps

from assistant.hearing.samples import RATE, Samples

LONGEST_PASSAGE_SECONDS = 24  # Whisper takes 30 at most, and needs silence after the words.

_DETECTION = VadOptions(
    threshold=0.4,
    min_speech_duration_ms=60,  # « Oui » is short.
    max_speech_duration_s=LONGEST_PASSAGE_SECONDS,
    min_silence_duration_ms=300,
    speech_pad_ms=400,
)


def passages(samples: Samples) -> list[Samples]:
    """The speech, cut at pauses into as few passages as Whisper can take."""
    spans: list[slice] = []
    for speech in get_speech_timestamps(samples, _DETECTION):
        start, end = speech["start"], speech["end"]
        if spans and end - spans[-1].start <= LONGEST_PASSAGE_SECONDS * RATE:
            start = spans.pop().start
        spans.append(slice(start, end))
    return [samples[span] for span in spans]
