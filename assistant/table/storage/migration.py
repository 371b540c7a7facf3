"""Bringing a store of an earlier format up to date, after keeping a copy of it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from assistant.formats import FORMAT, converted
from assistant.table.storage import notes
from assistant.table.storage.names import LEFT_ASIDE

_JSON_COLUMNS = (("state", "patch"), ("journal", "deed"), ("journal", "reply"))
# A link left the rows of one table out of reach. Its record rejoins the other's, and its state
# becomes a table of its own, which can be opened, saved or merged.
RECOVER_LINKED = (
    *(
        f"UPDATE {rows} SET table_id = (SELECT table_id FROM aliases WHERE alias = {rows}.table_id)"
        " WHERE table_id IN (SELECT alias FROM aliases)"
        for rows in ("journal", "rolled")
    ),
    *(
        f"UPDATE {rows} SET table_id = table_id || '{LEFT_ASIDE}'"
        " WHERE table_id IN (SELECT alias FROM aliases)"
        for rows in ("tables", "state")
    ),
)
_SCHEMA_CHANGES: dict[int, tuple[str, ...]] = {1: (*RECOVER_LINKED, notes.INDEX)}
"""By the format that they start from: the statements that give it the next one's schema."""


def copy_path(store: Path, version: int) -> Path:
    return store.with_name(f"{store.stem}.format-{version}{store.suffix}")


def migrate(connection: sqlite3.Connection, path: Path, version: int) -> None:
    """Call it within a write transaction: a kill then leaves the store as it was."""
    _keep_copy(path, copy_path(path, version))
    for earlier in range(version, FORMAT):
        for statement in _SCHEMA_CHANGES[earlier]:
            connection.execute(statement)
    for table, column in _JSON_COLUMNS:
        rows = connection.execute(f"SELECT rowid FROM {table} WHERE {column} NOT NULL").fetchall()
        for row in rows:  # One at a time, for a journal can be larger than memory.
            query = f"SELECT {column} FROM {table} WHERE rowid = ?"
            (content,) = connection.execute(query, row).fetchone()
            values = (converted(content, version).decode(), *row)
            connection.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", values)
    connection.execute(f"PRAGMA user_version = {FORMAT}")


def _keep_copy(store: Path, copy: Path) -> None:
    """The copy takes its name only once it is whole and on disk."""
    unfinished = copy.with_suffix(".partial")
    unfinished.unlink(missing_ok=True)
    unfinished.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(store)) as reader:
            reader.execute("VACUUM INTO ?", (str(unfinished),))
        with unfinished.open("r+b") as written:
            os.fsync(written)
        unfinished.replace(copy)
    finally:
        unfinished.unlink(missing_ok=True)
