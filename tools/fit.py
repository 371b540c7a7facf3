"""Fit understanding's weights on the labelled sentences: `python -m tools.fit`.

It is a logistic regression over each sentence's options, and takes a few minutes.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

import locales
from assistant.understanding import weights
from assistant.understanding.lexicon.tokens import fold
from tools import corpus
from tools.examples import Example, examples

SEED = 1
_SHRINKAGE, _CUE_SHRINKAGE = 0.3, 0.8
_SPARSITY, _SMOOTHING = 0.08, 1e-3  # A smooth stand-in for the lasso, which keeps the file small.
_LEAST_SEEN = 2
_LEAST_WEIGHT = 0.06
_STEPS = 160

Key = TypeVar("Key", str, tuple[str, str])
Weights = dict[tuple[str, str], float]
"""By feature and label."""


def fit(labelled: Sequence[Example]) -> Weights:
    """A sentence's feature gets a weight only for the labels that it was seen with."""
    seen = Counter(feature for example in labelled for feature in example.features)
    feature_ids = _numbered(feature for feature, count in seen.items() if count >= _LEAST_SEEN)
    options = [(at, *option) for at, example in enumerate(labelled) for option in example.options]
    label_ids = _numbered(label for _, labels, _ in options for label in labels)
    cued = [
        [(cue, label) for cue in cues for label in (weights.ANY, *labels)]
        for _, labels, cues in options
    ]
    cue_ids = _numbered(pair for pairs in cued for pair in pairs)
    shape = len(labelled), len(label_ids)

    said = _matrix(
        ([feature_ids[f] for f in it.features if f in feature_ids] for it in labelled),
        len(feature_ids),
    )
    said = csr_array(said * np.array([[weights.scale(it.features)] for it in labelled], np.float32))
    cues = _matrix(([cue_ids[pair] for pair in pairs] for pairs in cued), len(cue_ids))
    labelling = _matrix(
        ([at * len(label_ids) + label_ids[label] for label in labels] for at, labels, _ in options),
        shape[0] * shape[1],
    )
    owner = np.array([at for at, _, _ in options])
    right = np.array([at in it.right for it in labelled for at in range(len(it.options))])
    supported = said.T @ (labelling.T @ right.astype(np.float32)).reshape(shape) > 0
    split = int(supported.sum())
    shrinkage = np.repeat([_SHRINKAGE, _CUE_SHRINKAGE], [split, len(cue_ids)])

    def loss(values: NDArray[Any]) -> tuple[float, NDArray[Any]]:
        table = np.zeros(supported.shape, np.float32)
        table[supported] = values[:split]
        odds = np.exp(labelling @ (said @ table).ravel() + cues @ values[split:])
        total, good = np.bincount(owner, odds), np.bincount(owner, odds * right)
        error = odds / total[owner] - odds * right / good[owner]
        by_label = (labelling.T @ error).reshape(shape).astype(np.float32)
        slope = np.concatenate([(said.T @ by_label)[supported], cues.T @ error])
        size = np.sqrt(values**2 + _SMOOTHING)
        penalty = shrinkage @ values**2 / 2 + _SPARSITY * size.sum()
        slope += shrinkage * values + _SPARSITY * values / size
        return np.log(total / good).sum() + penalty, slope

    start = np.zeros(split + len(cue_ids))
    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}).x
    names, labels = list(feature_ids), list(label_ids)
    pairs = [(names[row], labels[column]) for row, column in np.argwhere(supported)]
    found = Counter[tuple[str, str]]()
    for pair, weight in zip([*pairs, *cue_ids], fitted.tolist(), strict=True):
        found[pair] += weight
    return {pair: weight for pair, weight in found.items() if abs(weight) >= _LEAST_WEIGHT}


def write(fitted: Weights) -> None:
    rows: dict[str, list[str]] = {}
    for (feature, label), weight in sorted(fitted.items()):
        rows.setdefault(feature, []).append(f"{label} {weight:.2f}")
    lines = (f"{feature}\t{' '.join(row)}\n" for feature, row in rows.items())
    weights.FILE.write_text("".join(lines), encoding="utf-8")


def write_everyday_words() -> None:
    """Those that the sentences mostly have in lower case, and so are nobody's name."""
    for language in locales.LANGUAGES:
        votes = Counter[str]()
        for path in corpus.WELL_SPELT:
            if path.stem.startswith("en-") == (language == "en"):
                for line in (line for scene in corpus.scenes(path) for line in scene.lines):
                    for before, word in re.findall(r"(\w[ ']|)([^\W\d_]+)", line.text):
                        votes[fold(word)] += 1 if word.islower() else -4 if before else 0
        listed = "\n".join(sorted(word for word, count in votes.items() if count > 0))
        (locales.FOLDER / language / "everyday_words.txt").write_text(listed + "\n", "utf-8")


def _numbered(keys: Iterable[Key]) -> dict[Key, int]:
    return {key: number for number, key in enumerate(sorted(set(keys)))}


def _matrix(rows: Iterable[list[int]], width: int) -> csr_array:
    """With a 1 in each of the columns that a row lists."""
    listed = [sorted(row) for row in rows]
    columns = np.array([column for row in listed for column in row])
    starts = np.cumsum([0, *map(len, listed)])
    return csr_array((np.ones(len(columns), np.float32), columns, starts), (len(listed), width))


def main() -> None:
    write_everyday_words()
    write(fit(list(examples(corpus.TO_FIT_ON, SEED))))


if __name__ == "__main__":
    main()
