"""A table as a file and back, and the erasing of a table or of a player."""

import sqlite3
from contextlib import closing, suppress
from functools import reduce
from typing import Literal

import msgspec
from msgspec import Raw, Struct, json
from msgspec.structs import asdict, replace

from assistant import formats
from assistant.bulk import without_cycle_collection
from assistant.game_files import GameFileError, make_known
from assistant.messages import Sender
from assistant.table.model.outcomes import mentions
from assistant.table.model.state import Patch, Table
from assistant.table.storage import names
from assistant.table.storage.entries import Category, Entry, Status
from assistant.table.storage.journal import Journal
from assistant.table.storage.migration import copy_path
from assistant.table.storage.store import LOCK_PATIENCE, Store
from locales import LANGUAGES
from rules.games import SHIPPED

_NOBODY = "-"  # In place of an erased author: their secrets are then the GM's alone.
_OF_A_TABLE = ("tables", "state", "journal", "rolled", "codes")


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
    if (
        not games <= {*SHIPPED, *backup.table.game_files}
        or backup.table.setup.language not in LANGUAGES
    ):
        raise NotABackupError
    return backup


def restore(store: Store, backup: Backup, name: str) -> None:
    """Replace all that the table holds, or nothing. Its links to other names stay."""
    with store.transaction(write=True) as connection:
        table = store.resolve(name)
        _erase(connection, table)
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


def delete_table(store: Store, name: str) -> list[str]:
    """Returns every name that led to it."""
    with store.transaction(write=True) as connection:
        table = store.resolve(name)
        known_as = names.leading_to(connection, table)
        for each in (*known_as, *names.left_aside(connection, table)):
            _erase(connection, each)
        connection.execute("DELETE FROM aliases WHERE table_id = ?", (table,))
    _scrub(store)
    return known_as


def players(store: Store, name: str) -> dict[str, str]:
    """Everyone of whom the table holds anything: their name, by id."""
    with store.transaction(write=False) as connection:
        table = store.resolve(name)
        senders: list[Sender] = [*Journal(connection, table).senders()]
        seated = store.load(table)
    senders += filter(None, [seated.setup.game_master])
    return {s.id: s.name for s in senders} | {key: one.name for key, one in seated.players.items()}


def delete_player(store: Store, name: str, player: str) -> None:
    """Their seat, their characters, and each entry that they made or that names those.

    What remains of the journal can be read but no longer undone, which could bring them back.
    """
    with store.transaction(write=True) as connection:
        table = store.resolve(name)
        known_as = players(store, table).get(player, player)
        restore(store, _without(back_up(store, table), player, known_as), table)
        for former in names.left_aside(connection, table):
            restore(store, _without(back_up(store, former), player, known_as), former)
    _scrub(store)


def _without(backup: Backup, player: str, known_as: str) -> Backup:
    table = backup.table
    playing = table.players[player].character if player in table.players else None
    theirs = {
        one.name
        for one in table.characters.values()
        if one.owner == player or (one.name == playing and not (one.owner or one.npc))
    }
    earlier = (one for entry in backup.entries for one in entry.body.prior.characters.values())
    erased = {known_as, *theirs, *(one.name for one in earlier if one and one.owner == player)}
    erased -= table.characters.keys() - theirs
    seated, rules = table.setup.game_master, table.setup.backstage_rules
    setup = replace(
        table.setup,
        game_master=None if seated and seated.id == player else seated,
        backstage_rules={rule: _NOBODY if by == player else by for rule, by in rules.items()},
    )
    authored = {
        name: replace(one, author=_NOBODY)
        for name, one in table.characters.items()
        if one.author == player
    }
    patch = Patch(
        setup,
        reduce(lambda fight, who: fight.renamed(who, None), theirs, table.fight),
        authored | dict.fromkeys(theirs),
        {
            key: None if key == player else replace(one, character=None)
            for key, one in table.players.items()
            if key == player or one.character in theirs
        },
    )
    entries = tuple(
        replace(
            entry,
            category=Category.TRACE,
            body=replace(entry.body, prior=Patch(), marks=(), reader=_NOBODY),
        )
        for entry in backup.entries
        if entry.body.sender.id != player and not mentions(entry.body.event, erased)
    )
    return replace(backup, table=table.patched(patch), entries=entries)


def _erase(connection: sqlite3.Connection, table: str) -> None:
    for rows in _OF_A_TABLE:
        connection.execute(f"DELETE FROM {rows} WHERE table_id = ?", (table,))


def _scrub(store: Store) -> None:
    """Deleted rows linger in free pages and in the log until the file is rewritten.

    They are also in any copy that a migration kept.
    """
    for version in formats.STEPS:
        copy_path(store.path, version).unlink(missing_ok=True)
    connection = sqlite3.connect(store.path, timeout=LOCK_PATIENCE, isolation_level=None)
    with closing(connection), suppress(sqlite3.OperationalError):  # A busy file is left for later.
        connection.execute("VACUUM")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
