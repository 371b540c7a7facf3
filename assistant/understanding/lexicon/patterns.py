"""The notation of the vocabulary: `(either|or) [optional] <macro> {n}`."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

_MACRO = re.compile(r"<(\w+)>")
_PART = re.compile(r"[()\[\]| ]|[^()\[\]| ]+")
_SYMBOL = re.compile(r"\{[^}]+\}|\w+|(?<!\w)-(?!\w)|[^\w '’-]")

Step = tuple[tuple[str, ...], ...]
"""The runs of words that can stand at one place of a pattern. An empty run skips the place."""


def places(pattern: str, macros: Mapping[str, str]) -> Iterator[str]:
    """Places are kept apart, so that the work is the sum of their options, not the product."""
    for place in _split(pattern):
        if "<" in place:
            yield from _split(_MACRO.sub(lambda name: macros[name[1]], place))
        else:
            yield place


def steps(pattern: str, macros: Mapping[str, str]) -> Iterator[Step]:
    return map(step_of, places(pattern, macros))


def step_of(place: str) -> Step:
    if place.isalpha():
        return ((place,),)
    return tuple(tuple(_SYMBOL.findall(option)) for option in _options(iter(_PART.findall(place))))


@lru_cache(maxsize=256)
def _split(pattern: str) -> tuple[str, ...]:
    """At the spaces that are outside brackets."""
    found: list[str] = []
    depth = 0
    for part in pattern.split(" "):
        found.append(f"{found.pop()} {part}" if depth else part)
        if not part.isalpha():
            depth += part.count("(") + part.count("[") - part.count(")") - part.count("]")
    return tuple(filter(None, found))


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
