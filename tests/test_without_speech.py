"""Where the speech libraries have no build, typed play works and the voice says what it lacks."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

CLIP = Path(__file__).parent / "hearing/clips/yes.ogg"
SOUFFLEUR = """
import sys
absent = "av huggingface_hub numpy onnx onnxruntime pyttsx3 sounddevice speech_recognition Stemmer"
sys.modules.update(dict.fromkeys(absent.split()))
import assistant.channels.telegram.startup
from assistant.cli import main
sys.exit(main())
"""


@pytest.fixture
def souffleur(tmp_path):
    def run(*arguments, lines=""):
        done = subprocess.run(
            [sys.executable, "-c", SOUFFLEUR, *arguments],
            env=os.environ | {"SOUFFLEUR_HOME": str(tmp_path)},
            input=lines,
            capture_output=True,
            encoding="utf-8",
        )
        assert "Traceback" not in done.stderr
        return done.stdout + done.stderr

    return run


def test_a_typed_roll_is_ruled(souffleur):
    assert "réussite" in souffleur("Perception 55, j'ai fait 12")


def test_a_rule_is_found_without_the_compiled_stemmer(souffleur):
    assert "+10" in souffleur("comment marche le travail d'équipe ?")


@pytest.mark.parametrize(
    "arguments", [["voice"], ["voice", "--devices"], ["doctor"], ["--speak", "1d6"]]
)
def test_the_voice_names_what_is_missing(souffleur, arguments):
    assert "onnxruntime" in souffleur(*arguments)


def test_a_sound_gets_the_same_explanation(souffleur):
    line = f'{{"table": "t", "player": "Léa", "audio": "{CLIP.as_posix()}"}}\n'
    assert "onnxruntime" in souffleur("json", lines=line)
