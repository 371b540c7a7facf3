"""Which entry a question is about: its terms, weighed by what `tools.fit_questions` wrote.

Each line of `rulebook_weights.tsv` is a term, how rare it is, and what it adds to each entry.
Entry 0 is "none of these". After a weight may come, as bits, the entry's lines that hold the term.
"""

from collections import defaultdict
from collections.abc import Container, Iterable
from functools import cache, cached_property, lru_cache
from itertools import combinations, pairwise
from math import exp
from pathlib import Path

from msgspec import Struct

import locales
from assistant.understanding.lexicon.misspelling import misspelt
from assistant.understanding.readers.rulebook.features import NAME, QuestionFeatures
from rules.games import GAMES

NONE = "none"
BIAS, UNKNOWN = "*", "?"
NOTION, PAIR, RUN, BOTH = "@", "+", ">", "&"  # The marks of the kinds of term.
TITLE = 1  # The bit of an entry's names. Its lines follow.
_MOST_UNKNOWN = 4  # A story is full of them, so only the first few count.
_SHORTEST_MISSPELT = 6
_TELLING = 2.0  # The rarity, in all, of what a line must add to be quoted.
_MOST_LINES = 2


def terms_of(features: QuestionFeatures, known: Container[str] | None = None) -> set[str]:
    """Its words, their pairs and its notions. Given those `known`, also how many words are not."""
    names = {at for it in features.found if it.name == NAME for at in range(it.start, it.end)}
    keys = [NAME if at in names else word.key for at, word in enumerate(features.words)]
    telling = [at for at, word in enumerate(features.words) if not word.plain and at not in names]
    shapes = (
        "#" if word.is_number else key for word, key in zip(features.words, keys, strict=True)
    )
    terms = {
        BIAS,
        *(keys[at] for at in telling),
        *(PAIR.join(sorted((keys[one], keys[other]))) for one, other in pairwise(telling)),
        *(NOTION + notion for notion in features.notions),
        *(RUN.join(run) for run in pairwise(shapes)),
        *(BOTH.join(pair) for pair in combinations(sorted(features.notions), 2)),
    }
    if known is not None:
        meant = {at for it in features.found for at in range(it.start, it.end)}
        asked = (at for at in telling if at not in meant and not features.words[at].aside)
        count = len({keys[at] for at in asked if keys[at] not in known})
        terms.update(f"{UNKNOWN}{each + 1}" for each in range(min(count, _MOST_UNKNOWN)))
    return terms


class Posting(Struct, frozen=True):
    weight: float
    bits: int = 0


class Index:
    def __init__(self, text: str, language: str) -> None:
        head, *rows = text.splitlines() or [NONE]
        self.rules = head.split()
        self._rows = dict(row.split("\t", 1) for row in rows)
        self._language = language
        self._postings = lru_cache(maxsize=4096)(self._parsed)

    def __contains__(self, term: object) -> bool:
        return term in self._rows

    def respelt(self, key: str) -> str | None:
        """The known stem that an unknown one is a slip for."""
        if len(key) < _SHORTEST_MISSPELT or key in self._rows:
            return None
        return next(iter(misspelt(key, self._stems, self._language)), None)

    def ranked(self, terms: Iterable[str]) -> list[tuple[float, str]]:
        """Each entry that the terms touch, and `NONE`, with its probability, the best first."""
        scores = defaultdict(float, {0: 0.0})
        for term in sorted(terms):
            for rule, posting in self._postings(term).items():
                scores[rule] += posting.weight
        best = max(scores.values())
        total = sum(exp(score - best) for score in scores.values())
        ranks = ((exp(score - best) / total, self.rules[rule]) for rule, score in scores.items())
        return sorted(ranks, reverse=True)

    def lines(self, terms: Iterable[str], rule: str) -> tuple[int, ...]:
        """Those of an entry that say the most of the question, beyond its subject."""
        places = self._places(terms, rule)
        left = {term: bits for term, bits in places.items() if not bits & TITLE}
        # What names the subject only breaks a tie: « le casque » in an entry on armour.
        named = {term: bits for term, bits in places.items() if bits & TITLE}
        chosen: list[int] = []
        for _ in range(_MOST_LINES):
            gains = [
                self._held(left, line)
                + self._held(named, line) / 2
                + (line == 0 or _alone_holds_a_notion(left, line))
                for line in range(max(places.values(), default=0).bit_length() - 1)
            ]
            if not gains or (chosen and max(gains) < _TELLING):
                break
            chosen.append(best := gains.index(max(gains)))
            left, named = (
                {t: b for t, b in it.items() if not b & 2 << best} for it in (left, named)
            )
        return () if chosen == [0] else tuple(dict.fromkeys(chosen))

    def names(self, terms: Iterable[str], rule: str) -> bool:
        """Whether the question calls an entry by one of its names."""
        return any(bits & TITLE and t.isalpha() for t, bits in self._places(terms, rule).items())

    def _held(self, places: dict[str, int], line: int) -> float:
        held = (term for term, bits in places.items() if bits & 2 << line)
        return sum(float(self._rows[term].partition("\t")[0]) for term in held)

    def _places(self, terms: Iterable[str], rule: str) -> dict[str, int]:
        number = self.rules.index(rule)
        postings = ((term, self._postings(term).get(number)) for term in terms)
        return {term: posting.bits for term, posting in postings if posting and posting.bits}

    def _parsed(self, term: str) -> dict[int, Posting]:
        """By the entry's number."""
        fields = (each.split(":") for each in self._rows.get(term, "").partition("	")[2].split())
        return {int(at): Posting(float(weight), *map(int, bits)) for at, weight, *bits in fields}

    @cached_property
    def _stems(self) -> list[str]:
        return [term for term in self._rows if term.isalpha()]


def _alone_holds_a_notion(places: dict[str, int], line: int) -> bool:
    """A common notion, such as a price, still tells which line is meant if only one has it."""
    return any(term.startswith(NOTION) and bits == 2 << line for term, bits in places.items())


def weights_file(language: str, game: str) -> Path:
    return locales.FOLDER / language / GAMES.folder_of(game) / "rulebook_weights.tsv"


@cache
def index_of(language: str, game: str) -> Index:
    """Empty for a game that has no entries."""
    source = weights_file(language, game)
    return Index(source.read_text("utf-8") if source.is_file() else "", language)
