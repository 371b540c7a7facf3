"""What may follow a text, summed over the ways in which it may be aligned with the sound.

At each frame, a transducer gives a token or a blank, and a number of frames to move on by. Summing
over the frames makes it answer as Whisper's decoder does, so one search serves both.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from onnxruntime import InferenceSession

from assistant.hearing.local.layers import Floats
from assistant.hearing.local.tree import Chances

_BLANK = -1  # It is the last token, and stands for the end of the text in what is returned.
_LONGEST_DURATION = 4  # In frames.
_FRAMES_AT_ONCE = 5
# A blank over speech is made less likely still: once it has skipped a word, the model skips on.
_BLANK_POWER = 2
_NEGLIGIBLE = 1e-4  # Of a text's alignments.
_LEAST = np.float32(1e-30)
_LEAST_PRIOR = np.float32(1e-9)


class _Visit(NamedTuple):
    frame: int
    share: float  # Of the text's alignments, that come to this frame.
    tokens: Floats  # Probabilities.
    durations: Floats


class _Node:
    """A text. `waiting` shares out its alignments by the frame at which each goes on."""

    def __init__(self, prediction: Floats, state: Floats, waiting: NDArray[np.float64]) -> None:
        self.prediction, self.state, self.waiting = prediction, state, waiting
        self.visits: list[_Visit] = []

    def next_frames(self) -> range:
        length = len(self.waiting) - _LONGEST_DURATION
        start = next(iter(np.flatnonzero(self.waiting > _NEGLIGIBLE)), length)
        return range(start, min(length, start + _FRAMES_AT_ONCE))

    def visit(self, frame: int, tokens: Floats, durations: Floats) -> None:
        """Alignments that have a blank here move on, by a frame at least."""
        share = float(self.waiting[frame])
        self.visits.append(_Visit(frame, share, tokens, durations))
        moving = share * tokens[_BLANK] ** _BLANK_POWER * durations
        self.waiting[frame + 1 : frame + len(moving)] += moving[1:]
        self.waiting[frame + 1] += moving[0]
        self.waiting[frame] = 0

    def chances(self, tokens: int) -> Chances:
        row = np.full(tokens, _LEAST)
        for visit in self.visits:
            row += np.float32(visit.share) * visit.tokens
        row[_BLANK] = self.waiting[-_LONGEST_DURATION:].sum() + _LEAST
        return np.log(row)

    def waiting_after(self, token: int) -> NDArray[np.float64]:
        waiting = np.zeros_like(self.waiting)
        for frame, share, tokens, durations in self.visits:
            chance = np.float64(share) * (tokens[token] + _LEAST)
            waiting[frame : frame + len(durations)] += chance * durations
        return waiting / waiting.sum() if self.visits else self.waiting.copy()


class Alignments:
    def __init__(
        self,
        predictor: InferenceSession,
        joiner: InferenceSession,
        frames: Floats,
        opening: list[int],
    ) -> None:
        self._predictor, self._joiner, self._frames = predictor, joiner, frames
        state = np.zeros(predictor.get_inputs()[1].shape[1], np.float32)
        ((prediction, state),) = self._predicted(opening, [state])
        root = _Node(prediction, state, np.eye(1, len(frames) + _LONGEST_DURATION)[0])
        self._nodes = {0: root}
        self._priors: dict[int, Floats] = {}
        self._chances: dict[int, Chances] = {}
        self._listen([0])
        self.first = self._chances[0]

    def grow(self, parents: Sequence[int], tokens: Sequence[int]) -> list[Chances]:
        new = dict(enumerate(zip(parents, tokens, strict=True), len(self._nodes)))
        while generation := {
            number: (self._nodes[parent], token)
            for number, (parent, token) in new.items()
            if parent in self._nodes and number not in self._nodes
        }:
            before, last = zip(*generation.values(), strict=True)
            predicted = self._predicted(last, [parent.state for parent in before])
            for (number, (parent, token)), own in zip(generation.items(), predicted, strict=True):
                self._nodes[number] = _Node(*own, parent.waiting_after(token))
            self._listen([*generation])
        return [self._chances[number] for number in new]

    def prior(self, node: int, token: int) -> float:
        return float(self._priors[node][token])

    def _predicted(
        self, tokens: Sequence[int], states: list[Floats]
    ) -> list[tuple[Floats, Floats]]:
        inputs = {"tokens": np.array(tokens, np.int64), "state": np.stack(states)}
        return list(zip(*self._predictor.run(None, inputs), strict=True))

    def _joined(self, sums: list[Floats]) -> list[tuple[Floats, Floats]]:
        return list(zip(*self._joiner.run(None, {"sums": np.stack(sums)}), strict=True))

    def _listen(self, numbers: list[int]) -> None:
        """Follow each text through the blanks after it, until a token has surely come."""
        nodes = [self._nodes[number] for number in numbers]
        while due := [(node, frame) for node in nodes for frame in node.next_frames()]:
            joined = self._joined([self._frames[frame] + node.prediction for node, frame in due])
            for (node, frame), own in zip(due, joined, strict=True):
                node.visit(frame, *own)
        without_sound = self._joined([node.prediction for node in nodes])
        for number, node, (tokens, _) in zip(numbers, nodes, without_sound, strict=True):
            self._priors[number] = np.log(tokens / tokens[:_BLANK].sum() + _LEAST_PRIOR)
            self._chances[number] = node.chances(len(tokens))
