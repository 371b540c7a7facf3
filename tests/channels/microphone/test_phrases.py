"""SpeechRecognition and the real voice detector, fed faster than real time."""

import numpy as np
import pytest

from assistant.channels.microphone.capture import CHUNK_SAMPLES, Chunk
from assistant.channels.microphone.endpointing import Endpointer
from assistant.channels.microphone.phrases import phrases
from assistant.requests import NeverMind
from assistant.sound.samples import RATE
from assistant.transcripts import Heard
from benchmarks.room import seconds_of, silence, voiced


def lengths(samples):
    """In seconds, of each phrase found."""
    size = 2 * CHUNK_SAMPLES
    chunks = (Chunk(samples[at : at + size]) for at in range(0, len(samples) - size, size))
    endpointer = Endpointer(lambda clip, _: Heard(str(seconds_of(clip)), NeverMind()), 0.8, set)
    return [float(heard.text) for heard in phrases(chunks, endpointer)]


def mixed(samples, background):
    voice = np.frombuffer(samples, np.int16)
    return (voice / 2 + background(np.arange(len(voice)) / RATE)).astype(np.int16).tobytes()


def hiss(time):
    return np.random.default_rng(0).normal(0, 200, len(time))


def music(time):
    notes = 220 * 2 ** (np.array([0, 4, 7, 12])[(time * 3).astype(int) % 4] / 12)
    return 1500 * np.sin(2 * np.pi * notes * time) * np.exp(-3 * (time * 3 % 1))


def dice(time):
    return 30 * hiss(time) * np.exp(-60 * (time % 0.23))


@pytest.mark.parametrize("background", [np.zeros_like, hiss, music, dice])
def test_only_a_voice_makes_a_phrase_and_the_background_does_not_prolong_it(order, background):
    (length,) = lengths(mixed(silence(4) + order + silence(4), background))
    assert seconds_of(order) < length < seconds_of(order) + 1


@pytest.mark.parametrize("word", ["oui", "non", "dix"])
def test_a_short_answer_is_kept(room, word):
    assert len(lengths(silence(1) + voiced(word) + silence(2))) == 1


def test_no_order_is_lost_or_cut_where_the_recogniser_starts_afresh(order):
    found = lengths((order + silence(0.95)) * 30 + silence(1))
    assert len(found) == 30
    assert min(found) > seconds_of(order)
