"""The commands that list, back up, restore and erase tables."""

import os
import re
import sys
import tempfile
from contextlib import closing
from datetime import datetime
from itertools import chain, count
from pathlib import Path

import locales
from assistant import limits
from assistant.bulk import without_cycle_collection
from assistant.channels.telegram.storage import BotStorage
from assistant.channels.terminal import display, typed
from assistant.cli.arguments import Arguments, Command
from assistant.config import FILE_NAME as CONFIG_FILE
from assistant.config import Config
from assistant.replies.text import Text
from assistant.table.storage import backups, erasing
from assistant.table.storage.store import Store
from assistant.understanding.lexicon.tokens import fold


class DeclinedError(Exception):
    """Nothing was done. Its text says why."""


def run(arguments: Arguments, config: Config) -> int:
    with closing(Store(config.home, config.language)) as store:
        tables = TableCommands(store, config, arguments)
        commands = {
            Command.TABLES: tables.list_tables,
            Command.BACKUP: tables.back_up,
            Command.RESTORE: tables.restore,
            Command.DELETE_TABLE: tables.delete_table,
            Command.DELETE_PLAYER: tables.delete_player,
        }
        try:
            display.show_text(Text.of(commands[arguments.command]()))
        except DeclinedError as error:
            display.show_text(Text.of(str(error)), sys.stderr)
            return 1
    return 0


class TableCommands:
    """Each command returns what to print."""

    def __init__(self, store: Store, config: Config, arguments: Arguments) -> None:
        self._store, self._config, self._arguments = store, config, arguments
        self._argument = " ".join(arguments.words)
        self._say = locales.catalogue(config.language, "cli")

    def list_tables(self) -> str:
        rows = []
        for name in backups.tables(self._store):
            table = self._store.load(name)
            game = locales.name_of(self._config.language, table.setup.game, "game", "name")
            players = ", ".join(erasing.players(self._store, name).values())
            size = len(table.characters)
            rows.append(self._say("keep.table", table=name, game=game, count=size, players=players))
        return "\n".join(rows) or self._say("keep.no_tables")

    def back_up(self) -> str:
        """A folder gets every table, unless one is named. A file gets one."""
        path, every = Path(self._argument).expanduser(), backups.tables(self._store)
        into_folder = os.path.isdir(path)  # noqa: PTH112
        if into_folder and every and not self._arguments.table:
            return "\n".join(self._write_backup(name, _new_file(path, name)) for name in every)
        name = self._existing(self._config.table)
        if into_folder:
            path = _new_file(path, name)
        elif self._is_ours(path):
            raise DeclinedError(self._say("keep.own_file", path=path))
        elif os.path.lexists(path):
            self._confirm(self._say("keep.replace_file", path=path))
        others = ", ".join(other for other in every if other != self._store.resolve(name))
        reminder = [self._say("keep.others_not_saved", tables=others)] if others else []
        return "\n".join([self._write_backup(name, path), *reminder])

    def _is_ours(self, path: Path) -> bool:
        """The store, its side files and copies, and the settings, by whatever path or link."""
        store, target = self._store.path, os.path.realpath(path)
        ours = [*store.parent.glob(f"{store.stem}.*{store.suffix}*"), store.parent / CONFIG_FILE]
        ours += [store.with_name(store.name + end) for end in ("", "-wal", "-shm", "-journal")]
        return any(os.path.realpath(own).casefold() == target.casefold() for own in ours)

    def _write_backup(self, name: str, path: Path) -> str:
        content = backups.encoded(self._store, name)
        try:
            _write_whole(path, content)
        except OSError as error:
            raise DeclinedError(
                self._say("file.unwritable", path=path, cause=error.strerror)
            ) from None
        return self._say("keep.backed_up", table=name, path=path.resolve())

    @without_cycle_collection()
    def restore(self) -> str:
        path = Path(self._argument).expanduser()
        try:
            if not path.is_file():
                raise DeclinedError(self._say("file.missing", path=path))
            if path.stat().st_size > limits.BACKUP_BYTES:
                raise backups.NotABackupError
            backup = backups.decoded(path.read_bytes())
        except OSError as error:
            raise DeclinedError(
                self._say("file.unreadable", path=path, cause=error.strerror)
            ) from None
        except backups.NotABackupError:
            raise DeclinedError(self._say("keep.not_a_backup", path=path)) from None
        name = self._arguments.table or backup.name
        if self._store.resolve(name) in backups.tables(self._store):
            self._confirm(self._say("keep.replace_table", table=name))
        backups.restore(self._store, backup, name)
        return self._say("keep.restored", table=name, count=len(backup.table.characters))

    def delete_table(self) -> str:
        name = self._existing(self._argument or self._config.table)
        self._confirm(self._say("keep.delete_table", table=name))
        with closing(BotStorage(self._store.path)) as bot_storage:
            for each in erasing.delete_table(self._store, name):
                bot_storage.forget_table(each)
                typed.history_file(self._config.home, each).unlink(missing_ok=True)
        return self._say("keep.table_deleted", table=name)

    def delete_player(self) -> str:
        """At every table, unless one is named."""
        chosen = self._arguments.table
        found = [
            (table, key)
            for table in ([self._existing(chosen)] if chosen else backups.tables(self._store))
            for key, name in erasing.players(self._store, table).items()
            if self._argument == key or fold(self._argument) == fold(name)
        ]
        found = [(table, key) for table, key in found if key == self._argument] or found
        if not found:
            raise DeclinedError(self._say("keep.no_player", who=self._argument))
        if len({key for _, key in found}) > 1:
            choices = ", ".join(f"{key} ({table})" for table, key in found)
            raise DeclinedError(self._say("keep.which_player", who=self._argument, ids=choices))
        tables = ", ".join(table for table, _ in found)
        values = {"who": self._argument, "count": len(found), "tables": tables}
        self._confirm(self._say("keep.delete_player", **values))
        with closing(BotStorage(self._store.path)) as bot_storage:
            for table, key in found:
                bot_storage.forget_player(key, table)
                erasing.delete_player(self._store, table, key)
        return self._say("keep.player_deleted", who=self._argument)

    def _existing(self, name: str) -> str:
        if self._store.resolve(name) not in backups.tables(self._store):
            raise DeclinedError(self._say("keep.no_table", table=name))
        return name

    def _confirm(self, warning: str) -> None:
        if self._arguments.yes:
            return
        if not sys.stdin.isatty():
            raise DeclinedError(f"{warning} {self._say('keep.needs_yes')}")
        display.show_text(Text.of(f"{warning} {self._say('keep.go_on')}"))
        if fold(sys.stdin.readline().strip()) not in self._say("keep.yes").split():
            raise DeclinedError(self._say("keep.nothing_done"))


def _new_file(folder: Path, table: str) -> Path:
    """Two tables can have names that differ only by their signs."""
    words = re.findall(r"\w+", table[: limits.NAME_CHARACTERS])
    stem = "-".join(["souffleur", *words, f"{datetime.now():%Y%m%d-%H%M%S}"])
    numbered = (f"{stem}-{number}" for number in count(2))
    paths = (folder / f"{name}.json" for name in chain([stem], numbered))
    return next(path for path in paths if not os.path.lexists(path))


def _write_whole(path: Path, content: bytes) -> None:
    """An earlier backup survives a failure. The file is its owner's alone: it holds secrets."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
