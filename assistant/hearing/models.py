"""The local models: a quick one hears everything, and a larger one hears again what is in doubt."""

import logging
import threading
from contextlib import suppress
from pathlib import Path

import psutil

from assistant.hearing.errors import HearingError
from assistant.hearing.settings import HearingSettings
from assistant.hearing.whisper import cache
from assistant.hearing.whisper.model import WhisperModel
from assistant.hearing.whisper.sessions import uses_gpu

_log = logging.getLogger(__name__)

USUAL_FIRST, USUAL_SECOND = "small", "large-v3-turbo"
_SECOND_COSTS = 7  # Its encoder's time, against the first's.
_LONGEST_WAIT_SECONDS = 3
_LEAST_MEMORY = 5e9  # The two take 2 GB.


class Models:
    """Downloads both. The second is loaded when it is first wanted."""

    def __init__(self, settings: HearingSettings, language: str) -> None:
        self._gpu = uses_gpu(settings.device)
        folder = cache.fetch(settings.model, language, for_gpu=self._gpu)
        self.first = WhisperModel(folder, self._gpu)
        self.second_name = settings.second_model
        if self.second_name == "auto":
            wanted = settings.model == USUAL_FIRST and self._has_room_for_two(folder)
            self.second_name = USUAL_SECOND if wanted else ""
        self.trouble: HearingError | None = None  # Why there is no second model after all.
        self._second_folder = self._fetch_second(language) if self.second_name else None
        self._second: WhisperModel | None = None
        self._loading = threading.Lock()

    def second(self) -> WhisperModel | None:
        with self._loading:
            if self._second_folder and not self._second:
                self._second = WhisperModel(self._second_folder, self._gpu)
            return self._second

    def _has_room_for_two(self, folder: Path) -> bool:
        """The machine is timed once, so that the choice is the same every evening."""
        if psutil.virtual_memory().total < _LEAST_MEMORY:
            return False
        measure = folder / "seconds.txt"
        try:
            seconds = float(measure.read_text())
        except (OSError, ValueError):
            seconds = min(self.first.encoding_seconds() for _ in range(2))
            with suppress(OSError):
                measure.write_text(str(seconds))
        return seconds * _SECOND_COSTS <= _LONGEST_WAIT_SECONDS

    def _fetch_second(self, language: str) -> Path | None:
        try:
            return cache.fetch(self.second_name, language, for_gpu=self._gpu)
        except HearingError as error:
            self.trouble = error
            _log.warning("No second hearing: %s", error.message(language))
            return None
