from pathlib import Path

import pytest
from huggingface_hub import snapshot_download

from assistant.hearing import Recogniser
from assistant.hearing.local import cache
from assistant.hearing.settings import HearingSettings
from assistant.messages import Sound
from assistant.understanding.context import Context, Role, Roster
from assistant.understanding.heard import choose


@pytest.fixture(scope="package")
def recogniser():
    return Recogniser(HearingSettings())


@pytest.fixture(scope="package")
def tiny():
    wanted = ["*config.json", "tokenizer.json", "model.safetensors"]
    return Path(snapshot_download("openai/whisper-tiny", allow_patterns=wanted))


@pytest.fixture
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache.hub, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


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
