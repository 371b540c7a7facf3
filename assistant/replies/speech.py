"""From written words to words that a voice reads properly. The rules are data in `locales/`."""

import re
from functools import cache

import locales

_SYMBOLS = re.compile(r"[^\w\s.,:;!?'’-]|_")
_BEFORE_PAUSE = re.compile(r" (?=[.,])")
_PILED_UP = re.compile(r"(?:[,.:;] ?)+([,.])|(?<=[!?])[,.]|,(?= ?[:;!?])")


@cache
def _readings(language: str) -> list[tuple[re.Pattern[str], str]]:
    rules = locales.data(language, "speech")["readings"]
    return [(re.compile(written), spoken) for written, spoken in rules]


def speakable(text: str, language: str) -> str:
    """Signs and dice are spelt out, numbers agree with their noun, and no symbol is left."""
    text = re.sub(r"[^\S\n]+", " ", text.strip())
    for written, spoken in _readings(language):
        text = written.sub(spoken, text)
    text = " ".join(_SYMBOLS.sub(" ", re.sub(r"(?<![.!?:])\n", ". ", text)).split())
    text = _PILED_UP.sub(lambda found: found[1] or "", _BEFORE_PAUSE.sub("", text))
    return text.strip(" ,")
