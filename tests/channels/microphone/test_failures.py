"""Each fault gets one sentence with its remedy, from the channel and from the doctor alike."""

import subprocess
import time

import pytest

from benchmarks.room import SOUFFLEUR, running

WITHOUT_PORTAUDIO = """
import ctypes.util
find = ctypes.util.find_library
ctypes.util.find_library = lambda name: None if "portaudio" in name else find(name)
"""
FAILING_TO_RESTART_ONCE = """
import sounddevice
def fail():
    raise sounddevice.PortAudioError("host error")
sounddevice._initialize = fail
"""


@pytest.fixture
def no_microphone(room):
    room.unplug()
    return {}, "Aucun micro"


@pytest.fixture
def no_portaudio(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(WITHOUT_PORTAUDIO)
    return {"PYTHONPATH": str(tmp_path)}, "libportaudio2"


@pytest.fixture
def unknown_device(room):
    room.configure('voice.microphone = "Jabra"')
    return {}, "Aucun appareil"


@pytest.fixture
def no_voice(room):
    room.configure('voice.voices = { fr = "zzz" }')
    return {}, "Aucune voix"


@pytest.fixture
def no_network(empty_caches):
    return empty_caches | {"HF_HUB_OFFLINE": "1"}, "connexion"


@pytest.fixture
def interrupted_download(failing_hub):
    return failing_hub, "connexion"


DEVICE_FAULTS = ["no_microphone", "no_portaudio", "unknown_device", "no_voice"]
MODEL_FAULTS = ["no_network", "interrupted_download"]


@pytest.fixture(params=DEVICE_FAULTS + MODEL_FAULTS)
def fault(request):
    if request.param in DEVICE_FAULTS:
        request.getfixturevalue("transcriber")
    return request.getfixturevalue(request.param)


@pytest.mark.slow
def test_the_remedy_is_given_once_and_typing_still_works(room, fault):
    environment, remedy = fault
    program = room.start(*SOUFFLEUR, "voice", environment=environment)
    doctor = room.start(*SOUFFLEUR, "doctor", environment=environment)
    program.expect(remedy)
    program.type("lance 3d1+4\nlance 2d1\nquitter")
    program.expect("7")
    assert program.process.wait() == 0
    assert program.output.count(remedy) == 1

    assert doctor.expect(remedy).startswith("✗")
    assert doctor.process.wait() == 1
    assert "Traceback" not in program.output + doctor.output


@pytest.mark.slow
@pytest.mark.parametrize("setup", ["", FAILING_TO_RESTART_ONCE], ids=["", "after a failure"])
def test_a_microphone_plugged_in_again_is_heard_again(room, transcriber, order, setup):
    *python, script = SOUFFLEUR
    program = room.start(*python, setup + script, "voice")
    program.expect("J’écoute")
    room.unplug()
    program.expect("rebranche-le")
    program.type("lance 3d1+4")
    program.expect("7")
    room.plug_in()
    program.expect("J’écoute")
    room.play(order)
    program.expect("Entendu")
    assert "Traceback" not in program.output


@pytest.mark.slow
def test_a_transcription_server_that_fails_is_tried_again(room, transcriber, order):
    transcriber.status = 500
    program = room.start(*SOUFFLEUR, "voice", "--quiet")
    program.expect("J’écoute")
    room.play(order)
    program.expect("500")
    transcriber.status = 200
    room.play(order)
    program.expect("Entendu")


@pytest.mark.slow
def test_with_no_input_and_no_microphone_it_does_not_hang(room, no_microphone):
    command = [*SOUFFLEUR, "voice"]
    done = subprocess.run(command, env=room.environment, stdin=subprocess.DEVNULL, timeout=60)
    assert done.returncode == 1


@pytest.mark.slow
def test_the_doctor_finds_a_sound_room_well_and_a_muted_microphone_not(room, transcriber):
    assert room.start(*SOUFFLEUR, "doctor").expect("que du silence").startswith("✗")
    with open("/dev/urandom", "rb") as hiss:  # noqa: PTH123
        player = ["pacat", "--playback", "--device=mic", "--volume=10000"]
        with running(player, stdin=hiss, env=room.environment):
            doctor = room.start(*SOUFFLEUR, "doctor")
            doctor.expect("Tout est prêt")
    assert doctor.process.wait() == 0
    assert transcriber.url in doctor.output
    assert transcriber.clips


def test_devices_are_listed_with_the_default_marked(room):
    program = room.start(*SOUFFLEUR, "voice", "--devices")
    for words in ("Micros", "(par défaut)", "Haut-parleurs", "(par défaut)"):
        program.expect(words)
    assert program.process.wait() == 0


@pytest.mark.slow
def test_a_speaker_plugged_in_during_the_evening_is_found(room, transcriber, order, tmp_path):
    devices = tmp_path / ".asoundrc"
    program = room.start(
        *SOUFFLEUR, "voice", "--speaker", "enceinte", environment={"HOME": str(tmp_path)}
    )
    program.expect("J’écoute")
    program.type("lance 1d6")
    program.expect("Aucun appareil")
    devices.write_text("pcm.enceinte { type pulse }")
    speaker = room.record("spk")
    program.type("lance 1d6")
    speaker.wait_for_sound(time.monotonic(), timeout=20)
    speaker.wait_for_quiet()
    room.play(order)
    program.expect("Entendu")
