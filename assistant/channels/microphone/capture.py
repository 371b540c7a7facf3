"""A microphone as a stream of short chunks, which wait in memory until they are read."""

import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
from msgspec import Struct

from assistant.channels.microphone.speech_queue import Playback
from assistant.sound import devices
from assistant.sound.devices import Device
from assistant.sound.errors import DeviceError
from assistant.sound.frames import Resampler, frame_of
from assistant.sound.samples import RATE, from_pcm

CHUNK_SAMPLES = 512  # What the voice detector takes at a time.
_STALL_SECONDS = 3


class Chunk(Struct, frozen=True):
    samples: bytes  # 16-bit mono.
    lag: float = 0  # The seconds that it waited to be read.
    playback: Playback | None = None  # What Souffleur was saying.


def loudness(samples: bytes) -> float:
    """The root mean square, from 0 to 1."""
    return float(np.sqrt(np.mean(np.square(from_pcm(samples)))))


class Microphone:
    def __init__(
        self, device: Device, playback: Callable[[], Playback | None] = lambda: None
    ) -> None:
        self.device = device
        self.level = 0.0
        self._playback = playback
        self._blocks = queue.SimpleQueue[tuple[bytes, float, Playback | None]]()
        self._stream: Any = None
        self._switching = threading.Lock()

    @contextmanager
    def open(self) -> Iterator[Iterator[Chunk]]:
        """The chunks never end: a device that stops raises `DeviceError`."""
        try:
            self._start(self.device)
            yield self._chunks()
        except (devices.portaudio().PortAudioError, queue.Empty) as error:
            raise DeviceError("device.microphone_lost", name=self.device.name) from error
        finally:
            with self._switching:
                self._stop()

    def rescan(self) -> None:
        """List the devices afresh, which PortAudio does only with no stream open.

        Once closed, it leaves PortAudio alone: another microphone may be opening.
        """
        with self._switching:
            if self._stop():
                devices.rescan()
                with suppress(DeviceError, devices.portaudio().PortAudioError):  # The chunks stall.
                    self._start(devices.choose("input", self.device.name))

    def _start(self, device: Device) -> None:
        self._stream = devices.portaudio().RawInputStream(
            self.device.rate,
            blocksize=self.device.rate * CHUNK_SAMPLES // RATE,
            device=device.number,
            channels=1,
            dtype="int16",
            callback=self._receive,
        )
        self._stream.start()

    def _stop(self) -> bool:
        stream, self._stream = self._stream, None
        if stream is not None:
            stream.close()
        return stream is not None

    def _receive(self, block: memoryview, *_: object) -> None:
        samples = bytes(block)
        self.level = loudness(samples)
        self._blocks.put((samples, time.monotonic(), self._playback()))

    def _chunks(self) -> Iterator[Chunk]:
        resampler = Resampler(RATE, CHUNK_SAMPLES)
        while True:
            block, moment, playback = self._blocks.get(timeout=_STALL_SECONDS)
            for samples in resampler.blocks(frame_of(block, self.device.rate)):
                yield Chunk(samples, time.monotonic() - moment, playback)
