"""Run as a script: reads one order on standard input, and has pyttsx3 write its sound file."""

import json
import locale
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

NO_SUCH_VOICE = 3
# The default of pyttsx3. Asked too soon, its espeak driver still reports a slower one.
_WORDS_PER_MINUTE = 200
# Parts of macOS's identifiers, from its novelty voices (Eddy, Grandma...) to its best.
_QUALITIES = {".eloquence.": -1, ".enhanced.": 1, ".premium.": 2}


class InstalledVoice(NamedTuple):
    id: str
    name: str
    languages: list[str]


def find_voice(
    voices: list[InstalledVoice], language: str, name: str, own: str = ""
) -> InstalledVoice | None:
    """The one of that name; else the user's `own` if it speaks the language; else the best."""
    if name:
        named = (v for v in voices if name.casefold() in (v.id.casefold(), v.name.casefold()))
        return next(named, None)
    # The first French voice listed may be Belgian or Canadian.
    usual = {f"{language}-{language}", f"{language}-us", f"{language}-gb"}

    def tags(voice: InstalledVoice) -> set[str]:
        return {str(tag).lower().replace("_", "-") for tag in voice.languages}

    def merit(voice: InstalledVoice) -> tuple[bool, bool, bool, int]:
        quality = sum(rank for part, rank in _QUALITIES.items() if part in voice.id)
        return voice.id == own, quality >= 0, not usual.isdisjoint(tags(voice)), quality

    speakers = (v for v in voices if any(tag.partition("-")[0] == language for tag in tags(v)))
    return max(speakers, key=merit, default=None)


def sapi_voices(tokens: Iterable[Any]) -> list[InstalledVoice]:
    """pyttsx3 lists none of Windows' voices if one has several languages, as in `409;9`."""
    voices = []
    for token in tokens:
        codes = []
        with suppress(Exception):  # COM's own error, if the voice states no language.
            codes = [int(code, 16) for code in token.GetAttribute("Language").split(";")]
        languages = [locale.windows_locale.get(code, "") for code in codes]
        voices.append(InstalledVoice(token.Id, token.GetDescription(), languages))
    return voices


def _installed(engine: Any) -> list[InstalledVoice]:
    if sys.platform == "win32":
        from comtypes.client import CreateObject

        return sapi_voices(CreateObject("SAPI.SpVoice").GetVoices())
    return [InstalledVoice(it.id, it.name, it.languages) for it in engine.getProperty("voices")]


def main() -> int:
    import pyttsx3

    engine = pyttsx3.init()
    voices, own = _installed(engine), engine.getProperty("voice")
    if not (order := sys.stdin.read()):
        return 0
    words, language, name, speed, path = json.loads(order)
    if (voice := find_voice(voices, language, name, own)) is None:
        return NO_SUCH_VOICE
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.setProperty("voice", voice.id)
    engine.setProperty("rate", round(_WORDS_PER_MINUTE * speed))
    engine.save_to_file(words, path)
    engine.runAndWait()
    if engine.driver_name == "espeak":  # This driver returns while it is still at work.
        finished.wait()
    return 0


if __name__ == "__main__":
    sys.exit(main())
