"""Through the real model."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from msgspec.structs import replace

from assistant.hearing.decoding import samples_of
from assistant.messages import Sound
from assistant.requests import Chatter, NotUnderstood, Question, Slot
from assistant.sound.samples import RATE
from assistant.transcripts import Heard
from assistant.understanding.lexicon.tokens import tokenize
from assistant.understanding.reading import understand

pytestmark = pytest.mark.slow

TIME = np.arange(4 * RATE) / RATE
NOISE = np.random.default_rng(0).normal(size=len(TIME))
TUNE = 220 * 2 ** (np.array([0, 4, 7, 12, 7, 4, 2, 5]).repeat(RATE // 2) / 12)
NOT_SPEECH = {
    "nothing": TIME[:0],
    "silence": 0 * TIME,
    "hiss": 0.1 * NOISE,
    "dice": 0.3 * NOISE * np.exp(-60 * (TIME % 0.17)),
    "music": sum(np.sin(2 * np.pi * n * TUNE * TIME) / 5 / n for n in (1, 2, 3)),
}


def raw(samples):
    return Sound((samples.clip(-1, 0.999) * 2**15).astype(np.int16).tobytes(), raw=True)


def test_an_order_is_heard_as_if_typed(hear, clip, context):
    heard = hear(clip("kader-esquive"), context)
    assert heard.request == understand("Kader, Esquive à -20", context)


def test_an_order_is_heard_across_a_room(hear, clip, context):
    heard = hear(clip("room-contest"), context)
    assert heard.request == understand("Infiltration de Nyx contre Perception du garde", context)


def test_a_faint_order_is_heard(hear, clip, context):
    heard = hear(raw(samples_of(clip("kader-esquive")) / 100), context)
    assert heard.request == understand("Kader, Esquive à -20", context)


def test_table_talk_is_ignored(hear, clip, context):
    assert hear(clip("chatter"), replace(context, addressed=False)).request == Chatter()


@pytest.mark.parametrize("name", NOT_SPEECH)
def test_what_is_not_speech_gives_nothing(hear, context, name):
    sound = raw(NOT_SPEECH[name])
    assert hear(sound, context) == Heard("", NotUnderstood())
    assert hear(sound, replace(context, addressed=False)) == Heard("", Chatter())


def test_a_lone_yes_is_kept(hear, clip, context):
    roll = understand("jet d'Esquive", context)
    asked = replace(context, addressed=False, pending=Question(Slot.CONFIRM, roll))
    assert hear(clip("yes"), asked).request == roll


def test_a_lone_number_is_kept(hear, clip, context):
    (token, *_) = tokenize(hear(clip("number"), context).text, "fr")
    assert token.number == 74


def test_a_homophone_gives_way_to_the_words_of_the_table(hear, clip, context):
    assert "Kader m'aide" in hear(clip("helper"), context).text


def test_a_long_note_is_heard_whole(hear, clip, context):
    order = np.append(samples_of(clip("kader-esquive")), np.zeros(4 * RATE))
    contest = samples_of(clip("room-contest"))
    text = hear(raw(np.concatenate([contest, *[order] * 5, contest])), context).text
    assert text.count("Nyx") == 2
    assert text.count("Kader") == 5


def test_an_english_table_is_heard_in_english(hear, clip, context):
    context = replace(context, roster=replace(context.roster, language="en"))
    heard = hear(clip("english-order"), context)
    assert heard.request == understand("roll Perception -20", context)


def test_threads_share_one_recogniser(hear, clip, context):
    sounds = [clip("kader-esquive"), clip("chatter")] * 2
    with ThreadPoolExecutor(4) as threads:
        heard = list(threads.map(lambda sound: hear(sound, context), sounds))
    assert heard[0] == heard[2] != heard[1] == heard[3]


def test_after_a_question_its_answers_are_scored_against_the_sound(recogniser, clip, context):
    asked = replace(context, pending=Question(Slot.SCORE, subject="perception"))
    for best, *others in recogniser.transcribe(clip("number"), asked):
        assert best.text == "74"
        assert any(other.text.isdecimal() for other in others)
