"""The fitted weights, which `python -m tools.fit` writes.

A line is a feature, a tab, then what it says for each label: `fr annul<TAB>undo 2.1 talk -0.4`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from math import sqrt
from pathlib import Path

FILE = Path(__file__).with_name("weights.tsv")
ANY = "any"
"""The label that every candidate has."""

_FEATURES_AT_FULL_WEIGHT = 40


def scale(features: Collection[str]) -> float:
    """A long sentence has more features, and no more to say."""
    return sqrt(_FEATURES_AT_FULL_WEIGHT / max(len(features), _FEATURES_AT_FULL_WEIGHT))


def totals(features: Iterable[str], factor: float = 1.0) -> dict[str, float]:
    """What these features say for each label."""
    found: dict[str, float] = defaultdict(float)
    for feature in _lines().keys() & features:
        for label, weight in _row(feature):
            found[label] += factor * weight
    return found


@cache
def _row(feature: str) -> list[tuple[str, float]]:
    fields = _lines()[feature].split()
    return list(zip(fields[::2], map(float, fields[1::2]), strict=True))


@cache
def _lines() -> dict[str, str]:
    fields = FILE.read_text(encoding="utf-8").replace("\t", "\n").split("\n")
    return dict(zip(fields[::2], fields[1::2], strict=False))
