"""One SQLite file, shared by threads and by processes. One request is one transaction."""

import errno
import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from random import SystemRandom

import msgspec
from msgspec import json

from assistant.formats import FORMAT
from assistant.game_files import GameFileError, make_known
from assistant.table.model.setup import Setup
from assistant.table.model.state import Patch, Table
from assistant.table.storage import journal, migration
from assistant.table.storage.names import leading_to
from locales import LANGUAGES
from rules.games import GAMES

FILE_NAME = "souffleur.sqlite3"
LOCK_PATIENCE = 5.0  # Seconds.
TABLES_IN_MEMORY = 256
SYNCHRONOUS = "FULL"  # A reply leaves only once its change would outlive a power cut.

_SCHEMA = (
    # A revision is drawn anew at each change, so that any process knows when its copy is stale.
    "CREATE TABLE tables (table_id TEXT PRIMARY KEY, revision INTEGER NOT NULL) WITHOUT ROWID",
    # Each row is a patch of one part: the setup, the fight, a character or a player.
    """CREATE TABLE state (
        table_id TEXT NOT NULL, part TEXT NOT NULL, patch TEXT NOT NULL,
        PRIMARY KEY (table_id, part)
    )""",
    "CREATE TABLE aliases (alias TEXT PRIMARY KEY, table_id TEXT NOT NULL) WITHOUT ROWID",
    "CREATE TABLE codes (code TEXT PRIMARY KEY, table_id TEXT NOT NULL, expires REAL NOT NULL)",
    *journal.SCHEMA,
)
_TABLES = {statement.split()[2] for statement in _SCHEMA if statement.startswith("CREATE TABLE")}
_FAULTS = {
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_IOERR: "full",
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_LOCKED: "locked",
    sqlite3.SQLITE_READONLY: "unwritable",
    sqlite3.SQLITE_CANTOPEN: "unwritable",
    sqlite3.SQLITE_PERM: "unwritable",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_NOTADB: "damaged",
}
_patches = json.Decoder(Patch)


class StoreError(Exception):
    """`fault` is `full`, `locked`, `unwritable`, `damaged` or `newer`. Nothing was written."""

    def __init__(self, fault: str) -> None:
        super().__init__(fault)
        self.fault = fault


class Store:
    """The file is opened on first use, and again after a fault, which may since have been cured."""

    def __init__(self, home: Path, language: str) -> None:
        self.path = home / FILE_NAME
        self._new_table = Table(Setup(language))
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._at_revision = lru_cache(TABLES_IN_MEMORY)(self._read)

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[sqlite3.Connection]:
        """A write is on disk when the block ends, and wholly undone if it raises. Blocks nest."""
        with self._lock:
            if self._connection and self._connection.in_transaction:
                yield self._connection
                return
            try:
                connection = self._connection = self._connection or _open(self.path)
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                with connection:
                    yield connection
            except sqlite3.Error as error:
                if (fault := _fault(error)) is None:
                    raise
                self.close()
                raise StoreError(fault) from error
            except msgspec.DecodeError as error:
                raise StoreError("damaged") from error

    def resolve(self, name: str) -> str:
        """The id of the table that a name leads to: its own, unless it was linked to another."""
        with self.transaction(write=False) as connection:
            query = "SELECT table_id FROM aliases WHERE alias = ?"
            row = connection.execute(query, (name,)).fetchone()
        return str(row[0]) if row else name

    def names_of(self, name: str) -> list[str]:
        """Every name that leads to the same table as this one."""
        with self.transaction(write=False) as connection:
            return leading_to(connection, self.resolve(name))

    def linked_names(self) -> list[str]:
        """Every name of the tables that have several."""
        with self.transaction(write=False) as connection:
            rows = connection.execute(
                "SELECT alias FROM aliases UNION SELECT table_id FROM aliases"
            )
            return [name for (name,) in rows]

    def load(self, table_id: str) -> Table:
        with self.transaction(write=False) as connection:
            query = "SELECT revision FROM tables WHERE table_id = ?"
            row = connection.execute(query, (table_id,)).fetchone()
            return self._at_revision(table_id, row[0]) if row else self._new_table

    def save(self, table_id: str, before: Table, after: Table) -> None:
        patch = before.patch_to(after)
        if before is self._new_table:
            patch = msgspec.structs.replace(patch, setup=after.setup)
        if patch == Patch():
            return
        with self.transaction(write=True) as connection:
            revision = SystemRandom().getrandbits(63)
            connection.execute("REPLACE INTO tables VALUES (?, ?)", (table_id, revision))
            for part, content in _parts(patch):
                key = (table_id, part)
                if content is None:
                    connection.execute("DELETE FROM state WHERE table_id = ? AND part = ?", key)
                else:
                    row = (*key, json.encode(content).decode())
                    connection.execute("REPLACE INTO state VALUES (?, ?, ?)", row)

    def erase(self, table_id: str) -> None:
        """Its state, its journal and its link codes. The names that lead to it stay."""
        with self.transaction(write=True) as connection:
            for rows in ("tables", "state", "journal", "rolled", "codes"):
                connection.execute(f"DELETE FROM {rows} WHERE table_id = ?", (table_id,))

    def keys_of(self, part: str) -> set[str]:
        """Those that any table has in a keyed part."""
        prefix = f"{part.removesuffix('s')}:"
        with self.transaction(write=False) as connection:
            rows = connection.execute("SELECT part FROM state WHERE part GLOB ?", (f"{prefix}*",))
            return {name.removeprefix(prefix) for (name,) in rows}

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
                self._connection = None

    def _read(self, table_id: str, revision: int) -> Table:
        with self.transaction(write=False) as connection:
            rows = connection.execute("SELECT patch FROM state WHERE table_id = ?", (table_id,))
            parts = [_patches.decode(patch) for (patch,) in rows]
        whole = Patch.of(piece for part in parts for piece in part.pieces())
        table = self._new_table.patched(whole)
        try:
            make_known(table.game_files)
        except GameFileError:
            raise StoreError("newer") from None
        if table.setup.game not in GAMES or table.setup.language not in LANGUAGES:
            raise StoreError("newer")
        return table


