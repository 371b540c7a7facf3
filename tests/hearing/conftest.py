from pathlib import Path

import pytest

from assistant.hearing import Recogniser
from assistant.hearing.settings import HearingSettings
from assistant.messages import Sound
from assistant.understanding.context import Context, Role, Roster
from assistant.understanding.heard import choose


@pytest.fixture(scope="package")
def recogniser():
    return Recogniser(HearingSettings())


@pytest.fixture
def hear(recogniser):
    return lambda sound, context: choose(recogniser.transcribe(sound, context), context)


@pytest.fixture
def context():
    cast = (Role("Nyx", "Léa"), Role("Kader", "Marc"), Role("Garde", npc=True))
    traits = ("perception", "fray", "infiltration", "investigation", "climbing")
    return Context(Roster(cast=cast, traits=traits), speaker="Nyx")


@pytest.fixture
def clip():
    """Recorded once, in synthetic voices: a synthesiser's output varies between machines."""
    return lambda name: Sound(Path(__file__).with_name("clips") / f"{name}.ogg")
