"""An index of wordings: an automaton over words, made deterministic as it is walked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from assistant.understanding.lexicon.patterns import Step
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.tokens import Token, spelt_out, unelided

UNSTATED = -1
"""The number of a wording that calls for an amount and gives none."""

_NUMBER, _COUNT, _ORDINAL = "{n}", "{count}", "{nth}"
_PLACEHOLDERS: dict[str, tuple[str, Callable[[int], int] | None]] = {
    "{n}": (_NUMBER, None),
    "{count}": (_COUNT, None),
    "{nth}": (_ORDINAL, lambda rank: rank - 1),
    "{team}": (_NUMBER, lambda people: people - 1),
    "{times}": (_NUMBER, lambda times: 2 * (times - 1)),
    "{percent}": (_NUMBER, lambda percent: percent // 50),
}


class _Meaning:
    __slots__ = ("convert", "fixed", "sense", "value")

    def __init__(self, sense: Sense, value: str) -> None:
        self.sense, self.value = sense, value
        self.convert: Callable[[int], int] | None = None
        self.fixed: int | None = None


class _Node:
    __slots__ = ("edges", "meaning")

    def __init__(self) -> None:
        self.edges: dict[str, list[_Node]] = {}
        self.meaning: _Meaning | None = None


class Entry:
    """All the wordings that some words begin. It ends one of them if it has senses."""

    def __init__(self, nodes: list[_Node]) -> None:
        self._nodes = nodes

    @cached_property
    def _meanings(self) -> list[_Meaning]:
        return [node.meaning for node in self._nodes if node.meaning]

    @cached_property
    def senses(self) -> dict[Sense, tuple[str, ...]]:
        found: dict[Sense, tuple[str, ...]] = {}
        for each in self._meanings:
            found[each.sense] = tuple(dict.fromkeys((*found.get(each.sense, ()), each.value)))
        return found

    def numbers(self, read: tuple[int, ...]) -> tuple[int, ...]:
        """What the numbers read in the wording stand for."""
        for each in self._meanings:
            if each.fixed is not None:
                return (*read, each.fixed)
            if each.convert:
                return tuple(map(each.convert, read))
        return read

    @cached_property
    def following(self) -> "dict[str, Entry]":
        targets: dict[str, list[_Node]] = {}
        for node in self._nodes:
            for key, nodes in node.edges.items():
                targets.setdefault(key, []).extend(nodes)
        return {key: Entry(nodes) for key, nodes in targets.items()}


Match = tuple[int, Entry, tuple[int, ...]]
"""Where a wording ends, its entry, and the numbers in it."""

Edge = tuple[str, int]
"""A key that can be read from some token on, and where it ends. The key `SKIP` reads nothing."""
Filled = tuple[str, int, int]
"""A placeholder, with the first token that fills it and the end."""
SKIP = ""


class Phrases:
    """Add every wording before looking for any."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._root = _Node()
        self._start = Entry([self._root])
        self.words: set[str] = set()

    def add(self, steps: Iterable[Step], sense: Sense, value: str = "") -> set[str]:
        """Index a pattern, and return its words."""
        meaning, words = _Meaning(sense, value), set[str]()
        reached = [self._root]
        for step in steps:
            end, skippable = _Node(), False
            for symbols in step:
                keys = [key for symbol in symbols for key in self._keys(symbol, meaning)]
                words.update(keys)
                skippable |= not keys
                _link(reached, keys, end)
            reached = [*reached, end] if skippable else [end]
        for node in reached:
            node.meaning = None if node is self._root else meaning
        self.words |= words
        return words

    def add_words(self, words: Iterable[str], sense: Sense, value: str = "") -> set[str]:
        return self.add([(tuple(words),)], sense, value)

    def forget(self, words: Iterable[str]) -> None:
        """Take their senses from these words, and from no other wording of the same pattern."""
        reached = [self._root]
        for word in words:
            copies = []
            for node in reached:
                # Options share their nodes, so the path of these words gets its own.
                node.edges[stem(word)] = [_copy(it) for it in node.edges.get(stem(word), ())]
                copies += node.edges[stem(word)]
            reached = copies
        for node in reached:
            node.meaning = None

    def can_begin(self, keys: list[str]) -> bool:
        return not self._root.edges.keys().isdisjoint(keys)

    def matches(self, keys: list[list[str]], tokens: list[Token], start: int) -> Iterator[Match]:
        """Every wording that begins at a token."""

        def edges(position: int) -> list[Edge]:
            return [(key, position + 1) for key in keys[position]] if position < len(keys) else []

        for end, entry, filled in self.walk(edges, start):
            yield end, entry, entry.numbers(tuple(tokens[at].number or 0 for _, at, _ in filled))

    def walk(
        self, edges: Callable[[int], Sequence[Edge]], start: int
    ) -> Iterator[tuple[int, Entry, tuple[Filled, ...]]]:
        """The same, where a key may cover several tokens."""
        paths: list[tuple[int, Entry, tuple[Filled, ...]]] = [(start, self._start, ())]
        while paths:
            position, entry, filled = paths.pop()
            for key, end in edges(position):
                if key == SKIP and position > start:
                    paths.append((end, entry, filled))
                elif following := entry.following.get(key):
                    read = (*filled, (key, position, end)) if key[0] == "{" else filled
                    paths.append((end, following, read))
                    if following.senses:
                        yield end, following, read

    def _keys(self, symbol: str, meaning: _Meaning) -> list[str]:
        if symbol[0] != "{":
            return _stems(symbol, self._language)
        if symbol in _PLACEHOLDERS:
            key, meaning.convert = _PLACEHOLDERS[symbol]
            return [key]
        if symbol[1].isalpha():
            return [symbol]  # A template's slot.
        meaning.fixed = UNSTATED if symbol == "{?}" else int(symbol[2:-1])
        return []


def stem(word: str) -> str:
    return word[:-1] if len(word) > 3 and word[-1] == "s" else word


def keys_of(token: Token, language: str) -> list[str]:
    """The edges that a token can take."""
    if token.number is None:
        return [stem(token.word), *unelided(token.word, language)]
    if token.ordinal:
        return [token.word, _ORDINAL]
    if token.article:
        return [token.word, _COUNT]
    return [*dict.fromkeys((stem(token.word), str(token.number))), _NUMBER, _COUNT]


def _copy(node: _Node) -> _Node:
    copy = _Node()
    copy.edges, copy.meaning = dict(node.edges), node.meaning
    return copy


def _link(sources: list[_Node], keys: list[str], end: _Node) -> None:
    for position, key in enumerate(keys, start=1):
        target = end if position == len(keys) else _Node()
        for source in sources:
            source.edges.setdefault(key, []).append(target)
        sources = [target]


@lru_cache(maxsize=4096)
def _stems(word: str, language: str) -> list[str]:
    return [stem(each) for each in spelt_out(word, language)] or [word]
