import av
import numpy as np
import pytest

from assistant import limits
from assistant.hearing import HearingError
from assistant.hearing.decoding import samples_of
from assistant.messages import Sound
from assistant.sound.samples import RATE


def write_tone(path, codec, rate=48_000, layout="mono", seconds=1):
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(rate * seconds) / rate, dtype=np.float32)
    frame = av.AudioFrame.from_ndarray(tone[None], format="flt", layout="mono")
    frame.sample_rate = rate
    with av.open(path, "w") as container:
        stream = container.add_stream(codec, rate=rate, layout=layout)
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def refusal(sound):
    with pytest.raises(HearingError) as caught:
        samples_of(sound)
    return caught.value


@pytest.mark.parametrize(
    ("name", "codec", "rate", "layout"),
    [
        ("a.wav", "pcm_s16le", 8_000, "mono"),
        ("a.wav", "pcm_s24le", 96_000, "stereo"),
        ("a.ogg", "libopus", 48_000, "mono"),
        ("a.mp3", "libmp3lame", 44_100, "stereo"),
        ("a.m4a", "aac", 44_100, "stereo"),
        ("a.flac", "flac", 22_050, "mono"),
        ("a.webm", "libopus", 48_000, "mono"),
    ],
)
def test_every_format_gives_the_same_tone(tmp_path, name, codec, rate, layout):
    path = write_tone(tmp_path / name, codec, rate, layout)
    samples = samples_of(Sound(path))
    assert len(samples) == pytest.approx(RATE, rel=0.06)
    assert np.abs(np.fft.rfft(samples, RATE)).argmax() == 440
    assert np.array_equal(samples_of(Sound(path.read_bytes())), samples)


def test_the_extension_does_not_matter(tmp_path):
    path = write_tone(tmp_path / "a.ogg", "libopus").rename(tmp_path / "note.wav")
    assert len(samples_of(Sound(path))) == pytest.approx(RATE, rel=0.06)


def test_raw_samples_are_scaled_and_half_a_sample_is_dropped():
    assert samples_of(Sound(b"\x00\x40\x00\x80\x01", raw=True)).tolist() == [0.5, -1.0]


@pytest.mark.parametrize("content", [b"", b"jet de Perception\n" * 99, bytes(range(256)) * 99])
def test_a_file_that_is_not_sound_is_refused(tmp_path, content):
    (path := tmp_path / "a.wav").write_bytes(content)
    assert refusal(Sound(path)).key == refusal(Sound(content)).key == "hearing.not_sound"


def test_a_playlist_is_not_followed(tmp_path, monkeypatch):
    write_tone(tmp_path / "private.wav", "pcm_s16le")
    monkeypatch.chdir(tmp_path)
    assert refusal(Sound(b"ffconcat version 1.0\nfile private.wav\n")).key == "hearing.not_sound"


@pytest.mark.parametrize("name", ["absent.ogg", ".", "a\0b"])
def test_a_path_that_cannot_be_opened_is_named(tmp_path, name):
    assert str(tmp_path) in refusal(Sound(tmp_path / name)).message("fr")


def test_a_sound_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SOUND_SECONDS", 2)
    path = write_tone(tmp_path / "a.flac", "flac", seconds=3)
    assert "2 seconds" in refusal(Sound(path)).message("en")
    assert refusal(Sound(bytes(6 * RATE), raw=True)).key == "hearing.too_long"
