"""A table as a file, and back."""

from typing import Literal

import msgspec
from msgspec import Raw, Struct, json
from msgspec.structs import asdict, replace

from assistant import formats
from assistant.bulk import without_cycle_collection
from assistant.game_files import GameFileError, make_known
from assistant.table.model.state import Table
from assistant.table.storage.entries import Entry, Status
from assistant.table.storage.journal import Journal
from assistant.table.storage.store import Store
from locales import LANGUAGES
from rules.games import SHIPPED


class Backup(Struct, frozen=True):
    souffleur_backup: Literal[2]  # The format's version.
    name: str
    table: Table
    entries: tuple[Entry, ...]  # All that happened. Questions and read-outs are not kept.


class NotABackupError(Exception):
    pass


def tables(store: Store) -> list[str]:
    """Those that hold anything, but for one that went on under another's name."""
    with store.transaction(write=False) as connection:
        rows = connection.execute(
            "SELECT table_id FROM tables UNION SELECT table_id FROM journal"
            " EXCEPT SELECT alias FROM aliases"
        )
        return [name for (name,) in rows]


@without_cycle_collection()
def back_up(store: Store, name: str) -> Backup:
    with store.transaction(write=False) as connection:
        table = store.resolve(name)
        return Backup(2, name, store.load(table), tuple(Journal(connection, table).events()))


def encoded(store: Store, name: str) -> bytes:
    """The file of `back_up`. Its entries are read one at a time, which halves the time."""
    with store.transaction(write=False) as connection:
        table = store.resolve(name)
        fields = asdict(Backup(2, name, store.load(table), ()))
        entries = [Raw(json.encode(entry)) for entry in Journal(connection, table).events()]
    return json.encode(fields | {"entries": entries}) + b"\n"


@without_cycle_collection()
def decoded(content: bytes) -> Backup:
    try:
        backup = json.decode(formats.current(content, "souffleur_backup"), type=Backup)
        make_known(backup.table.game_files)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, GameFileError) as error:
        raise NotABackupError from error
    games = {backup.table.setup.game, *(entry.body.game for entry in backup.entries)}
    has_known_games = games <= {*SHIPPED, *backup.table.game_files}
    if not (has_known_games and backup.table.setup.language in LANGUAGES):
        raise NotABackupError
    return backup


def restore(store: Store, backup: Backup, name: str) -> None:
    """Replace all that the table holds, or nothing. Its links to other names stay."""
    with store.transaction(write=True) as connection:
        table = store.resolve(name)
        store.erase(table)
        store.save(table, store.load(table), backup.table)
        journal = Journal(connection, table)
        numbers: dict[int | None, int] = {}  # Entries are numbered across all tables.
        for entry in backup.entries:
            parent = numbers.get(entry.body.parent)
            marks = tuple(
                replace(m, entry=numbers[m.entry]) for m in entry.body.marks if m.entry in numbers
            )
            body = replace(entry.body, parent=parent, question=None, offers=(), marks=marks)
            numbers[entry.id] = journal.append(entry.at, entry.category, body)
            if entry.status is not Status.LIVE:
                journal.mark(numbers[entry.id], entry.status)
