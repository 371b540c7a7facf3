"""Sound as the models take it: mono at 16 kHz, as 16-bit PCM or as samples from -1 to 1."""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 16_000
_FULL_SCALE = np.float32(2**15)


def from_pcm(pcm: bytes) -> Samples:
    return np.frombuffer(pcm, np.int16, count=len(pcm) // 2).astype(np.float32) / _FULL_SCALE


def to_pcm(samples: Samples) -> bytes:
    return (samples * _FULL_SCALE).astype(np.int16).tobytes()
