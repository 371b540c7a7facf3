"""Speaks replies in order, without holding up listening or the keyboard."""

import math
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from av import AudioFrame

from assistant.sound.errors import DeviceError
from assistant.sound.frames import Resampler
from assistant.sound.samples import RATE, Samples, from_pcm
from assistant.speaking import Voice, VoiceError

_ECHO_SECONDS = 0.2  # For the sound to leave the speaker, and die down in the room.


class Playback:
    """A reply as it is being spoken: its words, and its sound so far."""

    def __init__(self, words: str) -> None:
        self.words = words
        self.audible_until = math.inf
        self._resampler = Resampler(RATE, RATE // 100)
        self._blocks: list[bytes] = []

    def add(self, frame: AudioFrame) -> None:
        self._blocks += self._resampler.blocks(frame)

    def samples(self) -> Samples:
        return from_pcm(b"".join(self._blocks))


class SpeechQueue:
    """`rescan` has the devices listed afresh, when the speaker is not found."""

    def __init__(
        self, voice: Voice, report: Callable[[VoiceError], None], rescan: Callable[[], None]
    ) -> None:
        self._voice = voice
        self._report = report
        self._rescan = rescan
        self._thread = ThreadPoolExecutor(1, "speech")
        self._waiting: set[Future[None]] = set()
        self._latest: Playback | None = None
        self._failing = False

    def playback(self) -> Playback | None:
        """What the microphone may be hearing of us."""
        latest = self._latest
        return latest if latest and time.monotonic() < latest.audible_until else None

    def warm_up(self, language: str) -> None:
        self._attempt(lambda: self._voice.warm_up(language))

    def say(self, words: str, language: str) -> None:
        future = self._thread.submit(self._attempt, lambda: self._speak(words, language))
        self._waiting.add(future)
        future.add_done_callback(self._waiting.discard)

    def hush(self) -> None:
        for future in self._waiting.copy():
            future.cancel()
        self._voice.stop()

    def finish(self) -> None:
        self._thread.shutdown()

    def _speak(self, words: str, language: str) -> None:
        try:
            self._play(words, language)
        except DeviceError:
            self._rescan()
            self._play(words, language)

    def _play(self, words: str, language: str) -> None:
        playback = Playback(words)

        def add(frame: AudioFrame) -> None:
            playback.add(frame)
            self._latest = playback  # Not sooner: a voice may take seconds to make its first sound.

        try:
            self._voice.say(words, language, add)
        finally:
            playback.audible_until = time.monotonic() + _ECHO_SECONDS

    def _attempt(self, action: Callable[[], None]) -> None:
        """A failure is reported once, not at every reply."""
        try:
            action()
        except VoiceError as error:
            if not self._failing:
                self._report(error)
            self._failing = True
        else:
            self._failing = False
