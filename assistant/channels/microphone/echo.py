"""Take Souffleur's own voice out of what the microphone hears, and keep whoever speaks over it.

What was played is known. For each frequency, the room's echo of it is fitted by least squares,
with little weight on the moments when someone else speaks, and subtracted.
"""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from assistant.channels.microphone.capture import CHUNK_SAMPLES, Chunk
from assistant.channels.microphone.speech_queue import Playback
from assistant.sound.samples import RATE, Samples, from_pcm, to_pcm

Spectra = NDArray[np.complex128]  # A row for each frequency, and a column for each hop.

_BATCH_CHUNKS = round(2.5 * RATE / CHUNK_SAMPLES)  # No sound is held back for longer.
_FITTED_SAMPLES = 5 * RATE
_LONGEST_DELAY = 2 * RATE  # From the start of a playback to its first sound in the microphone.
_WINDOW, _HOP = 1024, 256
_TAPS = 14  # Hops of echo that the fit covers.
_ROUNDS = 3
_LEAK = 0.03  # Of the echo's power, taken to be left over however good the fit.
_TAIL = 0.8  # What remains of a sound's power in the room, after each hop.
_SYLLABLE = 8  # Hops.
_STILL_OURS = 0.5  # The correlation with our voice from which what is left is only more of it.


def without_echo(chunks: Iterator[Chunk]) -> Iterator[Chunk]:
    """The same chunks, late by a batch while Souffleur speaks."""
    recorded: list[Chunk] = []  # Since the playback began.
    given = 0
    for chunk in chunks:
        if recorded and chunk.playback is not recorded[0].playback:
            yield from _cleaned(recorded, given, chunk.lag)
            recorded, given = [], 0
        if chunk.playback is None:
            yield chunk
            continue
        recorded.append(chunk)
        if len(recorded) - given == _BATCH_CHUNKS:
            yield from _cleaned(recorded, given, chunk.lag)
            given = len(recorded)


def _cleaned(recorded: list[Chunk], given: int, lag: float) -> Iterator[Chunk]:
    playback = recorded[0].playback
    assert isinstance(playback, Playback)
    if not (waiting := recorded[given:]):
        return
    heard = from_pcm(b"".join(chunk.samples for chunk in recorded))
    others = cancel(heard, playback.samples())[-len(waiting) * CHUNK_SAMPLES :]
    for number, chunk in enumerate(waiting):
        samples = others[number * CHUNK_SAMPLES :][:CHUNK_SAMPLES]
        held = (len(waiting) - 1 - number) * CHUNK_SAMPLES / RATE
        yield replace(chunk, samples=to_pcm(samples.clip(-1, 0.999)), lag=lag + held)


def cancel(heard: Samples, played: Samples) -> Samples:
    """The last seconds of `heard`, without `played`, which began a little after it did."""
    start = max(0, len(heard) - _FITTED_SAMPLES)
    heard = heard[start:]
    if not played.any() or not heard.any():
        return heard
    recording, source = _spectra(heard), _spectra(_aligned(played, heard, start))
    echo = _echo(recording, source)
    if _follows(recording - echo, source):
        return np.zeros_like(heard)
    return _samples(_without_leaks(recording - echo, echo))[: len(heard)]


def _aligned(played: Samples, heard: Samples, start: int) -> Samples:
    """What was played while `heard` was, which is `start` samples into the playback."""
    length = len(heard) + _LONGEST_DELAY
    played = np.pad(played, (_LONGEST_DELAY, start + length))[start : start + length]
    size = 1 << length.bit_length()
    cross = np.fft.rfft(played, size) * np.fft.rfft(heard, size).conj()
    likeness = np.fft.irfft(cross / (np.sqrt(np.abs(cross)) + 1e-9))[:_LONGEST_DELAY]
    # A hop early, so that the fit also covers what comes just before the strongest path.
    return np.pad(played, (0, _HOP))[np.abs(likeness).argmax() + _HOP :][: len(heard)]


def _echo(recording: Spectra, source: Spectra) -> Spectra:
    past = sliding_window_view(np.pad(source, ((0, 0), (_TAPS - 1, 0))), _TAPS, axis=1).copy()
    floor = 1e-3 * np.mean(np.abs(recording) ** 2, axis=1, keepdims=True) + 1e-12
    echo = np.zeros_like(recording)
    for _ in range(_ROUNDS):
        weights = 1 / (_smoothed(np.abs(recording - echo) ** 2, 2) + floor)
        weighted = (past.conj() * weights[..., None]).swapaxes(1, 2)
        products = weighted @ past
        ridge = 1e-4 * np.trace(products, axis1=1, axis2=2).real[:, None, None] / _TAPS + 1e-12
        room = np.linalg.solve(products + ridge * np.eye(_TAPS), weighted @ recording[..., None])
        echo = (past @ room)[..., 0]
    return echo


def _without_leaks(rest: Spectra, echo: Spectra) -> Spectra:
    """Silence what is too faint, beside the echo, to be anything else."""
    leak = _LEAK * np.abs(echo) ** 2
    for hop in range(1, leak.shape[1]):
        leak[:, hop] = np.maximum(leak[:, hop], _TAIL * leak[:, hop - 1])
    power = np.abs(rest) ** 2
    stands_out = power.sum(axis=0, keepdims=True) > leak.sum(axis=0)
    someone_speaks = _smoothed(_smoothed(stands_out, _SYLLABLE) > 1 / 2, 2 * _SYLLABLE) > 0
    return np.asarray(rest * someone_speaks * power / (power + leak + 1e-12))


def _follows(rest: Spectra, source: Spectra) -> bool:
    """Whether the two swell together, frequency by frequency."""
    first, second = (np.abs(it) - np.abs(it).mean(axis=1, keepdims=True) for it in (rest, source))
    second = np.roll(second, 1, axis=1)  # It was aligned a hop early.
    return bool(
        np.sum(first * second) > _STILL_OURS * np.sqrt(np.sum(first**2) * np.sum(second**2))
    )


def _smoothed(values: NDArray[np.floating | np.bool_], reach: int) -> NDArray[np.float64]:
    """The mean over so many hops on either side."""
    padded = np.pad(values, ((0, 0), (reach, reach)), "edge")
    return np.asarray(sliding_window_view(padded, 2 * reach + 1, axis=1).mean(axis=2))


def _spectra(samples: Samples) -> Spectra:
    frames = sliding_window_view(np.pad(samples, _WINDOW), _WINDOW)[::_HOP]
    return np.fft.rfft(frames * _taper()).T


def _samples(spectra: Spectra) -> Samples:
    frames = np.fft.irfft(spectra.T) * _taper()
    samples = np.zeros(len(frames) * _HOP + _WINDOW, np.float32)
    for number, frame in enumerate(frames):
        samples[number * _HOP :][:_WINDOW] += frame
    return samples[_WINDOW:] / np.float32(np.sum(_taper() ** 2) / _HOP)


def _taper() -> NDArray[np.float64]:
    return np.hanning(_WINDOW + 1)[:-1]
