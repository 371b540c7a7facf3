"""The passages of a table's books that best answer a question."""

import re
import sqlite3
from bisect import bisect_right
from collections.abc import Iterator
from math import log
from pathlib import Path

from msgspec import Struct
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from assistant.requests.rulebook import Search
from assistant.rulebook.library.index import opened
from assistant.rulebook.results import Passage
from assistant.rulebook.stems import stem_of

MOST_PASSAGES = 3
_CANDIDATES = 120  # From full-text search, which are then weighed one by one.
_LONGER_QUESTION = 3  # Words.
_MOST_WORDS = 16
_SHORTEST_MISSPELT = 6
_MOST_SLIPS = 4

# What a word of the question is worth, by how it is found and where.
_SYNONYM, _MISSPELT = 0.75, 0.8
_HEADING, _CHAPTER = 1.3, 0.8
_REPEATED = 0.15
_SECTION = 0.6  # Elsewhere under the same heading.
_FIGURE = 1.2  # For a passage that has a figure, and again if it is dice or a modifier.
_ABSENT = 0.5  # What a word that the book never uses counts against every passage.
_ENOUGH = 0.3  # The share of the question that the best passage must hold.
_CLOSE = 0.55  # The share of the best score that a further passage must reach.

_RULE_FIGURE = re.compile(r"(?<![pP]\. )(?<![\d.])\d")  # Not a page reference.
_DICE_OR_MODIFIER = re.compile(r"\dd\d|(?<!\w)[-+–−±×x÷] ?\d")
_BEST_MATCHES = """
    SELECT text, passages.heading, page, best.heading, chapter, body
    FROM (SELECT rowid, * FROM stems WHERE stems MATCH ? ORDER BY bm25(stems, 3, 1, 1) LIMIT ?) best
    JOIN passages ON passages.rowid = best.rowid
"""


class Volume(Struct, frozen=True):
    title: str
    path: Path
    has_pages: bool


class _Word(Struct):
    rarity: float
    stems: dict[str, float]  # That the book uses for it, each with its worth.


def search(volumes: list[Volume], question: Search) -> tuple[Passage, ...]:
    scored = [each for volume in volumes for each in _scored(volume, question)]
    scored.sort(key=lambda each: -each[0])
    if not scored or scored[0][0] < _ENOUGH:
        return ()
    close = {passage.text: passage for score, passage in scored if score >= _CLOSE * scored[0][0]}
    return tuple(close.values())[:MOST_PASSAGES]


def _scored(volume: Volume, question: Search) -> Iterator[tuple[float, Passage]]:
    """A score is the share of the question that a passage holds, so that books can be compared."""
    with opened(volume.path) as book:
        words = _words(book, question)
        query = " OR ".join({f'"{stem}"' for word in words for stem in word.stems})
        if not query:
            return
        whole = sum(word.rarity * (1 if word.stems else _ABSENT) for word in words)
        rows = book.execute(_BEST_MATCHES, (query, _CANDIDATES)).fetchall()
    found = [
        [_found(word, *(column.split() for column in row[3:])) for word in words] for row in rows
    ]
    sections: dict[tuple[str, str], list[float]] = {}
    for row, worths in zip(rows, found, strict=True):
        sections[row[3:5]] = [*map(max, worths, sections.get(row[3:5], worths))]
    for row, worths in zip(rows, found, strict=True):
        text, heading, page = row[:3]
        # The sentence with the figure seldom repeats what the rest of its section has said.
        shared = map(max, worths, (_SECTION * worth for worth in sections[row[3:5]]))
        held = sum(word.rarity * worth for word, worth in zip(words, shared, strict=True))
        if not _is_chance(worths):
            passage = Passage(text, volume.title, heading, page if volume.has_pages else None)
            yield held / whole * _ruling_in(text), passage


def _found(word: _Word, heading: list[str], chapter: list[str], body: list[str]) -> float:
    def worth_in(stems: list[str]) -> float:
        return max((worth for stem, worth in word.stems.items() if stem in stems), default=0.0)

    titled, said = _HEADING * worth_in(heading), worth_in(body)
    return max(titled, said, _CHAPTER * worth_in(chapter)) + _REPEATED * min(titled, said)


def _is_chance(worths: list[float]) -> bool:
    """One word of a longer question says nothing, unless it is the passage's heading."""
    return len(worths) >= _LONGER_QUESTION and sum(map(bool, worths)) < 2 and max(worths) <= 1


def _ruling_in(text: str) -> float:
    """A rulebook is mostly story and advice. Its rules are where the figures are."""
    signs = (_DICE_OR_MODIFIER.search(text), _RULE_FIGURE.search(text))
    return _FIGURE ** sum(map(bool, signs))


def _words(book: sqlite3.Connection, question: Search) -> list[_Word]:
    language, passages, listed = book.execute("SELECT * FROM book").fetchone()
    vocabulary, words = listed.split(), []
    for asked, *synonyms in question.words[-_MOST_WORDS:]:
        stem = stem_of(asked, language)
        stems = {stem_of(synonym, language): _SYNONYM for synonym in synonyms}
        stems |= dict.fromkeys(_misspellings(stem, vocabulary), _MISSPELT) | {stem: 1.0}
        uses = {each: count for each in stems if (count := _uses(book, each))}
        rarities = {each: log(1 + passages / count) for each, count in uses.items()}
        rarity = rarities.get(stem) or max(rarities.values(), default=log(1 + passages))
        # A common synonym says less than the rare word that it stands for.
        words.append(_Word(rarity, {s: stems[s] * min(1, rarities[s] / rarity) for s in uses}))
    return words


def _uses(book: sqlite3.Connection, stem: str) -> int:
    row = book.execute("SELECT doc FROM vocabulary WHERE term = ?", (stem,)).fetchone()
    return int(row[0]) if row else 0


def _misspellings(stem: str, vocabulary: list[str]) -> list[str]:
    """The slip may be the asker's or the book's, or the stemmer's: « intimid », « intimidat »."""
    if len(stem) < _SHORTEST_MISSPELT:
        return []
    close = extract(stem, vocabulary, scorer=OSA.distance, score_cutoff=1, limit=_MOST_SLIPS)
    after = bisect_right(vocabulary, stem)  # It is in order.
    longer = (word for word in vocabulary[after : after + _MOST_SLIPS] if word.startswith(stem))
    return [*(word for word, _, _ in close if word[0] == stem[0]), *longer]
