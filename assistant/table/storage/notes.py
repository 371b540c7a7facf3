"""Finding notes. They are entries of the journal, so that ten thousand of them slow no roll."""

import sqlite3
from collections.abc import Sequence

# Users' quotation marks are escaped, so no text of theirs can look like this.
_STANDING_NOTE = """instr(deed, '"event":{"type":"Noted"') AND status != 'undone'"""
INDEX = f"CREATE INDEX journal_notes ON journal (table_id, id) WHERE {_STANDING_NOTE}"
_MARK = "§"  # Before each term, so that a search need not parse an entry to find them.
_OF_A_TABLE = f"FROM journal WHERE table_id = ? AND {_STANDING_NOTE}"


def searchable(terms: Sequence[str]) -> str:
    return "".join(_MARK + term for term in terms)


def count(connection: sqlite3.Connection, table: str) -> int:
    return int(connection.execute(f"SELECT count(*) {_OF_A_TABLE}", (table,)).fetchone()[0])


def search(
    connection: sqlite3.Connection, table: str, reader: str, terms: Sequence[str], most: int
) -> list[int]:
    """The entries of the notes that hold the most of these terms, newest first.

    A term may be the start of a word. Secret and hidden notes are found by their author alone.
    """
    hits = " + ".join(["(instr(deed, ?) > 0)"] * len(terms)) or "1"
    order = "hits DESC, id DESC" if terms else "id DESC"
    rows = connection.execute(
        f"SELECT id, {hits} AS hits {_OF_A_TABLE} AND (NOT (secret OR hidden) OR sender = ?)"
        f" ORDER BY {order} LIMIT ?",
        (*(_MARK + term for term in terms), table, reader, most),
    ).fetchall()
    return [entry for entry, found in rows if found and found == rows[0][1]]
