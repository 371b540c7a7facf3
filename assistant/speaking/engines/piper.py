"""Piper's natural voices, from the Hugging Face hub or from the disk."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from av import AudioFrame

from assistant.sound import hub
from assistant.sound.errors import VoiceError
from assistant.sound.frames import frame_of
from assistant.sound.settings import VoiceSettings
from locales import data

if TYPE_CHECKING:
    from piper import PiperVoice

_REPOSITORY = "rhasspy/piper-voices"


class Piper:
    def __init__(self, settings: VoiceSettings) -> None:
        self._settings = settings
        self._lock = threading.Lock()
        self._voices: dict[str, PiperVoice] = {}

    def render(self, words: str, language: str) -> Iterator[AudioFrame]:
        """A sentence at a time, so that a long reply starts as soon as a short one."""
        name = self._settings.voices.get(language) or data(language, "voice")["piper_voice"]
        with self._lock:
            if name not in self._voices:
                self._voices[name] = _load(name)
        from piper import SynthesisConfig

        pace = SynthesisConfig(length_scale=1 / self._settings.speed)
        return _one_ahead(
            frame_of(sentence.audio_int16_bytes, sentence.sample_rate)
            for sentence in self._voices[name].synthesize(words, pace)
        )


def _one_ahead(sentences: Iterator[AudioFrame]) -> Iterator[AudioFrame]:
    """Compute each sentence while the one before is being played."""
    with ThreadPoolExecutor(1) as thread:
        coming = thread.submit(lambda: next(sentences, None))
        while (sentence := coming.result()) is not None:
            coming = thread.submit(lambda: next(sentences, None))
            yield sentence


def _load(name: str) -> "PiperVoice":
    try:
        from piper import PiperVoice
    except ImportError as error:
        raise VoiceError("voice.no_piper") from error
    path = Path(name).expanduser()
    if path.is_dir():
        path = min(path.glob("*.onnx"), default=path)
    elif len(path.parts) == 1 and path.suffix != ".onnx":
        path = _from_hub(name)
    try:
        return PiperVoice.load(path)
    except Exception as error:  # The errors of onnxruntime have no narrower base.
        raise VoiceError("voice.piper_unreadable", path=path) from error


def _from_hub(name: str) -> Path:
    """`fr_FR-siwis-medium` is kept in `fr/fr_FR/siwis/medium/`. The cache is tried first."""
    model = "/".join([name.partition("_")[0], *name.split("-"), f"{name}.onnx"])
    try:
        return hub.fetch(_REPOSITORY, [f"{model}.json", model]) / f"{name}.onnx"
    except Exception as error:  # Those of the hub and of its HTTP client.
        raise VoiceError("voice.piper_download", name=name) from error
