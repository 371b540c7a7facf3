"""The power of a sound in bands of Slaney's mel scale, from which each model makes its input."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from assistant.sound.samples import RATE, Samples

_HOP = RATE // 100
# The scale is linear up to a knee, and logarithmic above it.
_KNEE_HERTZ, _KNEE_MELS = 1000, 15
_LOG_HERTZ_PER_MEL = np.log(6.4) / 27


def mel_power(padded: Samples, window: NDArray[np.float64], bands: int) -> NDArray[np.float64]:
    """A row for each band, and a column for every 10 ms. Half a window is added at both ends."""
    frames = sliding_window_view(padded, len(window))[::_HOP][:-1]
    power = np.abs(np.fft.rfft(frames * window)) ** 2
    # Not `@`: BLAS leaves threads spinning, which slows the encoder that runs next.
    return np.asarray(np.einsum("bf,tf->bt", _filters(bands, len(window)), power))


@cache
def _filters(bands: int, window: int) -> NDArray[np.float64]:
    """Triangles of equal area, evenly spaced in mels."""
    highest = _KNEE_MELS + np.log(RATE / 2 / _KNEE_HERTZ) / _LOG_HERTZ_PER_MEL
    mels = np.linspace(0, highest, bands + 2)
    above_knee = np.exp((mels - _KNEE_MELS) * _LOG_HERTZ_PER_MEL)
    corners = _KNEE_HERTZ * np.where(mels < _KNEE_MELS, mels / _KNEE_MELS, above_knee)
    hertz = np.fft.rfftfreq(window, 1 / RATE)
    triangles = (
        np.interp(hertz, (low, peak, high), (0, 2 / (high - low), 0))
        for low, peak, high in sliding_window_view(corners, 3)
    )
    return np.stack(list(triangles))
