"""What is known of the words that are in no vocabulary. Each is given folded."""

from functools import cache, lru_cache

import locales


@lru_cache(maxsize=8192)
def classes_of(word: str, language: str) -> frozenset[str]:
    """Its classes of meaning, from `word_classes.toml`."""
    keys = (word, *(f"{word[:length]}*" for length in range(1, len(word) + 1)))
    return frozenset(name for key in keys for name in _classes(language).get(key, ()))


def is_everyday(word: str, language: str) -> bool:
    """As against a name. `python -m tools.fit` writes the list."""
    return word in _everyday_words(language)


@cache
def _everyday_words(language: str) -> frozenset[str]:
    return frozenset((locales.FOLDER / language / "everyday_words.txt").read_text("utf-8").split())


@cache
def _classes(language: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name, words in locales.data(language, "word_classes")["classes"].items():
        for word in words.split():
            found.setdefault(word, []).append(name)
    return found
