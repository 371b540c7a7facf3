"""The set phrases of locales/*/rulebook_commands.toml."""

import re
from functools import cache, reduce
from operator import getitem

import locales

_NOT_A_WORD = re.compile(r"[\W_]+")


@cache
def pattern(language: str, key: str) -> re.Pattern[str]:
    """A dotted key reaches into a section."""
    source = reduce(getitem, key.split("."), locales.data(language, "rulebook_commands"))
    return re.compile(r"\b(?:" + str(source).replace("\n", "") + r")\b")


def bare(folded: str, language: str) -> str:
    """Without punctuation or courtesies."""
    return " ".join(pattern(language, "courtesy").sub("", _NOT_A_WORD.sub(" ", folded)).split())
