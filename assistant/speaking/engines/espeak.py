"""The espeak-ng program."""

import subprocess

from av import AudioFrame

from assistant.sound.errors import VoiceError
from assistant.sound.frames import decode
from assistant.sound.settings import VoiceSettings

_WORDS_PER_MINUTE = 175


class Espeak:
    def __init__(self, settings: VoiceSettings) -> None:
        self._settings = settings

    def render(self, words: str, language: str) -> list[AudioFrame]:
        name = self._settings.voices.get(language, language)
        speed = round(_WORDS_PER_MINUTE * self._settings.speed)
        try:
            # On standard input, since an argument such as « -10 » would be taken for an option.
            done = subprocess.run(
                ["espeak-ng", "-v", name, "-s", str(speed), "-b", "1", "--stdin", "--stdout"],
                input=words.encode(errors="replace"),
                capture_output=True,
                check=True,
            )
        except OSError as error:
            raise VoiceError("voice.no_espeak") from error
        except subprocess.CalledProcessError as error:
            raise VoiceError("voice.not_installed", name=name) from error
        return decode(done.stdout)
