"""What the search asks of a model that has listened to a sound."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Chances = NDArray[np.float32]  # Log-probabilities, one for each token.

ROOT = 0


class Tree(Protocol):
    """Tokens that each follow a parent. Nodes are numbered in the order they are added."""

    first: Chances  # What may follow the root, which is the empty text.

    def grow(self, parents: Sequence[int], tokens: Sequence[int]) -> Sequence[Chances]:
        """Add nodes, and tell what may follow each. A parent may be an earlier one of them."""

    def prior(self, node: int, token: int) -> float:
        """The log-probability that the model would give a token with no sound, or 0 if unknown."""
