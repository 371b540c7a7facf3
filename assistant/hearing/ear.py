"""The way from a sound to a request. The heavy libraries load with the first sound."""

import threading

from assistant.hearing.readings import Heard, Reading, Transcriber
from assistant.hearing.settings import HearingSettings
from assistant.messages import Sound
from assistant.understanding.context import Context
from locales import DEFAULT_LANGUAGE


class Ear:
    """Safe to share between threads. It keeps no sound and no words."""

    def __init__(self, settings: HearingSettings) -> None:
        self._settings = settings
        self._loading = threading.Lock()
        self._loaded: Transcriber | None = None

    def warm_up(self, language: str = DEFAULT_LANGUAGE) -> None:
        """Download and load now what the first sound would wait for."""
        self._transcriber(language)

    def hear(self, sound: Sound, context: Context) -> Heard:
        """Raises `HearingError`. A sound with no speech in it gives an empty text."""
        from assistant.hearing.judging import judge

        return judge(self.readings(sound, context), context)

    def readings(self, sound: Sound, context: Context) -> list[Reading]:
        """The ways to write the sound down, likeliest first."""
        from assistant.hearing.decoding import samples_of
        from assistant.hearing.hints import hints_for
        from assistant.hearing.transcripts import transcribe
        from assistant.hearing.voices import passages

        if not (speech := passages(samples_of(sound))):
            return []
        hints = hints_for(context.roster)
        return transcribe(speech, hints, self._transcriber(hints.language))

    def _transcriber(self, language: str) -> Transcriber:
        with self._loading:
            self._loaded = self._loaded or _load(self._settings, language)
            return self._loaded


def _load(settings: HearingSettings, language: str) -> Transcriber:
    if settings.server:
        from assistant.hearing.server import Server

        return Server(settings)
    from assistant.hearing.whisper import store
    from assistant.hearing.whisper.model import Whisper
    from assistant.hearing.whisper.network import uses_gpu

    gpu = uses_gpu(settings.device)
    return Whisper(store.fetch(settings.model, language, for_gpu=gpu), gpu)
