"""The notation of the vocabulary: `(either|or) [optional] <macro> {n}`."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

_MACRO = re.compile(r"<(\w+)>")
_PART = re.compile(r"[()\[\]| ]|[^()\[\]| ]+")
_SYMBOL = re.compile(r"\{[^}]+\}|\w+|(?<!\w)-(?!\w)|[^\w '’-]")

Step = tuple[tuple[str, ...], ...]
"""The runs of words that can stand at one place of a pattern. An empty run skips the place."""


def steps(pattern: str, macros: Mapping[str, str]) -> Iterator[Step]:
    """Places are kept apart, so that the work is the sum of their options, not the product."""
    place, depth = "", 0
    for part in (*_PART.findall(_MACRO.sub(lambda name: macros[name[1]], pattern)), " "):
        depth += (part in "([") - (part in ")]")
        if part != " " or depth:
            place += part
        elif place:
            yield _step(place)
            place = ""


@lru_cache(maxsize=2048)
def _step(place: str) -> Step:
    return tuple(tuple(_SYMBOL.findall(option)) for option in _options(iter(_PART.findall(place))))


def _options(parts: Iterator[str]) -> list[str]:
    """Every wording, up to the bracket that closes it."""
    options: list[str] = []
    current = [""]
    for part in parts:
        if part in ")]":
            break
        if part == "|":
            options, current = options + current, [""]
        else:
            endings = _options(parts) if part in "([" else [part]
            endings += [""] * (part == "[")
            current = [start + ending for start in current for ending in endings]
    return options + current
