"""Run the encoder on a sound."""

from pathlib import Path

import numpy as np

from assistant.hearing.local.layers import Floats
from assistant.hearing.local.mel import mel_power
from assistant.hearing.local.sessions import session
from assistant.hearing.parakeet.alignments import Alignments
from assistant.hearing.parakeet.conversion import MOST_FRAMES
from assistant.sound.samples import Samples

_WINDOW = np.pad(np.hanning(400), 56)
_EMPHASIS = 0.97
_FLOOR = 2**-24
_PEAK = 0.5  # A faint sound would sink under the floor.
_STEPS_PER_FRAME = 8


class Network:
    def __init__(self, folder: Path, gpu: bool) -> None:
        self._encoder = session(folder / "encoder.onnx", gpu)
        self._predictor = session(folder / "predictor.onnx", gpu)
        self._joiner = session(folder / "joiner.onnx", gpu)
        features, *_, distances = self._encoder.get_inputs()
        self._bands, self._heads = features.shape[-1], distances.shape[1]

    def listen(self, samples: Samples, opening: list[int]) -> Alignments:
        return Alignments(self._predictor, self._joiner, self.encode(samples), opening)

    def encode(self, samples: Samples) -> Floats:
        features = _spectrogram(samples * (_PEAK / np.abs(samples).max(initial=1e-6)), self._bands)
        frames = np.arange(-(-len(features) // _STEPS_PER_FRAME))
        inputs = {
            "features": features[None, None],
            "least": np.array([MOST_FRAMES - frames[-1]], np.int64),
            "most": np.array([MOST_FRAMES + len(frames)], np.int64),
            "distances": np.tile(frames[:, None] + frames[::-1], (1, self._heads, 1, 1)),
        }
        return np.asarray(self._encoder.run(None, inputs)[0][0])


def _spectrogram(samples: Samples, bands: int) -> Floats:
    emphasised = samples - _EMPHASIS * np.append(0, samples[:-1])
    levels = np.log(mel_power(np.pad(emphasised, len(_WINDOW) // 2), _WINDOW, bands) + _FLOOR).T
    return np.asarray((levels - levels.mean(0)) / (levels.std(0, ddof=1) + 1e-5), np.float32)
