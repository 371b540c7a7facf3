"""Words cut to their stems, so that a question finds a text whatever their endings."""

from functools import cache, lru_cache
from threading import Lock
from typing import Any

import snowballstemmer

import locales

_SHORTEST_STEM = 3
_one_at_a_time = Lock()  # A stemmer keeps state while it works.


@lru_cache(maxsize=65536)
def stem_of(folded: str, language: str) -> str:
    """Snowball reads French participles by their accents, so it leaves a folded one its « e »."""
    with _one_at_a_time:
        stem: str = _stemmer(language).stemWord(folded)
    shorter = stem.rstrip("e")
    return next((each for each in (shorter, stem) if len(each) >= _SHORTEST_STEM), folded)


@cache
def _stemmer(language: str) -> Any:
    return snowballstemmer.stemmer(locales.data(language, "spelling")["stemmer"])
