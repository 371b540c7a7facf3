"""The log-mel spectrogram that Whisper was trained on."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from assistant.sound.samples import RATE, Samples

_WINDOW, _HOP = 400, 160  # In samples.
_DECADES = 8  # Of power, kept under the loudest point.
# Slaney's mel scale is linear up to a knee, and logarithmic above it.
_KNEE_HERTZ, _KNEE_MELS = 1000, 15
_LOG_HERTZ_PER_MEL = np.log(6.4) / 27


def spectrogram(samples: Samples, bands: int) -> NDArray[np.float32]:
    """A row for each band, and a column for every 10 ms."""
    frames = sliding_window_view(np.pad(samples, _WINDOW // 2, "reflect"), _WINDOW)[::_HOP][:-1]
    power = np.abs(np.fft.rfft(frames * np.hanning(_WINDOW + 1)[:-1])) ** 2
    # Not `@`: BLAS leaves threads spinning, which slows the encoder that runs next.
    levels = np.log10(np.einsum("bf,tf->bt", _filters(bands), power).clip(min=1e-10))
    return np.asarray(levels.clip(min=levels.max() - _DECADES) / 4 + 1, np.float32)


@cache
def _filters(bands: int) -> NDArray[np.float64]:
    """Triangles of equal area, evenly spaced in mels."""
    highest = _KNEE_MELS + np.log(RATE / 2 / _KNEE_HERTZ) / _LOG_HERTZ_PER_MEL
    mels = np.linspace(0, highest, bands + 2)
    above_knee = np.exp((mels - _KNEE_MELS) * _LOG_HERTZ_PER_MEL)
    corners = _KNEE_HERTZ * np.where(mels < _KNEE_MELS, mels / _KNEE_MELS, above_knee)
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    triangles = (
        np.interp(hertz, (low, peak, high), (0, 2 / (high - low), 0))
        for low, peak, high in sliding_window_view(corners, 3)
    )
    return np.stack(list(triangles))
