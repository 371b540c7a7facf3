"""Fit the weights of `questions/leaning.py` on the rounds: `python -m tools.fit_questions`."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from assistant.understanding.context import Roster
from assistant.understanding.readers.rulebook.gist import read
from assistant.understanding.readers.rulebook.leaning import (
    UNCOVERED,
    Weights,
    features,
    weights_file,
)

LANGUAGE = "fr"
_ROUNDS = Path(__file__).parents[1] / "tests" / "understanding" / "rounds"
_GAMES = {"ep": "eclipse_phase", "indecises": "indecises"}  # By a round's `party`.
_SHRINKAGE = 0.1
_STEPS, _STEP_SIZE, _MOMENTUM = 600, 1.0, 0.95
_LEAST_WEIGHT = 0.15

Example = tuple[dict[str, float], str]


def examples(rounds: Sequence[Path]) -> dict[str, list[Example]]:
    """By game. A line with a `before` is left out: it is a follow-up, or in another language."""
    found = defaultdict(list)
    for line in (line for path in rounds for line in path.read_text("utf-8").splitlines()):
        case = json.loads(line)
        if case["party"] in _GAMES and not case.get("before"):
            game, label = _GAMES[case["party"]], case["expect"].get("rule", UNCOVERED)
            rule = label if isinstance(label, str) else label["any"][0]
            found[game].append((features(read(case["say"], Roster(LANGUAGE, game))), rule))
    return found


def fit(labelled: Sequence[Example]) -> Weights:
    """Softmax regression by gradient descent, on the features seen more than once."""
    seen = Counter(feature for sizes, _ in labelled for feature in sizes)
    names = sorted(feature for feature, count in seen.items() if count > 1)
    rules = sorted({rule for _, rule in labelled})
    inputs = np.array([[sizes.get(name, 0.0) for name in names] for sizes, _ in labelled])
    truth = np.array([[rule == label for rule in rules] for _, label in labelled], dtype=float)
    weights = velocity = np.zeros((len(names), len(rules)))
    for _ in range(_STEPS):
        odds = np.exp(inputs @ weights)
        error = odds / odds.sum(axis=1, keepdims=True) - truth
        slope = (inputs.T @ error + _SHRINKAGE * weights) / len(labelled)
        velocity = _MOMENTUM * velocity - _STEP_SIZE * slope
        weights = weights + velocity
    kept = {
        name: {r: round(w, 1) for r, w in zip(rules, row, strict=True) if abs(w) >= _LEAST_WEIGHT}
        for name, row in zip(names, weights.tolist(), strict=True)
    }
    return {name: row for name, row in kept.items() if row}


def main() -> None:
    for game, labelled in examples(sorted(_ROUNDS.glob("rules-*.jsonl"))).items():
        rows = (f"{json.dumps(name)}: {json.dumps(row)}" for name, row in fit(labelled).items())
        weights_file(LANGUAGE, game).write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
