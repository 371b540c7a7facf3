"""Run the two graphs: encode a window of sound once, then grow a tree of tokens against it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from assistant.hearing.errors import HearingError
from assistant.hearing.whisper.spectrogram import spectrogram
from assistant.sound.samples import RATE, Samples

ROOT = -1

_SILENCE_AFTER_SECONDS = 1.5
_SHORTEST_WINDOW_SECONDS = 6
_LONE_WORD_SECONDS = 1
_LEAD_IN_SECONDS = 0.3
_FULL_WINDOW_FRAMES = 3000
_SILENT_LEVEL = -0.6  # In the spectrogram of a clip of ordinary loudness.
_RESTING_FRAMES = 100
_RESTING_FILE = "resting.npy"
_HIDDEN = np.float32(-1e9)


def uses_gpu(device: str) -> bool:
    has_gpu = "CUDAExecutionProvider" in onnxruntime.get_available_providers()
    if device == "cuda" and not has_gpu:
        raise HearingError("hearing.no_gpu")
    return has_gpu and device != "cpu"


class Network:
    def __init__(self, folder: Path, gpu: bool) -> None:
        self._encoder = _session(folder / "encoder.onnx", gpu)
        self._decoder = _session(folder / "decoder.onnx", gpu)
        self._resting = np.load(folder / _RESTING_FILE)
        self._bands: int = self._encoder.get_inputs()[0].shape[1]

    def listen(self, samples: Samples) -> "Tree":
        """Encode the clip alone, not Whisper's usual 30 seconds: the cost follows the length."""
        if len(samples) < _LONE_WORD_SECONDS * RATE:  # An abrupt start costs its first sound.
            samples = np.pad(samples, (int(_LEAD_IN_SECONDS * RATE), 0))
        silence = max(_SILENCE_AFTER_SECONDS * RATE, _SHORTEST_WINDOW_SECONDS * RATE - len(samples))
        features = spectrogram(np.pad(samples, (0, int(silence))), self._bands)
        layers = self._encoder.run(None, {"features": features[None]})
        pairs = zip(layers, self._resting, strict=True)
        return Tree(self._decoder, [np.concatenate(pair, axis=2) for pair in pairs])


def save_resting_frames(folder: Path) -> None:
    """Keep the frames that stand out in the last two thirds of a full window of silence.

    The decoder rests its attention on them when it has nothing to listen to. Deprived of them
    by a short window, it mishears more and does not know when to stop.
    """
    encoder = _session(folder / "encoder.onnx", gpu=False)
    shape = (1, encoder.get_inputs()[0].shape[1], _FULL_WINDOW_FRAMES)
    layers = encoder.run(None, {"features": np.full(shape, _SILENT_LEVEL, np.float32)})
    tails = [layer[:, :, layer.shape[2] // 3 :] for layer in layers]
    oddness = sum(
        np.square(keys - np.median(keys, axis=2, keepdims=True)).sum(axis=(0, 1, 3))
        for keys in tails[::2]
    )
    frames = np.argsort(oddness)[-_RESTING_FRAMES:]
    np.save(folder / _RESTING_FILE, np.stack([tail[:, :, frames] for tail in tails]))


def _session(graph: Path, gpu: bool) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    # Shapes change at every call: these would hold on to memory for each one that they meet.
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False
    # Threads that spin gain little on an idle machine, and lose much on a busy one.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    providers = ["CUDAExecutionProvider"] * gpu + ["CPUExecutionProvider"]
    return onnxruntime.InferenceSession(graph, options, providers)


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
