"""The `souffleur` command. Each command imports only what it uses, so that a roll starts fast."""

import gc
import io
import os
import sys
from collections.abc import Sequence

from msgspec.structs import replace

import locales
from assistant import config
from assistant.bulk import without_cycle_collection
from assistant.cli.arguments import Arguments, Command, UsageError, parse

USAGE_STATUS = 2
INTERRUPTED_STATUS = 130


def main(argv: Sequence[str] | None = None) -> int:
    _never_fail_on_a_character()
    try:
        settings = config.load()
        try:
            arguments = parse(sys.argv[1:] if argv is None else argv)
        except UsageError as error:
            print(error.message(settings.language), file=sys.stderr)
            return USAGE_STATUS
        if arguments.command is Command.ASK and arguments.words:
            return _run_briefly(arguments, settings)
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


@without_cycle_collection()
def _run_briefly(arguments: Arguments, settings: config.Config) -> int:
    """The process ends with its answer, and looking for garbage would take a fifth of its time."""
    status = _run(arguments, settings)
    gc.freeze()  # Or Python would look as it exits.
    return status


def _never_fail_on_a_character() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
