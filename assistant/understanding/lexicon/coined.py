"""Names made up at the table, of a character, a weapon, an item or a clock.

Every reader that takes free words for a name cuts them here. The small words are in `names.toml`.
"""

import re
from enum import StrEnum
from functools import cache
from itertools import pairwise

import locales
from assistant.plain_text import capitalised

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*|&")
_Word = re.Match[str]


class _Small(StrEnum):
    PARTICLE = "particles"
    LINK = "links"
    OPENER = "openers"
    BREAK = "breaks"


def coined_name(text: str, language: str) -> str:
    """Without the small words around it, and with a capital. Empty if it is no clean name."""
    return capitalised(text[name_within(text, language)].strip())


def name_within(text: str, language: str) -> slice:
    """Where the name stands in « et un couteau de tranchée qui ». Empty if there is none."""
    small, found = _small_words(language), list(_WORD.finditer(text))
    if not found:
        return slice(0, len(text))
    start = next((at for at in range(len(found)) if _may_begin(found, at, small)), len(found))
    words = found[start : start + 1]
    for previous, word in pairwise(found[start:]):
        if _kind_within(word, previous, small) is _Small.OPENER:
            break
        words.append(word)
    while len(words) > 1 and _kind_within(words[-1], words[-2], small):
        words.pop()
    kinds = (_kind_within(word, previous, small) for previous, word in pairwise(words))
    if not words or _Small.BREAK in kinds:
        return slice(0, 0)
    # Marks belong to the name at an end that was not cut: « .38 », « Petra (fork) ».
    end = len(text) if words[-1] is found[-1] else words[-1].end()
    return slice(words[0].start() if start else 0, end)


def _may_begin(words: list[_Word], at: int, small: dict[str, _Small]) -> bool:
    """A capital makes a name of « Ma Dalton » and « N'golo », but not of « Il a »."""
    word = words[at]
    kind = small.get(word[0].lower())
    if kind is None or word[0].islower():
        return kind is None
    if at + 1 == len(words) or kind is _Small.PARTICLE:
        return True
    following = words[at + 1][0]
    is_elided = word.string[word.end()] in "'’"
    goes_on_as_a_sentence = following in small if is_elided else following.islower()
    return kind is not _Small.LINK and not goes_on_as_a_sentence


def _kind_within(word: _Word, previous: _Word, small: dict[str, _Small]) -> _Small | None:
    """A capital makes it a part of the name, and so does a particle: « tour de l'est »."""
    kind = small.get(word[0])
    is_a_noun = kind is _Small.BREAK and small.get(previous[0]) is _Small.PARTICLE
    is_a_suffix = word.string[word.start() - 1] in "'’" and previous[0].lower() not in small
    return None if is_a_noun or is_a_suffix else kind


@cache
def _small_words(language: str) -> dict[str, _Small]:
    listed = locales.data(language, "names")
    return {word: kind for kind in _Small for word in listed[kind].split()}
