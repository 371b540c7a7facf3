"""From a sound to its transcripts. The heavy libraries load with the first sound."""

import threading
from typing import TYPE_CHECKING

from assistant.hearing.errors import HearingError
from assistant.hearing.settings import HearingSettings
from assistant.messages import Sound
from assistant.sound import libraries
from assistant.transcripts import Transcript
from assistant.understanding.context import Context
from locales import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from assistant.hearing.passages import Transcriber


class Recogniser:
    """Safe to share between threads. It keeps no sound and no words."""

    def __init__(self, settings: HearingSettings) -> None:
        self._settings = settings
        self._loading = threading.Lock()
        self._loaded: Transcriber | None = None

    def warm_up(self, language: str = DEFAULT_LANGUAGE) -> None:
        """Download and load now what the first sound would wait for."""
        self._transcriber(language)

    def transcribe(self, sound: Sound, context: Context) -> list[Transcript]:
        """Likeliest first, and none for a sound without speech. Raises `HearingError`."""
        libraries.require(HearingError)
        from assistant.hearing.decoding import samples_of
        from assistant.hearing.hints import hints_for
        from assistant.hearing.passages import transcribe
        from assistant.hearing.voice_activity import passages

        if not (speech := passages(samples_of(sound))):
            return []
        hints = hints_for(context.roster)
        return transcribe(speech, hints, self._transcriber(hints.language))

    def _transcriber(self, language: str) -> "Transcriber":
        with self._loading:
            self._loaded = self._loaded or _load(self._settings, language)
            return self._loaded


def _load(settings: HearingSettings, language: str) -> "Transcriber":
    libraries.require(HearingError)
    if settings.server:
        from assistant.hearing.server import Server

        return Server(settings)
    from assistant.hearing.whisper import cache
    from assistant.hearing.whisper.model import Whisper
    from assistant.hearing.whisper.network import uses_gpu

    gpu = uses_gpu(settings.device)
    return Whisper(cache.fetch(settings.model, language, for_gpu=gpu), gpu)
