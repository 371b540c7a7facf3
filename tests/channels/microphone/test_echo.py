"""A reply comes back into the microphone through a room, and someone speaks over it."""

import numpy as np
import pytest

from assistant.channels.microphone.capture import CHUNK_SAMPLES, Chunk
from assistant.channels.microphone.echo import without_echo
from assistant.channels.microphone.speech_queue import Playback
from assistant.hearing.voice_activity import passages
from assistant.sound.frames import frame_of
from assistant.sound.samples import RATE, from_pcm, to_pcm

pytestmark = pytest.mark.slow

DELAY = round(0.23 * RATE)


@pytest.fixture
def reply(chatter, answer):
    return from_pcm(chatter + answer + chatter)


def through_a_room(samples):
    time = np.arange(RATE // 3) / RATE
    response = 0.02 * np.random.default_rng(0).normal(size=len(time)) * np.exp(-17 * time)
    response[0] = 1
    return np.pad(np.convolve(samples, response), (DELAY, 0))


def saturated(samples):
    return through_a_room(np.tanh(6 * samples) / 6)


def drifting(samples):
    """The speaker's clock and the microphone's differ by 100 parts in a million."""
    steps = np.arange(len(samples))
    return through_a_room(np.interp(steps * 1.0001, steps, samples))


def stuttering(samples):
    """The speaker runs out of sound twice a second."""
    parts = np.array_split(samples, 2 * len(samples) // RATE)
    return through_a_room(np.concatenate([np.pad(it, (0, 37 * n)) for n, it in enumerate(parts)]))


def cleaned(heard, reply):
    playback = Playback("")
    playback.add(frame_of(to_pcm(reply), RATE))
    hiss = np.random.default_rng(1).normal(0, 3e-4, len(heard))
    pcm, size = to_pcm((heard + hiss).clip(-1, 0.999)), 2 * CHUNK_SAMPLES
    chunks = [Chunk(pcm[at : at + size], 0, playback) for at in range(0, len(pcm) - size, size)]
    given = list(without_echo(iter([*chunks, Chunk(bytes(size))])))
    assert len(given) == len(chunks) + 1
    assert max(chunk.lag for chunk in given) < 3
    return from_pcm(b"".join(chunk.samples for chunk in given))


@pytest.mark.parametrize("room", [through_a_room, saturated, drifting, stuttering])
def test_our_own_voice_leaves_no_speech(reply, room):
    assert passages(room(reply).astype(np.float32))
    assert not passages(cleaned(room(reply), reply))


@pytest.mark.parametrize("loudness", [0, 1, 2], ids=["headphones", "as loud", "louder"])
def test_an_order_over_it_is_kept(reply, order, loudness):
    heard, order = loudness * through_a_room(reply) / 2, from_pcm(order) / 2
    heard[RATE : RATE + len(order)] += order
    error = cleaned(heard, reply)[RATE : RATE + len(order)] - order
    assert np.sum(error**2) < 0.15 * np.sum(order**2)
