"""The timing rules, with sound in which each sample is the number of the word being said."""

from array import array
from itertools import groupby

import pytest

from assistant.channels.microphone.capture import CHUNK_SAMPLES, Chunk
from assistant.channels.microphone.endpointing import STALE, Endpointer
from assistant.channels.microphone.speech_queue import Playback
from assistant.requests import Chatter, Question, Slot
from assistant.sound.samples import RATE
from assistant.transcripts import Heard

CHUNK_SECONDS = CHUNK_SAMPLES / RATE
WORD_CHUNKS = 10
MEANINGFUL = {"kader", "nyx", "esquive", "moins", "vingt", "dix", "pas"}
REPLY = Playback("réussite")
TALK = ("bla blu " * 3, 0.3)


class Table:
    """Plays words, and silences given in seconds. A word in brackets is said over a reply.

    An order that ends on « dix » is plainly whole.
    """

    def __init__(self, *script, hearing_seconds=0.0, crowded=True):
        self.orders, self.clips, self.lags = [], [], []
        self._words = [""]
        self._hearing_seconds = hearing_seconds
        self._clock = 0.0
        endpointer = Endpointer(self._hear, 0.8, lambda: {"euh", "moins"}, crowded=crowded)
        last_word = 0.0
        for number, (word, echo) in enumerate(self._chunks([1.0, *script, 4.0])):
            now = number * CHUNK_SECONDS
            last_word = now if word else last_word
            self._clock = max(self._clock, now)
            self.lags.append(self._clock - now)
            samples = array("h", [word] * CHUNK_SAMPLES).tobytes()
            heard = endpointer.feed(
                Chunk(samples, self._clock - now, REPLY if echo else None), voiced=word > 0
            )
            if heard and not isinstance(heard.request, Chatter):
                self.orders.append(heard.request.subject)
                self.answered, self.delay = self._clock, self._clock - last_word

    def _chunks(self, script):
        for part in script:
            if isinstance(part, float):
                yield from [(0, False)] * round(part / CHUNK_SECONDS)
                continue
            for word in part.split():
                self._words.append(word.strip("[]"))
                yield from [(len(self._words) - 1, word.startswith("["))] * WORD_CHUNKS

    def _hear(self, samples, own_words):
        self.own_words = own_words
        self._clock += self._hearing_seconds
        self.clips.append(len(samples) / 2 / RATE)
        numbers = array("h", samples)[:: CHUNK_SAMPLES // 2]
        words = [self._words[number] for number, _ in groupby(numbers) if number]
        order = " ".join(word for word in words if word in MEANINGFUL)
        is_order = "esquive" in words and "pas" not in words
        request = Question(Slot.WHO, subject=order) if is_order else Chatter()
        return Heard(" ".join(words), request, whole=words[-1:] == ["dix"])


def test_an_order_is_heard_once_and_during_the_pause():
    table = Table("kader esquive moins vingt", hearing_seconds=0.5)
    assert table.orders == ["kader esquive moins vingt"]
    assert len(table.clips) == 1
    assert table.delay == pytest.approx(0.8, abs=0.05)


@pytest.mark.parametrize("hearing_seconds", [0.0, 0.5, 2.0])
@pytest.mark.parametrize(
    "script",
    [
        ("kader esquive", 0.7, "moins vingt"),
        ("kader", 0.3, "esquive", 0.3, "moins", 0.3, "vingt"),
        ("kader", 1.4, "esquive moins vingt"),
        ("kader esquive moins", 1.4, "vingt"),
        ("kader esquive", 0.6, "euh", 1.4, "moins vingt"),
        ("kader esquive", 0.4, *TALK, "moins vingt"),
        ("kader", 0.3, *TALK, "esquive moins vingt"),
        ("kader", 0.3, *TALK * 2, "bla blu", 0.3, "esquive moins vingt"),
    ],
)
def test_a_hesitation_cuts_nothing(script, hearing_seconds):
    assert Table(*script, hearing_seconds=hearing_seconds).orders == ["kader esquive moins vingt"]


def test_an_order_taken_back_in_the_same_breath_is_not_carried_out():
    assert Table("kader esquive", 0.5, "pas").orders == []


def test_a_pause_parts_two_orders():
    assert Table("kader esquive", 0.9, "nyx esquive").orders == ["kader esquive", "nyx esquive"]


@pytest.mark.parametrize("talk", [TALK, TALK[:1]], ids=["with breaths", "with none"])
def test_an_order_in_endless_talk_is_carried_out_once_while_it_goes_on(talk):
    table = Table(*talk * 10, "kader esquive", *talk * 30, hearing_seconds=0.5)
    assert table.orders == ["kader esquive"]
    assert table.answered < 45
    assert max(table.clips) < 28


def test_long_chatter_is_not_cut_inside_a_sentence():
    warning = ("pas bla blu bla blu", 0.6, "bla blu " * 6, "esquive bla blu.", 0.3)
    assert Table(*warning, *TALK, "bla blu").orders == []


def test_steady_chatter_builds_no_backlog():
    table = Table(*TALK * 300, 1.0, "kader esquive", hearing_seconds=1.5)
    assert table.orders == ["kader esquive"]
    assert max(table.lags) < 3.1
    assert table.delay < 3
    assert max(table.clips) < 12


def test_a_machine_slower_than_the_talk_skips_some_and_never_halves_an_order():
    table = Table(*("kader", 0.3, "esquive moins vingt", 1.0) * 100, hearing_seconds=4.0)
    assert set(table.orders) == {"kader esquive moins vingt"}
    assert max(table.lags) < STALE + 8


@pytest.mark.parametrize(
    "script",
    [
        ("[kader] [esquive] [moins] [vingt]",),
        ("[kader] esquive moins vingt",),
        ("kader esquive [moins] [vingt]",),
    ],
)
def test_a_phrase_that_overlaps_a_reply_is_heard_with_our_own_words_in_mind(script):
    table = Table(*script)
    assert (table.orders, table.own_words) == (["kader esquive moins vingt"], REPLY.words)


def test_a_later_phrase_owes_nothing_to_the_reply():
    assert Table("[bla] [blu] [bla]", 1.0, "kader esquive").own_words == ""


@pytest.mark.parametrize("hearing_seconds", [0.1, 0.4])
def test_a_whole_order_does_not_wait_for_the_pause(hearing_seconds):
    assert Table("kader esquive moins dix", hearing_seconds=hearing_seconds).delay < 0.65


def test_words_that_came_while_a_whole_order_was_being_heard_still_count():
    assert Table("kader esquive moins dix", 0.55, "pas", hearing_seconds=0.6).orders == []


def test_push_to_talk_waits_for_the_end_however_long_the_aside():
    table = Table("kader esquive", *TALK * 6, "moins vingt", crowded=False)
    assert table.orders == ["kader esquive moins vingt"]
