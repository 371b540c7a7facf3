"""Says a reply aloud, or makes a sound file of it."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from assistant.sound import devices, libraries
from assistant.sound.errors import VoiceError
from assistant.sound.settings import VoiceSettings

if TYPE_CHECKING:
    from av import AudioFrame

# Engines take these for markup: [[phonemes]], <xml>, and commands after a control character.
_MARKUP = dict.fromkeys([*range(32), *range(127, 160), *b"[]<>"], " ")
_BLOCKS_PER_SECOND = 25


class Engine(Protocol):
    def render(self, words: str, language: str) -> "Iterable[AudioFrame]": ...


class Voice:
    """Thread-safe. Each call blocks until it is done, and may raise `VoiceError`."""

    def __init__(self, settings: VoiceSettings) -> None:
        self._settings = settings
        self._stops = 0

    @property
    def engine_name(self) -> str:
        if self._settings.engine != "system":
            return self._settings.engine
        # On Linux pyttsx3 only wraps espeak-ng, which answers sooner when called directly.
        return "espeak-ng" if sys.platform == "linux" else "pyttsx3"

    def say(
        self, words: str, language: str, on_frame: "Callable[[AudioFrame], None] | None" = None
    ) -> None:
        """Speak after whatever is being said, to the end or until `stop`.

        `on_frame` is shown each piece of the sound, just before it is played.
        """
        if not words.strip():
            return
        libraries.require(VoiceError)
        from assistant.sound.frames import resampled

        def frames() -> "Iterator[AudioFrame]":
            for frame in self._render(words, language):
                if on_frame:
                    on_frame(frame)
                yield frame

        stops = self._stops
        with devices.playing:
            device = devices.choose("output", self._settings.speaker)
            blocks = resampled(frames(), device.rate, device.rate // _BLOCKS_PER_SECOND)
            devices.play(device, takewhile(lambda _: self._stops == stops, blocks))

    def stop(self) -> None:
        self._stops += 1

    def note(self, words: str, language: str) -> bytes:
        """As OGG/Opus, the format of a voice note."""
        libraries.require(VoiceError)
        from assistant.sound.frames import encode

        return encode(self._render(words, language), ".ogg")

    def save(self, words: str, language: str, path: Path) -> None:
        """In the format that the extension names."""
        libraries.require(VoiceError)
        from assistant.sound.frames import FORMATS, encode

        if (extension := path.suffix.lower()) not in FORMATS:
            raise VoiceError("file.format", path=path, formats=", ".join(FORMATS))
        file = encode(self._render(words, language), extension)
        try:
            path.write_bytes(file)
        except OSError as error:
            raise VoiceError("file.unwritable", path=path) from error

    def warm_up(self, language: str) -> None:
        """Load the voice, so that the first reply neither waits nor fails."""
        self.note("1", language)

    def _render(self, words: str, language: str) -> "Iterable[AudioFrame]":
        # An engine that is given nothing writes no file at all.
        return self._engine.render(words.translate(_MARKUP).strip() or ".", language)

    @cached_property
    def _engine(self) -> Engine:
        match self.engine_name:
            case "espeak-ng":
                from assistant.speaking.engines.espeak import Espeak

                return Espeak(self._settings)
            case "piper":
                from assistant.speaking.engines.piper import Piper

                return Piper(self._settings)
            case _:
                from assistant.speaking.engines.system import SystemVoice

                return SystemVoice(self._settings)
