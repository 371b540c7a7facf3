"""The classes of meaning that a word belongs to, from `locales/<language>/word_classes.toml`."""

from functools import cache, lru_cache

import locales


@lru_cache(maxsize=8192)
def classes_of(word: str, language: str) -> frozenset[str]:
    """The word is folded."""
    keys = (word, *(f"{word[:length]}*" for length in range(1, len(word) + 1)))
    return frozenset(name for key in keys for name in _classes(language).get(key, ()))


@cache
def _classes(language: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name, words in locales.data(language, "word_classes")["classes"].items():
        for word in words.split():
            found.setdefault(word, []).append(name)
    return found
