"""The set phrases of locales/*/rulebook_commands.toml."""

import re
from functools import cache, reduce
from operator import getitem

import locales
from assistant.understanding.lexicon.tokens import fold

_NOT_A_WORD = re.compile(r"[\W_]+")


@cache
def pattern(language: str, key: str) -> re.Pattern[str]:
    """A dotted key reaches into a section."""
    source = reduce(getitem, key.split("."), locales.data(language, "rulebook_commands"))
    return re.compile(r"\b(?:" + str(source).replace("\n", "") + r")\b")


def spelt(text: str) -> str:
    """Folded words between single spaces, as the patterns expect them."""
    return _NOT_A_WORD.sub(" ", fold(text)).strip()


def bare(words: str, language: str) -> str:
    return " ".join(pattern(language, "courtesy").sub("", words).split())
