import os
import tomllib
from pathlib import Path

import pytest

from assistant import config
from assistant.config import Config, ConfigError

EXAMPLE = (Path(__file__).parents[1] / "config.example.toml").read_text(encoding="utf-8")


@pytest.fixture
def load(tmp_path):
    def load(text, **environment):
        (tmp_path / "config.toml").write_text(text, encoding="utf-8")
        return config.load({"SOUFFLEUR_HOME": str(tmp_path), **environment})

    return load


def test_no_file_is_needed(tmp_path):
    assert config.load({"SOUFFLEUR_HOME": str(tmp_path / "new")}) == Config(tmp_path / "new")


def test_the_example_holds_the_defaults(load, tmp_path):
    assert load(EXAMPLE) == Config(tmp_path)


def test_the_example_shows_every_key():
    written = tomllib.loads(EXAMPLE)
    nested = [
        f"{name}.{key}" for name, keys in written.items() if type(keys) is dict for key in keys
    ]
    assert sorted([*written, *nested]) == sorted(config.keys())


def test_a_file_from_notepad_is_read(load):
    assert load('\ufeffplayer = "Léa"\r\n').player_name == "Léa"


def test_the_environment_wins(load):
    loaded = load(
        '[telegram]\ntoken = "1:file"',
        SOUFFLEUR_TELEGRAM_TOKEN="1:environment",
        SOUFFLEUR_TELEGRAM_API="http://127.0.0.1:8081",
    )
    assert loaded.telegram.token == "1:environment"
    assert loaded.telegram.api == "http://127.0.0.1:8081"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('langage = "fr"', ["langage", "language"]),
        ('token = "1:a"', ["telegram.token"]),
        ('[voice]\nlanguage = "fr"', ["voice.language", "«\xa0language"]),
        ('[hearing]\nmodle = "base"', ["hearing.modle", "hearing.model"]),
        ('[telegramme]\ntoken = "1:a"', ["telegramme", "«\xa0telegram\xa0»"]),
        ('language = "english"', ["english", "«\xa0en\xa0»"]),
        ('language = "en"\n[hearing]\ndevice = "CUDA"', ["hearing.device", "value is “cuda”"]),
        ("player = 3", ["player", "texte"]),
        ('telegram = "1:a"', ["[telegram]"]),
        ("language = fr", ["TOML", "line 1"]),
        ('home = "/tmp"', ["home"]),
    ],
)
def test_a_mistake_is_named_with_its_remedy(load, text, named):
    with pytest.raises(ConfigError) as refusal:
        load(text)
    for words in ["config.toml", *named]:
        assert words in str(refusal.value)


def test_a_refusal_never_quotes_a_token(load):
    with pytest.raises(ConfigError) as refusal:
        load('[telegram]\ntoken = ["123:secret"]')
    assert "secret" not in str(refusal.value)


def test_the_settings_never_show_a_key(load):
    loaded = load('[telegram]\ntoken = "1:hush"\n[hearing]\nserver_key = "hush"')
    assert "hush" not in repr((loaded.telegram, loaded.hearing))


if os.name == "posix":

    def test_a_file_with_a_token_becomes_private(load, tmp_path):
        load('[telegram]\ntoken = "1:a"')
        assert (tmp_path / "config.toml").stat().st_mode & 0o077 == 0
