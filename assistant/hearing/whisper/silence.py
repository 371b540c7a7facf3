"""The silence that would fill the rest of Whisper's 30 seconds, worked out once.

Whisper rests its attention on a few frames of that silence. Deprived of them by a short window, it
mishears, repeats itself, or hears nothing at all. So each layer is given their keys and values.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.hearing.local.sessions import session

Floats = NDArray[np.float32]

_FILE = "silence.npz"
_FULL_WINDOW = 1500  # In the encoder's frames, of 20 ms each.
_FIRST_KEPT = 500
_STOOD_FOR = 1200
_SILENT_LEVEL = -0.6  # In the spectrogram of a clip of ordinary loudness.
_DECODER_FRAMES = 100
_UNUSUAL_FRAMES, _USUAL_FRAMES = 64, 64  # For the encoder. Each usual one stands for many.


class Silence(NamedTuple):
    """Keys, then values, layer after layer."""

    encoder: Floats
    weights: Floats  # The logarithm of how many frames each of the encoder's stands for.
    decoder: Floats


def load(folder: Path) -> Silence:
    with np.load(folder / _FILE) as arrays:
        return Silence(*(arrays[name] for name in Silence._fields))


def save(probe: Path) -> None:
    """`probe` is an encoder that also gives the keys and values of its own layers, last."""
    encoder = session(probe, gpu=False)
    features, _, *past = encoder.get_inputs()
    inputs = {
        "features": np.full((1, features.shape[1], 2 * _FULL_WINDOW), _SILENT_LEVEL, np.float32),
        "mask": np.zeros((1, 1, _FULL_WINDOW, _FULL_WINDOW), np.float32),
    }
    inputs |= {it.name: np.zeros((1, it.shape[1], 0, it.shape[3]), np.float32) for it in past}
    layers = [layer[:, :, _FIRST_KEPT:] for layer in encoder.run(None, inputs)]
    for_decoder, own = layers[: -len(past)], layers[-len(past) :]

    unusual = np.argsort(-sum(map(_unusualness, for_decoder[::2])))[:_DECODER_FRAMES]
    frames = [_sampled(keys) for keys in own[::2]]
    many = (_STOOD_FOR - _UNUSUAL_FRAMES) / _USUAL_FRAMES
    np.savez(
        probe.with_name(_FILE),
        encoder=np.stack([it[:, :, frames[number // 2]] for number, it in enumerate(own)]),
        weights=np.log([1] * _UNUSUAL_FRAMES + [many] * _USUAL_FRAMES, dtype=np.float32),
        decoder=np.stack([it[:, :, unusual] for it in for_decoder]),
    )


def _sampled(keys: Floats) -> NDArray[np.intp]:
    """The frames that stand out, then others at even intervals."""
    unusual, usual = np.split(np.argsort(-_unusualness(keys)), [_UNUSUAL_FRAMES])
    even = np.linspace(0, len(usual) - 1, _USUAL_FRAMES).astype(np.intp)
    return np.concatenate([unusual, np.sort(usual)[even]])


def _unusualness(keys: Floats) -> Floats:
    distances = np.square(keys - np.median(keys, axis=2, keepdims=True))
    return np.asarray(distances.sum(axis=(0, 1, 3)))
