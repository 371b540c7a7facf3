"""The base of the bot's groups of SQL tables."""

import sqlite3
from typing import ClassVar


class StorageSection:
    """Methods named `insert…` and `delete…` leave the commit to their caller."""

    schema: ClassVar[str]

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        db.executescript(self.schema)

    def _write(self, statement: str, *values: object) -> None:
        with self._db:
            self._db.execute(statement, values)

    def _number(self, query: str, *values: object) -> int | None:
        row = self._db.execute(query, values).fetchone()
        return int(row[0]) if row else None
