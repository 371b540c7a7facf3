"""`souffleur voice` as a process, on a virtual microphone and speaker."""

import re
import shutil
import signal
import subprocess
import time

import numpy as np
import pytest

from assistant.config import Config
from assistant.hearing import Recogniser
from benchmarks.room import SOUFFLEUR, samples_of, silence

pytestmark = pytest.mark.slow

LISTENING = "J’écoute"
HEARD = "Entendu"
BEFORE_THE_MODIFIER = 1.84  # Seconds into the order.


def start(room, *options, **environment):
    program = room.start(*SOUFFLEUR, "voice", *options, environment=environment)
    program.expect("Ctrl-C")
    return program


def envelope(samples):
    return (
        np.abs(np.frombuffer(samples, np.int16)[: len(samples) // 640 * 320])
        .reshape(-1, 320)
        .mean(1)
    )


def test_an_order_among_chatter_is_rolled_and_answered_aloud(room, order, chatter, tmp_path):
    Recogniser(Config(tmp_path).hearing).warm_up()
    # On a busy machine the virtual devices add silences, and speech that waits too long is skipped.
    room.configure('voice.pause = 1.5\nhearing.second_model = ""')
    program = start(room, "--microphone", "PULS", HF_HUB_OFFLINE="1")
    speaker = room.record("spk")
    program.type("nouveau PNJ Solène : Kinésique 68")
    speaker.wait_for_sound(time.monotonic())
    speaker.wait_for_quiet()

    asked = time.monotonic()
    cut = len(silence(BEFORE_THE_MODIFIER))
    room.play(chatter + silence(5) + order[:cut] + silence(0.5) + order[cut:])
    speaker.wait_for_sound(asked)
    speaker.wait_for_quiet()

    assert program.output.count(HEARD) == 1
    assert "Solène · Kinésique" in program.output
    assert "−10" in program.output
    # The same request with the same die, typed, gives the words that should have been spoken.
    die = re.search(r"🎲 (\d+)", program.output)[1]
    typed = f"Solène, Kinésique à -10, j'ai fait {int(die)}"
    command = [*SOUFFLEUR, typed, "--output", tmp_path / "expected.wav"]
    subprocess.run(command, env=room.environment, check=True)
    expected = samples_of((tmp_path / "expected.wav").read_bytes())
    spoken = speaker.audible(asked)
    assert len(spoken) > 100
    recorded, wanted = envelope(speaker.samples(asked)), envelope(expected)
    # Block by block from the loudest, so that a gap in the playback is no matter.
    loudest, expected = (np.sort(it)[::-1][: len(wanted) // 2] for it in (recorded, wanted))
    assert np.linalg.norm(loudest - expected) < 0.2 * np.linalg.norm(expected)
    assert recorded.sum() == pytest.approx(wanted.sum(), rel=0.05)

    program.process.send_signal(signal.SIGINT)
    assert program.process.wait() == 0
    kept = b"".join(path.read_bytes() for path in room.home.rglob("*") if path.is_file())
    assert "chips" not in program.output
    assert b"chips" not in kept
    assert order[8000:8064] not in kept


@pytest.mark.parametrize("room", [{"echo": True}], indirect=True)
def test_a_bare_word_answers_the_question_just_spoken(room, answer):
    program, microphone = start(room), room.record("mic")
    program.type("fais un jet")
    microphone.wait_for_sound(time.monotonic())
    microphone.wait_for_quiet()
    room.play(answer)
    program.expect("· Esquive")
    assert program.output.count(HEARD) == 1


@pytest.mark.parametrize("room", [{"echo": True}], indirect=True)
def test_it_never_hears_itself_and_hears_again_at_once(room, transcriber, order):
    program, microphone = start(room), room.record("mic")
    program.type("jet de Perception 55")
    microphone.wait_for_sound(time.monotonic())
    microphone.wait_for_quiet(1.2)
    assert not transcriber.clips
    room.play(order)
    program.expect(HEARD)


@pytest.mark.parametrize("room", [{"echo": True}], indirect=True)
def test_an_order_said_over_a_reply_is_carried_out_and_the_reply_is_not(room, order):
    program, microphone = start(room), room.record("mic")
    program.type("nouveau PNJ Solène : Kinésique 68")
    microphone.wait_for_sound(time.monotonic())
    microphone.wait_for_quiet()
    program.type("jet de Perception à +20")
    microphone.wait_for_sound(time.monotonic())
    room.play(silence(0.5) + order)
    program.expect("Solène · Kinésique")
    microphone.wait_for_quiet(4)
    assert program.output.count(HEARD) == 1
    assert "−10" in program.output


def test_push_to_talk_hears_one_request_and_nothing_else(room, transcriber, chatter):
    program = start(room, "--push-to-talk", "--quiet")
    speaker = room.record("spk")
    room.play(chatter + silence(0.5))
    assert not transcriber.clips
    program.type("")
    room.play(silence(0.2) + chatter)
    program.expect(HEARD)
    transcriber.clips.clear()
    room.play(chatter + silence(0.5))
    assert not transcriber.clips
    assert not speaker.audible()


def test_replies_wait_their_turn_and_none_is_cut(room, transcriber, tmp_path):
    request = "Perception 55, j'ai fait 12"
    subprocess.run([*SOUFFLEUR, request, "--output", tmp_path / "one.wav"], env=room.environment)
    one = envelope(samples_of((tmp_path / "one.wav").read_bytes()))
    program, speaker = start(room), room.record("spk")
    program.type("\n".join([request] * 2))
    speaker.wait_for_sound(time.monotonic())
    speaker.wait_for_quiet(1.5)
    assert envelope(speaker.samples()).sum() == pytest.approx(2 * one.sum(), rel=0.05)


@pytest.fixture
def terminal(room, transcriber, tmp_path):
    """The program in a real terminal emulator. Call it with keys; it returns the whole screen."""
    if not shutil.which("tmux"):
        pytest.skip("needs tmux")

    def tmux(*arguments):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", room.home.with_name("tmux"), *arguments]
        return subprocess.check_output(command, env=room.environment, encoding="utf-8")

    def press(*keys, until=lambda screen: True):
        tmux("send-keys", *keys)
        for _ in range(600):
            if until(screen := tmux("capture-pane", "-p", "-S", "-")):
                return screen
            time.sleep(0.1)
        raise TimeoutError(screen)

    tmux("new-session", "-d", "-x", "120", "-y", "30", *SOUFFLEUR, "voice")
    try:
        press(until=lambda screen: f"● {LISTENING}" in screen)
        yield press
    finally:
        tmux("kill-server")


def test_a_key_silences_it_and_a_secret_shows_only_between_two_keys(room, terminal):
    speaker = room.record("spk")
    terminal(*["Perception 55", "Enter"] * 8, until=lambda screen: screen.count("🎲") == 8)
    speaker.wait_for_sound(time.monotonic())
    terminal("Space", "BSpace")
    speaker.wait_for_quiet()
    assert len(speaker.audible()) < 800  # Of 10 ms each. Eight replies would be twice as many.

    request = "jet secret de Perception 55, j'ai fait quarante-sept"

    def die_shows(screen):
        return "47" in screen.partition(request)[2]

    assert not die_shows(terminal(request, "Enter", until=lambda screen: "Ctrl-S" in screen))
    terminal("C-s", until=die_shows)
    terminal("Space", until=lambda screen: not die_shows(screen))


def test_a_secret_sounds_the_same_whatever_the_die(room, transcriber):
    program, speaker = start(room), room.record("spk")
    energies = []
    for die in (11, 97):
        asked = time.monotonic()
        program.type(f"jet secret de Perception 55, j'ai fait {die}")
        program.expect("Un secret attend")
        speaker.wait_for_sound(asked)
        speaker.wait_for_quiet()
        energies.append(envelope(speaker.samples(asked)).sum())
    assert energies[0] == pytest.approx(energies[1], rel=0.02)
    assert "🎲 11" not in program.output
    program.type("")
    program.expect("🎲 11")
