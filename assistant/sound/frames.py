"""Sound passes between engines, files and devices as PyAV frames."""

import io
from collections.abc import Iterable, Iterator

import av

# By extension: the container, the codec, and a rate that the codec accepts.
FORMATS = {
    ".wav": ("wav", "pcm_s16le", 22_050),
    ".flac": ("flac", "flac", 22_050),
    ".mp3": ("mp3", "libmp3lame", 22_050),
    ".m4a": ("ipod", "aac", 22_050),
    ".ogg": ("ogg", "libopus", 48_000),
    ".opus": ("ogg", "libopus", 48_000),
}
_BIT_RATE = 32_000


def decode(file: bytes) -> list[av.AudioFrame]:
    with av.open(io.BytesIO(file), "r") as container:
        return list(container.decode(audio=0))


def encode(frames: Iterable[av.AudioFrame], extension: str) -> bytes:
    kind, codec, rate = FORMATS[extension]
    file = io.BytesIO()
    with av.open(file, "w", kind) as container:
        stream = container.add_stream(codec, rate, {"compression_level": "0"}, layout="mono")
        assert isinstance(stream, av.AudioStream)
        stream.bit_rate = _BIT_RATE
        container.start_encoding()
        for frame in frames:
            frame.pts = None
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return file.getvalue()


def frame_of(samples: bytes, rate: int) -> av.AudioFrame:
    """From 16-bit mono samples."""
    frame = av.AudioFrame("s16", "mono", len(samples) // 2)
    frame.planes[0].update(samples)
    frame.sample_rate = rate
    return frame


class Resampler:
    """To 16-bit mono samples at `rate`, in blocks of `size`."""

    def __init__(self, rate: int, size: int) -> None:
        self._resampler = av.AudioResampler("s16", "mono", rate, size)

    def blocks(self, frame: av.AudioFrame | None) -> list[bytes]:
        """None ends the sound, whose last block may be shorter."""
        return [
            bytes(block.planes[0])[: block.samples * 2]  # Planes are padded.
            for block in self._resampler.resample(frame)
        ]


def resampled(frames: Iterable[av.AudioFrame], rate: int, size: int) -> Iterator[bytes]:
    resampler = Resampler(rate, size)
    for frame in frames:
        yield from resampler.blocks(frame)
    yield from resampler.blocks(None)
