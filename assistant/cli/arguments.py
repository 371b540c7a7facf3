"""The command line, where anything that is not clearly a command or an option is a request.

argparse would take « -10 » for an option, and « restore my Moxie » for a command.
"""

import os
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import fields

import locales
from assistant.errors import ExplainedError


class Command(StrEnum):
    ASK = ""  # With no words, a conversation.
    JSON = "json"
    TELEGRAM = "telegram"
    VOICE = "voice"
    DOCTOR = "doctor"
    IMPORT = "import"
    BOOK = "book"
    EXPLAIN = "explain"
    BACKUP = "backup"
    RESTORE = "restore"
    TABLES = "tables"
    DELETE_TABLE = "delete-table"
    DELETE_PLAYER = "delete-player"


class Arguments(Struct, frozen=True):
    """Each field after `words` is an option: `push_to_talk` is `--push-to-talk`."""

    command: Command = Command.ASK
    words: tuple[str, ...] = ()
    help: bool = False
    version: bool = False
    language: str = ""
    table: str = ""
    player: str = ""
    speak: bool = False
    output: str = ""
    yes: bool = False
    microphone: str = ""
    speaker: str = ""
    push_to_talk: bool = False
    quiet: bool = False
    devices: bool = False


class UsageError(ExplainedError):
    catalogue = "cli"


_OPTIONS = {f"--{field.name.replace('_', '-')}": field for field in fields(Arguments)[2:]}
_OPTIONS |= {"-h": _OPTIONS["--help"], "--aide": _OPTIONS["--help"]}
_NEED_AN_ARGUMENT = {
    Command.IMPORT,
    Command.BOOK,
    Command.EXPLAIN,
    Command.RESTORE,
    Command.DELETE_PLAYER,
}


def parse(argv: Sequence[str]) -> Arguments:
    options: dict[str, Any] = {}
    words: list[str] = []
    rest = iter(argv)
    for argument in rest:
        name, equals, value = argument.partition("=")
        if argument == "--":
            words += rest
        elif option := _OPTIONS.get(name):
            if equals and option.type is bool:  # « --yes=no » must not mean yes.
                raise UsageError("cli.option_takes_no_value", option=name)
            given = option.type is bool or (value if equals else next(rest, ""))
            if not given:
                raise UsageError("cli.option_needs_value", option=name)
            options[option.name] = given
        elif name.startswith("--") and name[2:3].isalpha():
            from difflib import get_close_matches

            nearest = get_close_matches(name, _OPTIONS, n=1, cutoff=0)[0]
            raise UsageError("cli.unknown_option", option=name, nearest=nearest)
        else:
            words.append(argument)
    if options.get("language", locales.DEFAULT_LANGUAGE) not in locales.LANGUAGES:
        raise UsageError("cli.unknown_language", choices=", ".join(locales.LANGUAGES))
    command = Command.ASK if "--" in argv[:1] else _command(words)
    if command in _NEED_AN_ARGUMENT and len(words) == 1 and "help" not in options:
        raise UsageError("cli.command_needs_argument", command=command)
    return Arguments(command, tuple(words[1:] if command else words), **options)


def _command(words: list[str]) -> Command:
    """The first word is a command only if the rest is what that command takes."""
    if not words or words[0] not in set(Command):
        return Command.ASK
    command, rest = Command(words[0]), words[1:]
    match command:
        case Command.IMPORT | Command.BOOK | Command.RESTORE:
            fits = all(map(_is_path, rest))
        case Command.BACKUP | Command.EXPLAIN:
            fits = len(rest) <= 1
        case Command.DELETE_TABLE | Command.DELETE_PLAYER:
            fits = True
        case _:
            fits = not rest
    return command if fits else Command.ASK


def _is_path(word: str) -> bool:
    return Path(word).suffix[1:2].isalpha() or os.sep in word or os.path.exists(word)  # noqa: PTH110