def _fault(error: sqlite3.Error) -> str | None:
    """None for a mistake of ours. An operational error with no code is text that is not UTF-8."""
    if code := getattr(error, "sqlite_errorcode", None):
        return _FAULTS.get(code & 0xFF)
    return "damaged" if isinstance(error, sqlite3.OperationalError) else None


def _parts(patch: Patch) -> Iterator[tuple[str, Patch | None]]:
    """Each row's name, such as `setup` or `character:Nyx`, and its content if it has any."""
    for part, key, value in patch.pieces():
        name = part if key is None else f"{part.removesuffix('s')}:{key}"
        yield name, None if value is None else Patch.of([(part, key, value)])


def _open(path: Path) -> sqlite3.Connection:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # SQLite gives its side files the same permissions.
    except OSError as error:
        raise _disk_fault(error) from error
    if not os.access(path, os.W_OK):  # SQLite would leave read-only side files, to fail on later.
        raise StoreError("unwritable")
    connection = sqlite3.connect(
        path, timeout=LOCK_PATIENCE, isolation_level=None, check_same_thread=False
    )
    try:
        _prepare(connection, path)
    except OSError as error:
        connection.close()
        raise _disk_fault(error) from error
    except BaseException:
        connection.close()
        raise
    return connection


def _disk_fault(error: OSError) -> StoreError:
    return StoreError("full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "unwritable")


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    found, names = connection.execute(
        "SELECT user_version, (SELECT group_concat(name) FROM sqlite_master WHERE type = 'table')"
        " FROM pragma_user_version"
    ).fetchone()
    if found > FORMAT:
        raise StoreError("newer")
    needed = _TABLES if found == FORMAT else {"state", "journal"}
    whole = found > 0 and needed.issubset(str(names).split(","))
    if not whole and (found or names):  # Neither ours nor new.
        raise StoreError("damaged")
    connection.execute(f"PRAGMA synchronous = {SYNCHRONOUS}")
    _use_write_ahead_log(connection)
    if found == FORMAT:
        return
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        # Another process may have been quicker.
        (found,) = connection.execute("PRAGMA user_version").fetchone()
        if 0 < found < FORMAT:
            migration.migrate(connection, path, found)
        elif not found:
            for statement in _SCHEMA:
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {FORMAT}")


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """SQLite does not wait for a lock here, and two processes may create the file together."""
    deadline = time.monotonic() + LOCK_PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL").fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return
