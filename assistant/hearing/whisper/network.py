"""Run the two graphs: encode a window of sound once, then grow a tree of tokens against it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from assistant.hearing.whisper import silence
from assistant.hearing.whisper.sessions import session
from assistant.hearing.whisper.spectrogram import spectrogram
from assistant.sound.samples import RATE, Samples

ROOT = -1

_SILENCE_AFTER_SECONDS = 0.5
_LONE_WORD_SECONDS = 1
_LEAD_IN_SECONDS = 0.3
_HIDDEN = np.float32(-1e9)


class Network:
    def __init__(self, folder: Path, gpu: bool) -> None:
        self._encoder = session(folder / "encoder.onnx", gpu)
        self._decoder = session(folder / "decoder.onnx", gpu)
        self._silence = silence.load(folder)
        features, _, *past = self._encoder.get_inputs()
        self._bands: int = features.shape[1]
        self._past = dict(zip((it.name for it in past), self._silence.encoder, strict=True))

    def listen(self, samples: Samples) -> "Tree":
        """Encode the clip alone, not Whisper's usual 30 seconds: the cost follows the length."""
        is_lone_word = len(samples) < _LONE_WORD_SECONDS * RATE  # An abrupt start costs it a sound.
        padding = (int(is_lone_word * _LEAD_IN_SECONDS * RATE), int(_SILENCE_AFTER_SECONDS * RATE))
        features = spectrogram(np.pad(samples, padding), self._bands)
        frames = (features.shape[1] + 1) // 2
        mask = np.tile(np.pad(self._silence.weights, (0, frames)), (1, 1, frames, 1))
        layers = self._encoder.run(None, {"features": features[None], "mask": mask} | self._past)
        pairs = zip(layers, self._silence.decoder, strict=True)
        return Tree(self._decoder, [np.concatenate(pair, axis=2) for pair in pairs])


class Tree:
    """Tokens that each follow a parent. Nodes are numbered in the order they are added.

    A step costs little more for eight tokens than for one, since its time goes into reading
    the weights: rival transcripts come almost free.
    """

    def __init__(self, decoder: onnxruntime.InferenceSession, sound: list[Samples]) -> None:
        self._decoder = decoder
        names = [value.name for value in decoder.get_inputs()]
        self._past_names = [name for name in names if name.startswith("past")]
        self._sound = dict(zip((n for n in names if n.startswith("sound")), sound, strict=True))
        self._past = [layer[:, :, :0] for layer in sound]
        self._lines: list[list[int]] = []  # Each node's ancestors, and itself.

    def __len__(self) -> int:
        return len(self._lines)

    def grow(
        self, parents: Sequence[int], tokens: Sequence[int], wanted: Sequence[int]
    ) -> NDArray[np.float32]:
        """Add nodes, and give the log-probability of every token after those at `wanted`."""
        mask = np.full((len(tokens), len(self) + len(tokens)), _HIDDEN)
        for row, parent in zip(mask, parents, strict=True):
            self._lines.append([*(self._lines[parent] if parent != ROOT else ()), len(self)])
            row[self._lines[-1]] = 0
        inputs = {
            "tokens": np.array([tokens], np.int64),
            "positions": np.array([[len(n) - 1 for n in self._lines[-len(tokens) :]]], np.int64),
            "mask": mask[None, None],
            "wanted": np.array(wanted, np.int64),
        }
        past = dict(zip(self._past_names, self._past, strict=True))
        *self._past, chances = self._decoder.run(None, inputs | past | self._sound)
        return np.asarray(chances[0])
