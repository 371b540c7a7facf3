import shutil
import subprocess
from pathlib import Path

import pytest

from assistant.hearing import Ear
from assistant.hearing.settings import HearingSettings
from assistant.messages import Sound
from assistant.understanding.context import Context, Role, Roster


@pytest.fixture(scope="package")
def ear():
    return Ear(HearingSettings())


@pytest.fixture
def context():
    cast = (Role("Nyx", "Léa"), Role("Kader", "Marc"), Role("Garde", npc=True))
    traits = ("perception", "fray", "infiltration", "investigation", "climbing")
    return Context(Roster(cast=cast, traits=traits), speaker="Nyx")


@pytest.fixture
def clip():
    return lambda name: Sound(Path(__file__).with_name("clips") / f"{name}.ogg")


@pytest.fixture
def voiced(tmp_path):
    if not shutil.which("espeak-ng"):
        pytest.skip("needs espeak-ng")

    def voice(words, language="fr"):
        file = tmp_path / "voiced.wav"
        subprocess.run(["espeak-ng", "-v", language, "-s", "140", "-w", file, words], check=True)
        return Sound(file.read_bytes())

    return voice
