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
    """Recorded once, in synthetic voices: a synthesiser's output varies between machines."""
    return lambda name: Sound(Path(__file__).with_name("clips") / f"{name}.ogg")
