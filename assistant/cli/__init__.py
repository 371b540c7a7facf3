"""The `souffleur` command. Each command imports only what it uses, so that a roll starts fast."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence

from msgspec.structs import replace

import locales
from assistant import config
from assistant.cli.arguments import Arguments, UsageError, parse

USAGE_STATUS = 2
INTERRUPTED_STATUS = 130
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def main(argv: Sequence[str] | None = None) -> int:
    _collect_garbage_seldom()
    _never_fail_on_a_character()
    try:
        settings = config.load()
        try:
            arguments = parse(sys.argv[1:] if argv is None else argv)
        except UsageError as error:
            print(error.message(settings.language), file=sys.stderr)
            return USAGE_STATUS
        return _run(arguments, settings)
    except config.ConfigError as error:
        print(error, file=sys.stderr)
        return USAGE_STATUS
    except KeyboardInterrupt:
        return INTERRUPTED_STATUS
    except BrokenPipeError:
        # Python flushes at exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _run(arguments: Arguments, settings: config.Config) -> int:
    settings = replace(
        settings,
        language=arguments.language or settings.language,
        table=arguments.table or settings.table,
        player=arguments.player or settings.player,
    )
    if arguments.help:
        print(locales.catalogue(settings.language, "cli")("cli.help", home=settings.home))
        return 0
    if arguments.version:
        from importlib.metadata import version

        print("souffleur", version("souffleur-jdr"))
        return 0
    from assistant.cli import commands

    return commands.run(arguments, settings)


def _collect_garbage_seldom() -> None:
    """What is loaded at the start lives to the end: searching it took a fifth of a command."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def _never_fail_on_a_character() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
