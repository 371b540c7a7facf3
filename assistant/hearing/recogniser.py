"""From a sound to its transcripts. The heavy libraries load with the first sound."""

import threading
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from assistant.hearing.errors import HearingError
from assistant.hearing.settings import HearingSettings
from assistant.messages import Sound
from assistant.sound import libraries
from assistant.transcripts import Transcript
from locales import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from assistant.hearing.models import Models
    from assistant.hearing.passages import Transcriber
    from assistant.understanding.context import Context


class Recogniser:
    """Safe to share between threads. It keeps no sound and no words."""

    def __init__(self, settings: HearingSettings) -> None:
        self._settings = settings
        self._loading = threading.Lock()
        self._models: Models | None = None

    def warm_up(self, language: str = DEFAULT_LANGUAGE) -> None:
        """Download and load now what the first sounds would wait for."""
        libraries.require(HearingError)
        if not self._settings.server:
            from assistant.hearing.sound_alikes import common_words

            self.models(language).second()
            common_words(language)

    def transcribe(self, sound: Sound, context: "Context") -> Iterator[list[Transcript]]:
        """One model's transcripts, likeliest first; then, only if it is asked for, another's.

        A sound with no speech in it gives nothing. Raises `HearingError`.
        """
        libraries.require(HearingError)
        from assistant.hearing.answers import expected_answers
        from assistant.hearing.decoding import samples_of
        from assistant.hearing.hints import hints_for
        from assistant.hearing.passages import transcribe
        from assistant.hearing.voice_activity import passages

        if not (speech := passages(samples_of(sound))):
            return
        answers = expected_answers(context) if len(speech) == 1 else None
        hints = replace(hints_for(context.roster), answers=answers)
        if self._settings.server:
            yield transcribe(speech, hints, self._server)
            return
        models = self.models(hints.language)
        first = transcribe(speech, replace(hints, prompt=hints.short_prompt), models.first)
        yield first
        if second := models.second():
            first_heard = first[0].text if first and len(speech) == 1 else ""
            yield transcribe(speech, replace(hints, first_heard=first_heard), second)

    def models(self, language: str) -> "Models":
        from assistant.hearing.models import Models

        with self._loading:
            self._models = self._models or Models(self._settings, language)
            return self._models

    @cached_property
    def _server(self) -> "Transcriber":
        from assistant.hearing.server import Server

        return Server(self._settings)
