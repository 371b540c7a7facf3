"""Run as a script: reads one order on standard input, and has pyttsx3 write its sound file."""

import json
import sys
import threading
from typing import Any

NO_SUCH_VOICE = 3
# The default of pyttsx3. Asked too soon, its espeak driver still reports a slower one.
_WORDS_PER_MINUTE = 200


def find_voice(voices: list[Any], language: str, name: str) -> Any:
    if name:
        named = (v for v in voices if name.casefold() in (v.id.casefold(), v.name.casefold()))
        return next(named, None)
    speakers = [
        (tag, voice)
        for voice in voices
        for tag in (str(tag).lower().replace("_", "-") for tag in voice.languages)
        if tag.partition("-")[0] == language
    ]
    # The first French voice listed may be Belgian or Canadian.
    usual = (f"{language}-{language}", f"{language}-us", f"{language}-gb")
    return max(speakers, key=lambda speaker: speaker[0] in usual, default=(None, None))[1]


def main() -> int:
    import pyttsx3

    engine = pyttsx3.init()
    voices = engine.getProperty("voices")
    if not (order := sys.stdin.read()):
        return 0
    words, language, name, speed, path = json.loads(order)
    if (voice := find_voice(voices, language, name)) is None:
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
