"""Speaks replies in order, without holding up listening or the keyboard."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from assistant.speaking import Voice, VoiceError

_ECHO_SECONDS = 0.2  # For the sound to leave the speaker, and die down in the room.


class SpeechQueue:
    def __init__(self, voice: Voice, report: Callable[[VoiceError], None]) -> None:
        self._voice = voice
        self._report = report
        self._thread = ThreadPoolExecutor(1, "speech")
        self._waiting: set[Future[None]] = set()
        self._echo_ends = 0.0
        self._failing = False

    def speaking(self) -> bool:
        return time.monotonic() < self._echo_ends

    def warm_up(self, language: str) -> None:
        self._attempt(lambda: self._voice.warm_up(language))

    def say(self, words: str, language: str) -> None:
        future = self._thread.submit(self._speak, words, language)
        self._waiting.add(future)
        future.add_done_callback(self._waiting.discard)

    def hush(self) -> None:
        for future in self._waiting.copy():
            future.cancel()
        self._voice.stop()

    def finish(self) -> None:
        self._thread.shutdown()

    def _speak(self, words: str, language: str) -> None:
        self._echo_ends = float("inf")
        try:
            self._attempt(lambda: self._voice.say(words, language))
        finally:
            self._echo_ends = time.monotonic() + _ECHO_SECONDS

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
