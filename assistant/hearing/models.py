"""The local models: a quick one hears everything, and another hears again what is in doubt."""

import logging
import threading
from pathlib import Path

from assistant.hearing.errors import HearingError
from assistant.hearing.local import cache
from assistant.hearing.local.model import LocalModel
from assistant.hearing.local.sessions import uses_gpu
from assistant.hearing.settings import AUTO, HearingSettings

_log = logging.getLogger(__name__)

_USUAL = ("parakeet", "small")


class Models:
    """Downloads both, and makes do with one. The second is loaded when it is first wanted."""

    def __init__(self, settings: HearingSettings, language: str) -> None:
        self._gpu = uses_gpu(settings.device)
        self._folders: dict[str, Path] = {}
        self.trouble: HearingError | None = None  # Why a model is missing.
        for name in _wanted(settings):
            try:
                self._folders[name] = cache.fetch(name, language, for_gpu=self._gpu)
            except HearingError as error:
                if name == settings.model:
                    raise
                self.trouble = self.trouble or error
        if self.trouble and not self._folders:
            raise self.trouble
        if self.trouble:
            _log.warning("Hearing with one model: %s", self.trouble.message(language))
        self.names = [*self._folders]
        self.first = LocalModel(self._folders[self.names[0]], self._gpu)
        self._second: LocalModel | None = None
        self._loading = threading.Lock()

    def second(self) -> LocalModel | None:
        with self._loading:
            if len(self.names) > 1 and not self._second:
                self._second = LocalModel(self._folders[self.names[1]], self._gpu)
            return self._second


def _wanted(settings: HearingSettings) -> list[str]:
    """A model that the user chose gets no second unasked."""
    first, second = _USUAL if settings.model == AUTO else (settings.model, "")
    second = second if settings.second_model == AUTO else settings.second_model
    return [first, second] if second else [first]
