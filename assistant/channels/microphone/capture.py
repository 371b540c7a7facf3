"""A microphone as a stream of short chunks, which wait in memory until they are read."""

import queue
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import numpy as np
from msgspec import Struct

from assistant.sound.devices import Device, portaudio
from assistant.sound.errors import VoiceError
from assistant.sound.frames import Resampler, frame_of
from assistant.sound.samples import RATE, from_pcm

CHUNK_SAMPLES = 512  # What the voice detector takes at a time.
_STALL_SECONDS = 3


class Chunk(Struct, frozen=True):
    samples: bytes  # 16-bit mono.
    lag: float = 0  # The seconds that it waited to be read.
    echo: bool = False  # Souffleur was speaking.


def loudness(samples: bytes) -> float:
    """The root mean square, from 0 to 1."""
    return float(np.sqrt(np.mean(np.square(from_pcm(samples)))))


class Microphone:
    def __init__(self, device: Device, speaking: Callable[[], bool] = lambda: False) -> None:
        self.device = device
        self.level = 0.0
        self._speaking = speaking
        self._blocks: queue.SimpleQueue[tuple[bytes, float, bool]] = queue.SimpleQueue()

    @contextmanager
    def open(self) -> Iterator[Iterator[Chunk]]:
        """The chunks never end: a device that stops raises `VoiceError`."""
        sound = portaudio()
        try:
            stream = sound.RawInputStream(
                self.device.rate,
                blocksize=self.device.rate * CHUNK_SAMPLES // RATE,
                device=self.device.number,
                channels=1,
                dtype="int16",
                callback=self._receive,
            )
            with closing(stream):
                stream.start()
                yield self._chunks()
        except (sound.PortAudioError, queue.Empty) as error:
            raise VoiceError("device.microphone_lost", name=self.device.name) from error

    def _receive(self, block: memoryview, *_: object) -> None:
        samples = bytes(block)
        self.level = loudness(samples)
        self._blocks.put((samples, time.monotonic(), self._speaking()))

    def _chunks(self) -> Iterator[Chunk]:
        resampler = Resampler(RATE, CHUNK_SAMPLES)
        while True:
            block, moment, echo = self._blocks.get(timeout=_STALL_SECONDS)
            for samples in resampler.blocks(frame_of(block, self.device.rate)):
                yield Chunk(samples, time.monotonic() - moment, echo)
