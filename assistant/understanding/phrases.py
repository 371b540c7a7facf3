"""An index of wordings: the vocabulary's patterns, expanded into a tree of words."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache

from assistant.understanding.senses import Sense
from assistant.understanding.tokens import Token, spelt_out, unelided

UNSTATED = -1
"""The number of a wording that calls for an amount and gives none."""

_NUMBER, _COUNT, _ORDINAL = "{n}", "{count}", "{nth}"
_PLACEHOLDERS: dict[str, tuple[str, Callable[[int], int]]] = {
    "{n}": (_NUMBER, int),
    "{count}": (_COUNT, int),
    "{nth}": (_ORDINAL, lambda rank: rank - 1),
    "{team}": (_NUMBER, lambda people: people - 1),
    "{times}": (_NUMBER, lambda times: 2 * (times - 1)),
    "{percent}": (_NUMBER, lambda percent: percent // 50),
}
_MACRO = re.compile(r"<(\w+)>")
_PART = re.compile(r"[()\[\]|]|[^()\[\]|]+")
_SYMBOL = re.compile(r"\{[^}]+\}|@?\w+|(?<!\w)-(?!\w)|[^\w '’-]")


class Entry:
    """A node of the tree. It ends a wording if it has senses."""

    __slots__ = ("convert", "fixed", "following", "senses")

    def __init__(self) -> None:
        self.following: dict[str, Entry] = {}
        self.senses: dict[Sense, tuple[str, ...]] = {}
        self.convert: Callable[[int], int] = int
        self.fixed: int | None = None


Match = tuple[int, Entry, tuple[int, ...]]
"""Where a wording ends, its entry, and the numbers in it."""


class Phrases:
    def __init__(self, language: str, macros: Mapping[str, str]) -> None:
        self._language = language
        self._macros = macros
        self._root = Entry()
        self.words: set[str] = set()

    def add(self, pattern: str, sense: Sense, value: str = "") -> set[str]:
        """Index every wording of a pattern, and return their words."""
        words: set[str] = set()
        pattern = _MACRO.sub(lambda name: self._macros[name[1]], pattern)
        for wording in _expanded(iter(_PART.findall(pattern))):
            words.update(self.add_symbols(_SYMBOL.findall(wording), sense, value))
        return words

    def add_symbols(self, symbols: Sequence[str], sense: Sense, value: str = "") -> list[str]:
        entry, keys = self._root, []
        convert: Callable[[int], int] | None = None
        fixed = None
        for symbol in symbols:
            if symbol in _PLACEHOLDERS:
                key, convert = _PLACEHOLDERS[symbol]
                keys.append(key)
            elif symbol[0] == "{":
                fixed = UNSTATED if symbol == "{?}" else int(symbol[2:-1])
            else:
                keys += _stems(symbol, self._language)
        for key in keys:
            entry = entry.following.get(key) or entry.following.setdefault(key, Entry())
        if value not in (values := entry.senses.get(sense, ())):
            entry.senses[sense] = (*values, value)
        entry.convert = convert or entry.convert
        entry.fixed = entry.fixed if fixed is None else fixed
        self.words.update(keys)
        return keys

    def matches(self, keys: list[list[str]], tokens: list[Token], start: int) -> Iterator[Match]:
        """Every wording that begins at a token."""
        paths: list[Match] = [(start, self._root, ())]
        while paths:
            position, entry, numbers = paths.pop()
            if entry.senses and position > start:
                if entry.fixed is None:
                    yield position, entry, tuple(map(entry.convert, numbers))
                else:
                    yield position, entry, (*numbers, entry.fixed)
            if position < len(keys) and entry.following:
                for key in keys[position]:
                    if following := entry.following.get(key):
                        number = tokens[position].number
                        read = (*numbers, number or 0) if key[0] == "{" else numbers
                        paths.append((position + 1, following, read))


def stem(word: str) -> str:
    return word[:-1] if len(word) > 3 and word[-1] == "s" else word


def keys_of(token: Token, language: str) -> list[str]:
    """The branches of the tree that a token can take."""
    if token.number is None:
        return [stem(token.word), *unelided(token.word, language)]
    if token.ordinal:
        return [token.word, _ORDINAL]
    return [token.word, _COUNT] if token.article else [stem(token.word), _NUMBER, _COUNT]


@lru_cache(maxsize=4096)
def _stems(word: str, language: str) -> list[str]:
    return [stem(each) for each in spelt_out(word, language)] or [word]


def _expanded(parts: Iterator[str]) -> list[str]:
    """Every wording of a pattern, up to the bracket that closes it."""
    options: list[str] = []
    current = [""]
    for part in parts:
        if part in (")", "]"):
            break
        if part == "|":
            options, current = options + current, [""]
        else:
            endings = _expanded(parts) if part in ("(", "[") else [part]
            endings += [""] * (part == "[")
            current = [start + ending for start in current for ending in endings]
    return options + current


