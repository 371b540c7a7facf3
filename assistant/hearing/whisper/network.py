"""Run the two graphs: encode a window of sound once, then grow a tree of tokens against it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from assistant.hearing.local.mel import mel_power
from assistant.hearing.local.sessions import session
from assistant.hearing.local.tree import Chances
from assistant.hearing.whisper import silence
from assistant.sound.samples import RATE, Samples

_WINDOW = np.hanning(401)[:-1]
_DECADES = 8  # Of power, kept under the loudest point.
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

    def listen(self, samples: Samples, opening: list[int]) -> "TokenTree":
        return TokenTree(self._decoder, self.encode(samples), opening)

    def encode(self, samples: Samples) -> list[Samples]:
        """The clip alone, not Whisper's usual 30 seconds: the cost follows the length."""
        is_lone_word = len(samples) < _LONE_WORD_SECONDS * RATE  # An abrupt start costs it a sound.
        padding = (int(is_lone_word * _LEAD_IN_SECONDS * RATE), int(_SILENCE_AFTER_SECONDS * RATE))
        features = _spectrogram(np.pad(samples, padding), self._bands)
        frames = (features.shape[1] + 1) // 2
        mask = np.tile(np.pad(self._silence.weights, (0, frames)), (1, 1, frames, 1))
        layers = self._encoder.run(None, {"features": features[None], "mask": mask} | self._past)
        pairs = zip(layers, self._silence.decoder, strict=True)
        return [np.concatenate(pair, axis=2) for pair in pairs]


def _spectrogram(samples: Samples, bands: int) -> NDArray[np.float32]:
    power = mel_power(np.pad(samples, len(_WINDOW) // 2, "reflect"), _WINDOW, bands)
    levels = np.log10(power.clip(min=1e-10))
    return np.asarray(levels.clip(min=levels.max() - _DECADES) / 4 + 1, np.float32)


class TokenTree:
    """A step costs little more for eight tokens than for one, since its time goes into reading
    the weights: rival transcripts come almost free.
    """

    def __init__(
        self, decoder: onnxruntime.InferenceSession, sound: list[Samples], opening: list[int]
    ) -> None:
        self._decoder = decoder
        names = [value.name for value in decoder.get_inputs()]
        self._past_names = [name for name in names if name.startswith("past")]
        self._sound = dict(zip((n for n in names if n.startswith("sound")), sound, strict=True))
        self._past = [layer[:, :, :0] for layer in sound]
        chain = [list(range(length + 1)) for length in range(len(opening))]
        self._lines = chain[-1:]  # The places of each node's tokens, from the opening's first.
        (self.first,) = self._step(chain, opening, [len(opening) - 1])

    def grow(self, parents: Sequence[int], tokens: Sequence[int]) -> list[Chances]:
        for place, parent in enumerate(parents, self._lines[-1][-1] + 1):
            self._lines.append([*self._lines[parent], place])
        return self._step(self._lines[-len(tokens) :], tokens, range(len(tokens)))

    def prior(self, node: int, token: int) -> float:
        return 0.0

    def _step(
        self, lines: list[list[int]], tokens: Sequence[int], wanted: Sequence[int]
    ) -> list[Chances]:
        mask = np.full((len(tokens), lines[-1][-1] + 1), _HIDDEN)
        for row, line in zip(mask, lines, strict=True):
            row[line] = 0
        inputs = {
            "tokens": np.array([tokens], np.int64),
            "positions": np.array([[len(line) - 1 for line in lines]], np.int64),
            "mask": mask[None, None],
            "wanted": np.array(wanted, np.int64),
        }
        past = dict(zip(self._past_names, self._past, strict=True))
        *self._past, chances = self._decoder.run(None, inputs | past | self._sound)
        return list(chances[0])
