"""Tells a voice from silence, dice and music, one chunk at a time."""

from collections import deque

from assistant.channels.microphone.capture import CHUNK_SAMPLES, Chunk, loudness
from assistant.sound.samples import RATE
from assistant.sound.silero import SileroVoiceActivityDetector

_VOICE_STARTS, _VOICE_GOES_ON = 0.5, 0.35
# Others may murmur on when an order ends. Far below the last second's voice, that is a pause.
_BACKGROUND = 0.1


class VoiceDetector:
    def __init__(self) -> None:
        self._silero = SileroVoiceActivityDetector()
        self._voice = False
        self._levels: deque[float] = deque(maxlen=RATE // CHUNK_SAMPLES)

    def voiced(self, chunk: Chunk) -> bool:
        likelihood = self._silero(chunk.samples)
        self._voice = likelihood > (_VOICE_GOES_ON if self._voice else _VOICE_STARTS)
        level = loudness(chunk.samples)
        self._levels.append(level if self._voice else 0)
        return self._voice and level > _BACKGROUND * max(self._levels)
