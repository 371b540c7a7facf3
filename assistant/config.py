"""The settings: defaults, then `config.toml` in the home folder, then the environment."""

import getpass
import os
import stat
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec import inspect as types
from msgspec.structs import fields, replace

import locales
from assistant.channels.telegram.settings import TelegramSettings
from assistant.hearing.settings import HearingSettings
from assistant.sound.settings import VoiceSettings

FILE_NAME = "config.toml"

_EXPECTED = {
    types.StrType: "config.expected.text",
    types.BoolType: "config.expected.switch",
    types.IntType: "config.expected.integer",
    types.FloatType: "config.expected.number",
    types.VarTupleType: "config.expected.list",
    types.StructType: "config.expected.section",
}


class Config(Struct, frozen=True):
    """Every field but `home` is a key of the file. `config.example.toml` explains them."""

    home: Path
    language: str = locales.DEFAULT_LANGUAGE  # Of new tables, and of the command line.
    table: str = "local"  # The table and the player of the terminal and the microphone.
    player: str = ""  # Empty: the name of the account.
    hearing: HearingSettings = HearingSettings()
    voice: VoiceSettings = VoiceSettings()
    telegram: TelegramSettings = TelegramSettings()

    @property
    def player_name(self) -> str:
        try:
            return self.player or getpass.getuser().capitalize()
        except (ImportError, KeyError, OSError):  # A container's user may have no name.
            return "?"


class ConfigError(Exception):
    """Its text is for the user: the file, the key and the remedy. It never quotes a secret."""


class _MistakeError(Exception):
    """A key of the `config` catalogue, and its values."""

    def __init__(self, message: str, /, **values: object) -> None:
        self.message, self.values = message, values


def load(environment: Mapping[str, str] = os.environ) -> Config:
    home = _home(environment)
    path = home / FILE_NAME
    written: dict[str, Any] = {}
    try:
        written = _parse(path)
        config = Config(home, **_checked(written, Config))
        if config.language not in locales.LANGUAGES:
            raise _wrong_choice("language", config.language, locales.LANGUAGES)
    except _MistakeError as mistake:
        language = written.get("language")
        known = str(language) if language in locales.LANGUAGES else locales.DEFAULT_LANGUAGE
        say = locales.catalogue(known, "config")
        reason = say(mistake.message, **mistake.values)
        raise ConfigError(say("config.mistake", path=path, reason=reason)) from None
    if config.telegram.token or config.hearing.server_key:
        _keep_private(path)
    telegram = replace(
        config.telegram,
        token=environment.get("SOUFFLEUR_TELEGRAM_TOKEN") or config.telegram.token,
        api=environment.get("SOUFFLEUR_TELEGRAM_API") or config.telegram.api,
    )
    return replace(config, telegram=telegram)


def keys(section: type[Struct] = Config, prefix: str = "") -> list[str]:
    """Every key that the file may hold, with its section: `telegram.token`."""
    found = []
    for name, kind in _kinds(section).items():
        found.append(prefix + name)
        if _is_section(kind):
            found += keys(kind, f"{prefix}{name}.")
    return found


def _home(environment: Mapping[str, str]) -> Path:
    if folder := environment.get("SOUFFLEUR_HOME"):
        return Path(folder).expanduser()
    from platformdirs import user_data_path

    return user_data_path("souffleur", appauthor=False)


def _parse(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise _MistakeError("config.unreadable", cause=error.strerror) from None
    except UnicodeDecodeError:
        raise _MistakeError("config.encoding") from None
    except tomllib.TOMLDecodeError as error:
        raise _MistakeError("config.syntax", cause=error) from None


def _keep_private(path: Path) -> None:
    with suppress(OSError):  # A read-only mount is the administrator's to protect.
        if (mode := path.stat().st_mode) & (stat.S_IRWXG | stat.S_IRWXO):
            path.chmod(mode & stat.S_IRWXU)


def _kinds(section: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in fields(section) if field.name != "home"}


def _is_section(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def _checked(written: dict[str, Any], section: type[Struct], prefix: str = "") -> dict[str, Any]:
    kinds = _kinds(section) if written else {}
    values = {}
    for name, value in written.items():
        key = prefix + name
        if name not in kinds:
            # A key under the wrong heading is the likeliest slip.
            elsewhere = [known for known in keys() if known.rpartition(".")[2] == name]
            nearest = _nearest(key, elsewhere or keys())
            raise _MistakeError("config.unknown_key", name=key, nearest=nearest)
        if _is_section(kinds[name]) and isinstance(value, dict):
            values[name] = kinds[name](**_checked(value, kinds[name], f"{key}."))
        else:
            values[name] = _converted(key, value, kinds[name])
    return values


def _converted(key: str, value: object, kind: Any) -> object:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        match types.type_info(kind):
            case types.LiteralType(values=choices):
                raise _wrong_choice(key, value, map(str, choices)) from None
            case types.IntType(ge=low, le=high) | types.FloatType(ge=low, le=high) if (
                low is not None and high is not None
            ):
                raise _MistakeError("config.expected.range", name=key, low=low, high=high) from None
            case expected:
                message = _EXPECTED.get(type(expected), "config.expected.other")
                raise _MistakeError(message, name=key, cause=error) from None


def _wrong_choice(key: str, value: object, choices: Iterable[str]) -> _MistakeError:
    choices = list(choices)
    nearest = _nearest(str(value), choices)
    return _MistakeError(
        "config.wrong_choice", name=key, value=value, nearest=nearest, choices=", ".join(choices)
    )


def _nearest(word: str, choices: list[str]) -> str:
    from difflib import get_close_matches

    return get_close_matches(word.lower(), choices, n=1, cutoff=0)[0]
