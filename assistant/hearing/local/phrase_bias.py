"""Favour the table's own words, which a model thinks rare, while it spells them out."""

from collections.abc import Iterable, Sequence

BONUS_PER_TOKEN = 1.0
LARGEST_BONUS = 3.0

Prefix = tuple[int, ...]


class PhraseBias:
    """A phrase earns its bonus token by token, and gives it back if it is left unfinished."""

    def __init__(self, phrases: Iterable[Sequence[int]]) -> None:
        self._whole = {tuple(phrase) for phrase in phrases}
        self._next: dict[Prefix, set[int]] = {(): set()}
        for phrase in self._whole:
            for length, token in enumerate(phrase):
                self._next.setdefault(phrase[:length], set()).add(token)

    def continuations(self, prefix: Prefix) -> set[int]:
        return self._next.get(prefix, set()) if prefix else set()

    def step(self, prefix: Prefix, token: int, inside_word: bool) -> tuple[Prefix, float]:
        """The phrase under way after `token`, and what that adds to the score."""
        if token in self.continuations(prefix):
            return (*prefix, token), _bonus(len(prefix) + 1) - _bonus(len(prefix))
        finished = prefix in self._whole and not inside_word
        refund = 0.0 if finished else _bonus(len(prefix))
        return ((token,), _bonus(1) - refund) if token in self._next[()] else ((), -refund)


def _bonus(tokens: int) -> float:
    return min(BONUS_PER_TOKEN * tokens, LARGEST_BONUS)
