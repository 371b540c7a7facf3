"""From chunks of sound to finished phrases, through SpeechRecognition.

The project is specified to listen through that library, so its `listen` drives the microphone,
waits for speech and supplies the lead-in. It does not decide what is speech, or when it is over:
it goes by energy, which music fools, and would leave the pause unused for transcribing.
"""

import math
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace
from speech_recognition import AudioSource, Recognizer

from assistant.channels.microphone.capture import CHUNK_SAMPLES, Chunk
from assistant.channels.microphone.endpointing import LEAD_IN, Endpointer
from assistant.channels.microphone.voice_detector import VoiceDetector
from assistant.sound.samples import RATE
from assistant.transcripts import Heard

# `listen` holds all that it has streamed, so it is started afresh every half minute.
_CHUNKS_PER_LISTEN = 1000


class _GatedSource(AudioSource):  # type: ignore[misc]
    """Sets the recogniser's threshold for each chunk, since energy alone takes music for speech."""

    SAMPLE_RATE, SAMPLE_WIDTH, CHUNK = RATE, 2, CHUNK_SAMPLES

    def __init__(
        self, chunks: Iterator[Chunk], recognizer: Recognizer, endpointer: Endpointer
    ) -> None:
        self.stream = self
        self.latest = Chunk(b"")
        self.voiced = False
        self._chunks = chunks
        self._recognizer = recognizer
        self._endpointer = endpointer
        self._detector = VoiceDetector()

    def read(self, _: int) -> bytes:
        self.latest = next(self._chunks, Chunk(b""))
        self.voiced = bool(self.latest.samples) and self._detector.voiced(self.latest)
        self._recognizer.energy_threshold = -1 if self.voiced or self._endpointer.open else math.inf
        return self.latest.samples


def phrases(chunks: Iterator[Chunk], endpointer: Endpointer) -> Iterator[Heard]:
    recognizer = Recognizer()
    recognizer.dynamic_energy_threshold = False
    recognizer.phrase_threshold = 0  # The default drops « oui » and « dix ».
    recognizer.pause_threshold = recognizer.non_speaking_duration = LEAD_IN
    source = _GatedSource(chunks, recognizer, endpointer)
    while True:
        for audio in islice(recognizer.listen(source, stream=True), _CHUNKS_PER_LISTEN):
            if not source.latest.samples:
                return
            chunk = replace(source.latest, samples=audio.frame_data)
            if heard := endpointer.feed(chunk, source.voiced):
                yield heard
