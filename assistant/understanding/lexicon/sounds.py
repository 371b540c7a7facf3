"""How a word sounds, roughly: enough for « eskive » to meet « Esquive »."""

import re
from functools import cache, lru_cache

import locales


@lru_cache(maxsize=8192)
def sound_of(word: str, language: str) -> str:
    """The key of a folded word. Words that sound alike share one."""
    for spelling, sound in _rules(language):
        word = spelling.sub(sound, word)
    return word


@cache
def _rules(language: str) -> list[tuple[re.Pattern[str], str]]:
    rules = locales.data(language, "sounds")["rules"]
    return [(re.compile(spelling), sound) for spelling, sound in rules]
