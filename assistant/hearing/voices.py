"""Find where someone speaks. Given anything else, Whisper invents words."""

from faster_whisper.vad import VadOptions, get_speech_timestamps

from assistant.hearing.samples import RATE, Samples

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


def passages(samples: Samples) -> list[Samples]:
    """The speech, cut at pauses into passages that Whisper hears whole."""
    spans: list[slice] = []
    for speech in get_speech_timestamps(samples, _DETECTION):
        start, end = speech["start"], speech["end"]
        if (
            spans
            and start - spans[-1].stop <= _LONGEST_GAP_SECONDS * RATE
            and end - spans[-1].start <= _LONGEST_PASSAGE_SECONDS * RATE
        ):
            start = spans.pop().start
        spans.append(slice(start, end))
    return [samples[span] for span in spans]
