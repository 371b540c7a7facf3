import os
import subprocess
import sys

import pytest

from assistant import config
from assistant.sound.frames import decode
from assistant.sound.settings import VoiceSettings
from assistant.speaking import Voice, VoiceError, natural_voice

pytestmark = pytest.mark.slow
pytest.importorskip("piper", reason="needs the piper extra")

MODEL = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
SCRIPT = """
from assistant.speaking import Voice, VoiceError
from assistant.sound.settings import VoiceSettings
try:
    print(Voice(VoiceSettings(engine="piper")).note("Success.", "en")[:4])
except VoiceError as error:
    print(error.message("en"))
"""


def seconds(words, name=""):
    note = Voice(VoiceSettings(engine="piper", voices={"en": name})).note(words, "en")
    return sum(frame.samples / frame.sample_rate for frame in decode(note))


def offline(**environment):
    environment |= {"HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-c", SCRIPT]
    return subprocess.check_output(command, env=os.environ | environment, text=True)


def test_a_voice_from_the_hub_says_every_sentence_and_then_works_offline():
    assert seconds("A critical success. " * 3) > 2.5
    assert "OggS" in offline()


def test_a_voice_from_a_folder(tmp_path):
    from huggingface_hub import hf_hub_download

    for suffix in ("", ".json"):
        source = hf_hub_download("rhasspy/piper-voices", MODEL + suffix)
        (tmp_path / f"mine.onnx{suffix}").symlink_to(source)
    assert seconds("A critical success.", str(tmp_path)) > 0.8


def test_a_folder_with_no_voice_says_what_it_lacks(tmp_path):
    with pytest.raises(VoiceError) as caught:
        seconds("Success.", str(tmp_path))
    assert ".onnx.json" in caught.value.message("en")


def test_no_network_for_the_first_download(tmp_path):
    assert "could not be downloaded" in offline(
        HF_HUB_CACHE=str(tmp_path), XDG_CACHE_HOME=str(tmp_path)
    )


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    with pytest.raises(VoiceError) as caught:
        seconds("Success.")
    assert "souffleur-jdr[piper]" in caught.value.message("en")


@pytest.mark.parametrize(
    "written",
    ["", 'table = "t"\n', "[voice]  # Mine.\nspeed = 1.2\n", "[voice]\nengine = 'system'\n"],
)
def test_the_natural_voice_is_chosen_and_the_rest_of_the_file_kept(tmp_path, written):
    file = tmp_path / "config.toml"
    file.write_text(written)
    natural_voice.install(VoiceSettings(), "en", file)
    assert config.load({"SOUFFLEUR_HOME": str(tmp_path)}).voice.engine == "piper"
    assert all(line in file.read_text() for line in written.splitlines() if "engine" not in line)
