"""Numbers written in words, from each language's `numbers.toml`."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from msgspec import Struct, convert

import locales


class _NumberWords(Struct, frozen=True):
    units: list[list[str]]
    joiner: str
    joined: list[int]
    tens: dict[str, tuple[int, int]]
    scales: dict[str, int]


def value_of(words: Sequence[str], language: str) -> int | None:
    """The number that all these lower-case words make together, if they make one."""
    known = _words(language)
    if (small := _small_values(language).get(" ".join(words))) is not None:
        return small
    largest = max(words, key=lambda word: known.scales.get(word, 0), default="")
    if not (scale := known.scales.get(largest)):
        return None
    at = words.index(largest)
    before, after = words[:at], words[at + 1 :]
    if len(after) > 1 and after[0] == known.joiner:
        after = after[1:]
    count = value_of(before, language) if before else 1
    rest = value_of(after, language) if after else 0
    if not count or rest is None or (after and not rest):
        return None
    most = len(known.units) if scale == 100 else scale  # « Douze cents », never « vingt cents ».
    if count >= most or rest >= scale:
        return None
    return count * scale + rest


def wordings_of(number: int, language: str) -> list[str]:
    """The usual one first. There are none over a hundred."""
    return _wordings(language).get(number, [])


@cache
def _words(language: str) -> _NumberWords:
    return convert(locales.data(language, "numbers"), _NumberWords)


@cache
def _wordings(language: str) -> dict[int, list[str]]:
    known = _words(language)
    found = defaultdict(list, {number: list(forms) for number, forms in enumerate(known.units)})
    for ten, (value, count) in known.tens.items():
        found[value].append(ten)
        for units in range(1, count):
            link = f" {known.joiner} " if value + units in known.joined else "-"
            found[value + units] += (ten + link + form for form in known.units[units])
            if link != "-" and units > 1:  # « Soixante-onze » is said too.
                found[value + units] += (f"{ten}-{form}" for form in known.units[units])
    found[100] = [word for word, scale in known.scales.items() if scale == 100]
    return dict(found)


@cache
def _small_values(language: str) -> dict[str, int]:
    return {
        wording.replace("-", " "): number
        for number, wordings in _wordings(language).items()
        for wording in wordings
    }
