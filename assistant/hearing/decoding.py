"""From a sound file, or a microphone's PCM, to samples."""

import io
from pathlib import Path
from typing import BinaryIO

import av

from assistant import limits
from assistant.hearing.errors import HearingError
from assistant.messages import Sound
from assistant.sound.samples import RATE, Samples, from_pcm

# FFmpeg also knows playlists, which would have it open other files and addresses.
_FORMATS = "wav,w64,ogg,mp3,mov,aac,flac,matroska,aiff,caf,amr"


def samples_of(sound: Sound) -> Samples:
    source = sound.source
    try:
        with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
            pcm = file.read() if sound.raw else _decode(file)
    except av.FFmpegError as error:
        raise HearingError("hearing.not_sound") from error
    except (OSError, ValueError) as error:
        raise HearingError("hearing.unreadable", path=source) from error
    _check_length(pcm)
    return from_pcm(pcm)


def _decode(file: BinaryIO) -> bytes:
    pcm = bytearray()
    resampler = av.AudioResampler("s16", "mono", RATE)
    options = {"format_whitelist": _FORMATS}
    with av.open(file, "r", options=options, metadata_errors="ignore") as container:
        if not container.streams.audio:
            raise HearingError("hearing.not_sound")
        for frame in container.decode(audio=0):
            for piece in resampler.resample(frame):
                pcm += piece.to_ndarray().tobytes()
            _check_length(pcm)  # As it comes: a header's duration is only a claim.
    return b"".join([pcm, *(piece.to_ndarray().tobytes() for piece in resampler.resample(None))])


def _check_length(pcm: bytes | bytearray) -> None:
    if len(pcm) > 2 * RATE * limits.SOUND_SECONDS:
        raise HearingError("hearing.too_long", seconds=limits.SOUND_SECONDS)
