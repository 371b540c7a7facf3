"""Tells a voice from silence, dice and music, one chunk at a time."""

from collections import deque

import numpy as np
from faster_whisper.vad import get_vad_model

from assistant.channels.microphone.capture import CHUNK_SAMPLES, Chunk, loudness
from assistant.sound.samples import RATE, from_pcm

_VOICE_STARTS, _VOICE_GOES_ON = 0.5, 0.35
# Others may murmur on when an order ends. Far below the last second's voice, that is a pause.
_BACKGROUND = 0.1
_CONTEXT_SAMPLES = 64


class VoiceDetector:
    """Silero's model, which faster-whisper ships, with its state kept between chunks."""

    def __init__(self) -> None:
        self._session = get_vad_model().session
        self._h = self._c = np.zeros((1, 1, 128), np.float32)
        self._window = np.zeros(_CONTEXT_SAMPLES + CHUNK_SAMPLES, np.float32)
        self._voice = False
        self._levels: deque[float] = deque(maxlen=RATE // CHUNK_SAMPLES)

    def voiced(self, chunk: Chunk) -> bool:
        self._window = np.concatenate([self._window[-_CONTEXT_SAMPLES:], from_pcm(chunk.samples)])
        likelihood, self._h, self._c = self._session.run(
            None, {"input": self._window[np.newaxis], "h": self._h, "c": self._c}
        )
        self._voice = likelihood.item() > (_VOICE_GOES_ON if self._voice else _VOICE_STARTS)
        level = loudness(chunk.samples)
        self._levels.append(level if self._voice and not chunk.echo else 0)
        return self._voice and level > _BACKGROUND * max(self._levels)
