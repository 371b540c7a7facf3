"""Install Piper, fetch its voice, and choose it in the configuration."""

import importlib.util
import re
import subprocess
import sys
import tomllib
from pathlib import Path

from msgspec.structs import replace

from assistant.sound.errors import VoiceError
from assistant.sound.settings import VoiceSettings
from assistant.speaking.voice import Voice

_REQUIREMENT = "piper-tts>=1.3,<2"
_OLD_CHOICE = re.compile(r"""^(\s*(?:voice\.)?engine\s*=\s*)["']system["']""", re.MULTILINE)
_SECTION = re.compile(r"^\s*\[voice\].*$", re.MULTILINE)


def install(settings: VoiceSettings, language: str, configuration: Path) -> None:
    """The configuration changes only once the voice has spoken. Raises `VoiceError`."""
    if importlib.util.find_spec("piper") is None:
        if subprocess.call([sys.executable, "-m", "pip", "install", "--quiet", _REQUIREMENT]):
            raise VoiceError("voice.no_piper")
        importlib.invalidate_caches()
    Voice(replace(settings, engine="piper")).warm_up(language)
    try:
        configuration.touch(mode=0o600)
        text = _with_piper(configuration.read_text(encoding="utf-8-sig"))
        tomllib.loads(text)
        configuration.write_text(text, encoding="utf-8")
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise VoiceError("voice.choose_piper", path=configuration) from error


def _with_piper(text: str) -> str:
    """The same file, comments included, but for that one key."""
    if _OLD_CHOICE.search(text):
        return _OLD_CHOICE.sub(r'\1"piper"', text)
    if _SECTION.search(text):
        return _SECTION.sub(r'\g<0>\nengine = "piper"', text)
    return f'voice.engine = "piper"\n{text}'
