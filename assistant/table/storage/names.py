"""The names that lead to a table, and the one-time codes that link them."""

import sqlite3

LEFT_ASIDE = "~before-link"
"""Ends the name under which a table is kept that format 1's link had put out of reach."""


def leading_to(connection: sqlite3.Connection, table: str) -> list[str]:
    """Its id comes first."""
    rows = connection.execute("SELECT alias FROM aliases WHERE table_id = ?", (table,))
    return [table, *(alias for (alias,) in rows)]


def left_aside(connection: sqlite3.Connection, table: str) -> list[str]:
    query = "SELECT 1 FROM tables WHERE table_id = ?"
    former = (name + LEFT_ASIDE for name in leading_to(connection, table))
    return [name for name in former if connection.execute(query, (name,)).fetchone()]


def absorb(connection: sqlite3.Connection, table: str, *, into: str) -> None:
    """Its record and its names pass to the other. The caller has merged its state."""
    for rows in ("journal", "rolled", "aliases"):
        connection.execute(f"UPDATE {rows} SET table_id = ? WHERE table_id = ?", (into, table))
    for rows in ("tables", "state"):
        connection.execute(f"DELETE FROM {rows} WHERE table_id = ?", (table,))
    connection.execute("DELETE FROM codes WHERE table_id IN (?, ?)", (table, into))
    if not table.endswith(LEFT_ASIDE):
        connection.execute("INSERT INTO aliases (alias, table_id) VALUES (?, ?)", (table, into))


def detach(connection: sqlite3.Connection, name: str, *, followed_by: list[str]) -> None:
    """The name becomes a table's id again, to which the others then lead."""
    connection.execute("DELETE FROM aliases WHERE alias = ?", (name,))
    query = "UPDATE aliases SET table_id = ? WHERE alias = ?"
    connection.executemany(query, [(name, other) for other in followed_by])


def keep_code(
    connection: sqlite3.Connection, code: str, table: str, now: float, seconds: float
) -> None:
    connection.execute("DELETE FROM codes WHERE table_id = ? OR expires < ?", (table, now))
    connection.execute("INSERT INTO codes VALUES (?, ?, ?)", (code, table, now + seconds))


def drop_codes(connection: sqlite3.Connection, table: str) -> None:
    connection.execute("DELETE FROM codes WHERE table_id = ?", (table,))


def claim_code(
    connection: sqlite3.Connection, code: str, claimant: str, now: float, seconds: float
) -> str | None:
    """The table that issued it. A group has now seen the code, so it serves the claimant alone."""
    claimed = f"{code} {claimant}"
    connection.execute(
        "UPDATE codes SET code = ?, expires = ? WHERE code IN (?, ?) AND expires >= ?",
        (claimed, now + seconds, code, claimed, now),
    )
    query = "SELECT table_id FROM codes WHERE code = ? AND expires >= ?"
    row = connection.execute(query, (claimed, now)).fetchone()
    return str(row[0]) if row else None
