"""A beam search that spends its width on transcripts which differ in their words."""

from collections.abc import Iterable
from functools import reduce

import numpy as np
from msgspec import Struct
from rapidfuzz.distance import Postfix

from assistant.hearing.local.fusion import Fusion
from assistant.hearing.local.phrase_bias import PhraseBias, Prefix
from assistant.hearing.local.tree import ROOT, Chances, Tree
from assistant.hearing.local.vocabulary import Vocabulary

WIDTH = 5
REACH = 6.0  # A transcript this far under the best, in log-probability, is dropped.
_MOST_TOKENS, _TOKEN_REACH = 20, 9.0  # The same two bounds, on the tokens that are tried.
_CLOSED_WIDTH, _HOPELESS = 20, -25.0  # And in a closed list of texts.
_PRIOR_WEIGHT = 0.2  # So much of what the model expects of any speech is taken back.
_OVERRULED = -3.0  # A token under this was our choice, and says no more of how clear the sound is.
_CLEAR_END = np.log(0.5)
_TOKENS_AFTER_A_CHANGE = 3
_LOOP = 4  # Tokens which, said three times over, mean that the model is stuck.


class Branch(Struct, frozen=True):
    tokens: tuple[int, ...] = ()
    score: float = 0.0
    chance: float = 0.0  # The model's own part of the score, within bounds.
    usual: float = 0.0  # The language model's.
    text: str = ""
    letters: str = ""  # Its text without case, spaces or punctuation.
    phrase: Prefix = ()


class TranscriptSearch:
    def __init__(
        self, tree: Tree, vocabulary: Vocabulary, bias: PhraseBias, fusion: Fusion
    ) -> None:
        self._tree = tree
        self._vocabulary = vocabulary
        self._bias = bias
        self._fusion = fusion
        self._best_by_letters: dict[str, float] = {}
        # A node, and what may follow it.
        self._grown: dict[Prefix, tuple[int, Chances]] = {(): (ROOT, tree.first)}

    def run(self, most_tokens: int) -> list[Branch]:
        """The likeliest transcripts, best first."""
        alive, ended = [Branch()], list[Branch]()
        for _ in range(most_tokens):
            self._grow([branch.tokens for branch in alive])
            alive = self._select([c for branch in alive for c in self._children(branch)], ended)
            if not alive:
                break
        return sorted(ended or alive, key=lambda branch: -branch.score)

    def gains(self, text: str, rivals: list[str]) -> list[float]:
        """How much likelier each rival is than a text by the sound, all in one step."""
        line, *lines = (
            (*self._vocabulary.encode(it), self._vocabulary.end) for it in (text, *rivals)
        )
        pairs = [_as_far_as_they_differ(line, other) for other in lines]
        self._grow([it[:length] for pair in pairs for it in pair for length in range(len(it))])
        return [self._score(other) - self._score(own) for own, other in pairs]

    def among(self, texts: Iterable[str]) -> dict[str, float]:
        """The log-probability that each is the whole transcript. Hopeless ones are left out."""
        vocabulary = self._vocabulary
        lines = {text: tuple(vocabulary.encode(text)) for text in texts}
        chances: dict[Prefix, float] = {(): 0.0}
        for length in range(1, max(map(len, lines.values()), default=0) + 1):
            longer = {
                line[:length]: before + self._by_sound(line[: length - 1], line[length - 1])
                for line in lines.values()
                if len(line) >= length and (before := chances.get(line[: length - 1])) is not None
            }
            likeliest = sorted(longer, key=longer.__getitem__)[-_CLOSED_WIDTH:]
            kept = [line for line in likeliest if longer[line] > _HOPELESS]
            self._grow(kept)
            chances |= {line: longer[line] for line in kept}
        return {
            text: chances[line] + float(np.logaddexp.reduce(self._grown[line][1][vocabulary.stops]))
            for text, line in lines.items()
            if line and line in chances
        }

    def _by_sound(self, line: Prefix, token: int) -> float:
        """The model's log-probability of a token, less some of its liking for common ones."""
        node, chances = self._grown[line]
        is_spoken = bool(self._vocabulary.spelling(token).letters)
        return float(chances[token]) - is_spoken * _PRIOR_WEIGHT * self._tree.prior(node, token)

    def _score(self, line: Prefix) -> float:
        branch = reduce(self._extend, line, Branch())
        return branch.score - branch.usual

    def _grow(self, lines: list[Prefix]) -> None:
        """Add the last token of each line to the tree. A line comes after its own beginnings."""
        new = [line for line in dict.fromkeys(lines) if line not in self._grown]
        if not new:
            return
        nodes = {line: node for node, line in enumerate(new, len(self._grown))}
        parents = [nodes.get(line[:-1]) or self._grown[line[:-1]][0] for line in new]
        chances = self._tree.grow(parents, [line[-1] for line in new])
        self._grown |= {line: (nodes[line], row) for line, row in zip(new, chances, strict=True)}

    def _children(self, branch: Branch) -> list[Branch]:
        vocabulary = self._vocabulary
        chances = self._grown[branch.tokens][1].copy()
        chances[vocabulary.never if branch.tokens else vocabulary.never_first] = -np.inf
        if chances[vocabulary.end] > _CLEAR_END:
            chances[: vocabulary.end] = -np.inf  # Or bonuses would pay it to start over.
        likely = np.flatnonzero(chances > chances.max() - _TOKEN_REACH)
        likeliest = likely[np.argsort(chances[likely])[-_MOST_TOKENS:]].tolist()
        tokens = {*likeliest, *self._bias.continuations(branch.phrase)}
        return [self._extend(branch, token) for token in tokens]

    def _extend(self, branch: Branch, token: int) -> Branch:
        text, letters, inside_word = self._vocabulary.spelling(token)
        phrase, bonus = self._bias.step(branch.phrase, token, inside_word)
        usual = self._fusion.score(branch.text + text, whole=token == self._vocabulary.end)
        gain = self._by_sound(branch.tokens, token) + bonus + usual - branch.usual
        chance = float(self._grown[branch.tokens][1][token])
        return Branch(
            tokens=(*branch.tokens, token),
            score=branch.score + gain,
            chance=branch.chance + max(chance, _OVERRULED),
            usual=usual,
            text=branch.text + text,
            letters=branch.letters + letters,
            phrase=phrase,
        )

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
        if not self._vocabulary.spelling(child.tokens[-1]).letters:
            return sum(other.letters == child.letters for other in alive) > 1
        if self._best_by_letters.get(child.letters, -np.inf) > child.score + 1:
            return True
        self._best_by_letters[child.letters] = child.score
        return False


def _as_far_as_they_differ(first: Prefix, second: Prefix) -> tuple[Prefix, Prefix]:
    """And a little further. The rest of their common ending would tell next to nothing."""
    shared = Postfix.similarity(first, second)
    cut = max(0, shared - _TOKENS_AFTER_A_CHANGE)
    return first[: len(first) - cut], second[: len(second) - cut]


def _loops(tokens: tuple[int, ...]) -> bool:
    tail = tokens[-_LOOP:]
    return sum(tokens[start : start + _LOOP] == tail for start in range(len(tokens))) > 3
