"""A beam search that spends its width on readings which differ in their words."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from assistant.hearing.whisper.favour import Favour, Prefix
from assistant.hearing.whisper.network import ROOT, Tree
from assistant.hearing.whisper.vocabulary import Vocabulary

WIDTH = 5
REACH = 6.0  # A reading this far under the best, in log-probability, is dropped.
_CLEAR_END = np.log(0.5)
_LOOP = 4  # Tokens which, said three times over, mean that the model is stuck.


class Branch(Struct, frozen=True):
    tokens: tuple[int, ...] = ()
    score: float = 0.0
    chance: float = 0.0  # The model's own part of the score.
    parent: int = ROOT  # The node that its last token follows.
    letters: str = ""  # Its text without case, spaces or punctuation.
    phrase: Prefix = ()


class Search:
    def __init__(self, tree: Tree, vocabulary: Vocabulary, favour: Favour) -> None:
        self._tree = tree
        self._vocabulary = vocabulary
        self._favour = favour
        self._best_by_letters: dict[str, float] = {}

    def run(self, prompt: list[int], most_tokens: int) -> list[Branch]:
        """The likeliest readings, best first."""
        chances = self._tree.grow(range(ROOT, len(prompt) - 1), prompt, [len(prompt) - 1])
        alive, ended = [Branch()], list[Branch]()
        for _ in range(most_tokens):
            first = len(self._tree) - len(alive)
            children = [
                child
                for index, branch in enumerate(alive)
                for child in self._children(branch, first + index, chances[index])
            ]
            alive = self._select(children, ended)
            if not alive:
                break
            parents, tokens = zip(*((b.parent, b.tokens[-1]) for b in alive), strict=True)
            chances = self._tree.grow(parents, tokens, range(len(alive)))
        return sorted(ended or alive, key=lambda branch: -branch.score)

    def _children(self, branch: Branch, node: int, chances: NDArray[np.float32]) -> list[Branch]:
        vocabulary = self._vocabulary
        chances[vocabulary.never if branch.tokens else vocabulary.never_first] = -np.inf
        if chances[vocabulary.end] > _CLEAR_END:
            chances[: vocabulary.end] = -np.inf  # Or bonuses would pay it to start over.
        likely = np.flatnonzero(chances > chances.max() - REACH - 1)
        likeliest = likely[np.argsort(chances[likely])[-4 * WIDTH :]].tolist()
        children = []
        for token in {*likeliest, *self._favour.continuations(branch.phrase)}:
            letters, inside_word = vocabulary.spelling(token)
            phrase, bonus = self._favour.step(branch.phrase, token, inside_word)
            chance = float(chances[token])
            children.append(
                Branch(
                    tokens=(*branch.tokens, token),
                    score=branch.score + chance + bonus,
                    chance=branch.chance + chance,
                    parent=node,
                    letters=branch.letters + letters,
                    phrase=phrase,
                )
            )
        return children

    def _select(self, children: list[Branch], ended: list[Branch]) -> list[Branch]:
        """Move the children that end to `ended`, and return those worth growing."""
        children.sort(key=lambda branch: -branch.score)
        floor = max(branch.score for branch in (children[0], *ended)) - REACH
        alive: list[Branch] = []
        for child in children:
            if child.score < floor or len(alive) == WIDTH:
                break
            if child.tokens[-1] == self._vocabulary.end:
                ended.append(child)
            elif not self._is_variant(child, alive) and not _loops(child.tokens):
                alive.append(child)
        return alive

    def _is_variant(self, child: Branch, alive: list[Branch]) -> bool:
        """Whether a likelier branch has the same words, with other capitals or commas."""
        if not self._vocabulary.spelling(child.tokens[-1])[0]:
            return sum(other.letters == child.letters for other in alive) > 1
        if self._best_by_letters.get(child.letters, -np.inf) > child.score + 1:
            return True
        self._best_by_letters[child.letters] = child.score
        return False


def _loops(tokens: tuple[int, ...]) -> bool:
    tail = tokens[-_LOOP:]
    return sum(tokens[start : start + _LOOP] == tail for start in range(len(tokens))) > 3
