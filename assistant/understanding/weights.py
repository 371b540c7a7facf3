"""The fitted weights, which `python -m tools.fit` writes.

A line is a feature, a tab, then what it says for each label: `fr annul<TAB>undo 2.1 talk -0.4`.
"""

from collections.abc import Collection, Iterable
from functools import cache
from math import sqrt
from pathlib import Path
from sys import intern

FILE = Path(__file__).with_name("weights.tsv")
ANY = "any"
"""The label that every candidate has."""

_FEATURES_AT_FULL_WEIGHT = 40


def scale(features: Collection[str]) -> float:
    """A long sentence has more features, and no more to say."""
    return sqrt(_FEATURES_AT_FULL_WEIGHT / max(len(features), _FEATURES_AT_FULL_WEIGHT))


def totals(features: Iterable[str], factor: float = 1.0) -> dict[str, float]:
    """What these features say for each label."""
    return _Sums([_row(feature) for feature in _lines().keys() & features], factor)


class _Sums(dict[str, float]):
    """A label is summed when it is first looked up, since most never are."""

    def __init__(self, rows: list[dict[str, float]], factor: float) -> None:
        self._rows, self._factor = rows, factor

    def __missing__(self, label: str) -> float:
        name = intern(str(label))  # As in the rows, where it is then found by identity.
        self[label] = self._factor * sum([row[name] for row in self._rows if name in row])
        return self[label]


@cache
def _row(feature: str) -> dict[str, float]:
    fields = _lines()[feature].split()
    return dict(zip(map(intern, fields[::2]), map(float, fields[1::2]), strict=True))


@cache
def _lines() -> dict[str, str]:
    fields = FILE.read_text(encoding="utf-8").replace("\t", "\n").split("\n")
    return dict(zip(fields[::2], fields[1::2], strict=False))
