"""The system's own voices, through pyttsx3.

An engine of pyttsx3 loses output when it is used twice or from a thread, so each reply has a
process of its own. The next one is started in advance, and waits with its engine loaded.
"""

import json
import subprocess
import sys
import tempfile
import threading
import weakref
from pathlib import Path

import av

from assistant.sound.errors import VoiceError
from assistant.sound.frames import decode
from assistant.sound.settings import VoiceSettings
from assistant.speaking.engines import system_process

_PATIENCE_SECONDS = 60


class SystemVoice:
    def __init__(self, settings: VoiceSettings) -> None:
        self._settings = settings
        self._lock = threading.Lock()
        self._start_next()

    def render(self, words: str, language: str) -> list[av.AudioFrame]:
        with self._lock:
            process = self._next
            self._dismiss.detach()
            self._start_next()
        name = self._settings.voices.get(language, "")
        with tempfile.TemporaryDirectory() as folder, process:
            path = Path(folder, "reply.wav")
            order = json.dumps([words, language, name, self._settings.speed, str(path)])
            try:
                process.communicate(order.encode(), _PATIENCE_SECONDS)
                if process.returncode == system_process.NO_SUCH_VOICE:
                    raise VoiceError("voice.not_installed", name=name or language)
                return decode(path.read_bytes())
            except (OSError, subprocess.TimeoutExpired, av.FFmpegError) as error:
                process.kill()
                raise VoiceError("voice.system_failed") from error

    def _start_next(self) -> None:
        self._next = subprocess.Popen(
            [sys.executable, "-P", system_process.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Out of reach of a Ctrl-C meant for the current reply.
        )
        self._dismiss = weakref.finalize(self, self._next.communicate)
