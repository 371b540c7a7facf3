"""What each command does."""

import sys
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from assistant.channels.terminal import conversation, typed
from assistant.channels.terminal.client import LocalClient
from assistant.cli import faults
from assistant.cli.arguments import Arguments, Command
from assistant.config import Config
from assistant.messages import Sender, Standing
from assistant.replies.words import Words
from assistant.souffleur import Souffleur
from assistant.table.storage.store import StoreError
from rules.games import DEFAULT_GAME


def run(arguments: Arguments, config: Config) -> int:
    try:
        return _dispatch(arguments, _with_sound_options(arguments, config))
    except StoreError as error:
        print(Words(config.language, DEFAULT_GAME)(f"store.{error.fault}"), file=sys.stderr)
        return 1


def _dispatch(arguments: Arguments, config: Config) -> int:
    match arguments.command:
        case Command.TELEGRAM:
            from assistant.channels.telegram import startup

            return startup.run(config)
        case Command.DOCTOR:
            from assistant import doctor

            return doctor.run(config)
        case Command.VOICE if arguments.devices:
            from assistant.channels.microphone import devices

            return devices.run(config)
        case Command.JSON:
            from assistant.channels import json_lines

            with closing(Souffleur(config)) as souffleur:
                return json_lines.run(souffleur, config.language)
        case Command.ASK | Command.IMPORT | Command.BOOK | Command.EXPLAIN | Command.VOICE:
            with closing(Souffleur(config)) as souffleur, faults.kept_in(config.home):
                return _at_the_table(souffleur, arguments, config)
        case _:
            from assistant.cli import backups

            return backups.run(arguments, config)


def _at_the_table(souffleur: Souffleur, arguments: Arguments, config: Config) -> int:
    host = Sender(config.player_name, config.player_name, Standing.HOST)
    output = Path(arguments.output) if arguments.output else None
    client = LocalClient(souffleur, config, host, aloud=arguments.speak, sound_file=output)
    sentence = " ".join(arguments.words)
    if arguments.language and arguments.command is not Command.EXPLAIN:
        client.speak_language(arguments.language)
    match arguments.command:
        case Command.VOICE:
            from assistant.channels.microphone import startup as microphone

            return microphone.run(client)
        case Command.EXPLAIN:
            from assistant.understanding.explain import explain

            context = client.context()
            roster = replace(context.roster, language=arguments.language or client.language())
            print(explain(sentence, replace(context, roster=roster)))
            return 0
        case Command.IMPORT:
            return max(client.send(Path(name).expanduser()) for name in arguments.words)
        case Command.BOOK:
            return max(client.add_book(Path(name).expanduser()) for name in arguments.words)
        case _ if arguments.words:
            return client.send(typed.file_in(sentence) or sentence)
        case _ if sys.stdin.isatty() and sys.stdout.isatty():
            return conversation.converse(client)
        case _:
            return conversation.follow(client, sys.stdin)


def _with_sound_options(arguments: Arguments, config: Config) -> Config:
    voice = replace(
        config.voice,
        microphone=arguments.microphone or config.voice.microphone,
        speaker=arguments.speaker or config.voice.speaker,
        push_to_talk=arguments.push_to_talk or config.voice.push_to_talk,
        aloud=config.voice.aloud and not arguments.quiet,
    )
    return replace(config, voice=voice)
