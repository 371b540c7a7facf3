"""An index of wordings: an automaton over words, built only as far as it is walked.

A message meets a few dozen of the thousands of wordings, so a command starts without the others.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from msgspec import Struct

from assistant.understanding.lexicon.patterns import Step, step_of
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


class _Place(Struct):
    """A step, as keys."""

    runs: list[tuple[str, ...]]
    optional: bool = False
    convert: Callable[[int], int] | None = None
    fixed: int | None = None


class Wording(Struct):
    steps: Sequence[Step | str]  # A step that is still text is parsed when it is reached.
    language: str
    sense: Sense
    value: str
    forgotten: frozenset[tuple[str, ...]] = frozenset()

    def places(self, first: int = 0) -> Iterator[_Place]:
        return (_place(step, self.language) for step in self.steps[first:])

    def words(self) -> set[str]:
        return {key for place in self.places() for run in place.runs for key in run}


_Progress = tuple[Wording, int, tuple[str, ...]]
"""A wording, how many of its places were entered, and the keys that the last still needs."""


class PhrasePrefix:
    """All the wordings that some words begin. It ends one of them if it has senses."""

    def __init__(self, keys: tuple[str, ...], begun: list[_Progress]) -> None:
        self._keys = keys
        self._begun = begun

    @cached_property
    def senses(self) -> dict[Sense, tuple[str, ...]]:
        found: dict[Sense, tuple[str, ...]] = {}
        for each in self._ended():
            found[each.sense] = tuple(dict.fromkeys((*found.get(each.sense, ()), each.value)))
        return found

    def numbers(self, read: tuple[int, ...]) -> tuple[int, ...]:
        """What the numbers read in the wording stand for."""
        for place in self._places_that_change_numbers:
            if place.fixed is not None:
                return (*read, place.fixed)
            if place.convert:
                return tuple(map(place.convert, read))
        return read

    @cached_property
    def following(self) -> "dict[str, PhrasePrefix]":
        targets: dict[str, list[_Progress]] = {}
        for wording, entered, needed in self._begun:
            if needed:
                targets.setdefault(needed[0], []).append((wording, entered, needed[1:]))
                continue
            for count, place in enumerate(wording.places(entered), start=entered + 1):
                for run in place.runs:
                    targets.setdefault(run[0], []).append((wording, count, run[1:]))
                if not place.optional:
                    break
        return {key: PhrasePrefix((*self._keys, key), begun) for key, begun in targets.items()}

    def _ended(self) -> Iterator[Wording]:
        for wording, entered, needed in self._begun:
            complete = not needed and all(place.optional for place in wording.places(entered))
            if complete and self._keys not in wording.forgotten:
                yield wording

    @cached_property
    def _places_that_change_numbers(self) -> list[_Place]:
        """In each wording, the last comes first."""
        places = (place for each in self._ended() for place in reversed(list(each.places())))
        return [place for place in places if place.fixed is not None or place.convert]


Match = tuple[int, PhrasePrefix, tuple[int, ...]]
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
        self._wordings: list[Wording] = []

    def add(self, steps: Iterable[Step | str], sense: Sense, value: str = "") -> Wording:
        """`steps` are those of a pattern, or its places."""
        self._wordings.append(Wording(tuple(steps), self._language, sense, value))
        return self._wordings[-1]

    def add_words(self, words: Iterable[str], sense: Sense, value: str = "") -> Wording:
        return self.add([(tuple(words),)], sense, value)

    def forget(self, phrases: Iterable[Iterable[str]]) -> None:
        """Take from each of these phrases the senses that it has so far."""
        forgotten = frozenset(tuple(map(stem, words)) for words in phrases)
        for wording in self._wordings:
            wording.forgotten |= forgotten

    @cached_property
    def words(self) -> set[str]:
        steps = {step for wording in self._wordings for step in wording.steps}
        return {key for step in steps for run in _place(step, self._language).runs for key in run}

    @cached_property
    def _start(self) -> PhrasePrefix:
        return PhrasePrefix((), [(wording, 0, ()) for wording in self._wordings])

    @cached_property
    def first_keys(self) -> frozenset[str]:
        return frozenset(self._start.following)

    def matches(self, keys: list[list[str]], tokens: list[Token], start: int) -> Iterator[Match]:
        """Every wording that begins at a token."""

        def edges(position: int) -> list[Edge]:
            return [(key, position + 1) for key in keys[position]] if position < len(keys) else []

        for end, entry, filled in self.walk(edges, start):
            yield end, entry, entry.numbers(tuple(tokens[at].number or 0 for _, at, _ in filled))

    def walk(
        self, edges: Callable[[int], Sequence[Edge]], start: int
    ) -> Iterator[tuple[int, PhrasePrefix, tuple[Filled, ...]]]:
        """The same, where a key may cover several tokens."""
        paths: list[tuple[int, PhrasePrefix, tuple[Filled, ...]]] = [(start, self._start, ())]
        while paths:
            position, entry, filled = paths.pop()
            leaving = edges(position)
            onward = entry.following if leaving else {}
            for key, end in leaving:
                if key in onward:
                    following = onward[key]
                    read = (*filled, (key, position, end)) if key[0] == "{" else filled
                    paths.append((end, following, read))
                    if following.senses:
                        yield end, following, read
                elif key == SKIP and position > start:
                    paths.append((end, entry, filled))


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


@lru_cache(maxsize=16384)
def _place(step: Step | str, language: str) -> _Place:
    place = _Place([])
    for symbols in step_of(step) if isinstance(step, str) else step:
        keys: list[str] = []
        for symbol in symbols:
            if symbol[0] != "{":
                keys += _stems(symbol, language)
            elif symbol in _PLACEHOLDERS:
                key, place.convert = _PLACEHOLDERS[symbol]
                keys.append(key)
            elif symbol[1].isalpha():
                keys.append(symbol)  # A template's slot.
            else:
                place.fixed = UNSTATED if symbol == "{?}" else int(symbol[2:-1])
        if keys:
            place.runs.append(tuple(keys))
        else:
            place.optional = True
    return place


@lru_cache(maxsize=8192)
def _stems(word: str, language: str) -> list[str]:
    return [stem(each) for each in spelt_out(word, language)] or [word]
