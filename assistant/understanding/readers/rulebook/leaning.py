"""Which way past questions leant when they had these words: a second opinion on the clues.

The weights are a logistic regression, fitted on the labelled questions of the tests. After a large
change to the words or the rounds, fit them again with `python -m tools.fit_questions`.
"""

from functools import cache
from pathlib import Path

from msgspec import json

import locales
from assistant.understanding.readers.rulebook.gist import Gist

UNCOVERED = "uncovered"
_TRUST = 0.5  # Log-odds, on the scale of the clues.
_ROOT_LETTERS = 5
_WORD = 0.6  # A word says less than a notion.
_MOST_FOREIGN_WORDS = 3

Weights = dict[str, dict[str, float]]
"""For each feature, what it adds to each rule."""


def features(gist: Gist) -> dict[str, float]:
    return (
        {"": 1.0, "#foreign": min(gist.foreign, _MOST_FOREIGN_WORDS) / 2}
        | {f"@{notion}": 1.0 for notion in gist.notions.said}
        | {word.spelling[:_ROOT_LETTERS]: _WORD for word in gist.words}
    )


def leaning(gist: Gist, language: str, game: str) -> dict[str, float]:
    """By rule, and for `UNCOVERED`. Empty if nothing was fitted for this language."""
    weights = _weights(language, game)
    total: dict[str, float] = {}
    for feature, size in features(gist).items():
        for rule, weight in weights.get(feature, {}).items():
            total[rule] = total.get(rule, 0.0) + _TRUST * size * weight
    return total


def weights_file(language: str, game: str) -> Path:
    return locales.FOLDER / language / game / "rulebook_weights.json"


@cache
def _weights(language: str, game: str) -> Weights:
    source = weights_file(language, game)
    return json.decode(source.read_bytes(), type=Weights) if source.is_file() else {}
