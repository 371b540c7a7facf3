"""Events: parked until they are settled, then remembered while Telegram may repeat them."""

from collections.abc import Iterable

from msgspec import msgpack

from assistant.channels.telegram.incoming.events import ChatEvent
from assistant.channels.telegram.storage.section import StorageSection

MEMORY_SECONDS = 2 * 24 * 3600  # Telegram repeats an update for a day at most.


class Inbox(StorageSection):
    schema = """
    CREATE TABLE IF NOT EXISTS telegram_inbox (key TEXT NOT NULL UNIQUE, event BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS telegram_settled (
        key TEXT PRIMARY KEY, at REAL NOT NULL
    ) WITHOUT ROWID;
    """

    def park(self, events: Iterable[ChatEvent]) -> None:
        rows = [(event.key, msgpack.encode(event)) for event in events]
        with self._db:
            self._db.executemany("INSERT OR IGNORE INTO telegram_inbox VALUES (?, ?)", rows)

    def parked(self) -> list[ChatEvent]:
        rows = self._db.execute("SELECT event FROM telegram_inbox ORDER BY rowid")
        return [msgpack.decode(event, type=ChatEvent) for (event,) in rows]

    def insert_settled(self, keys: Iterable[str], now: float) -> None:
        for key in keys:
            self._db.execute("DELETE FROM telegram_inbox WHERE key = ?", (key,))
            self._db.execute("REPLACE INTO telegram_settled VALUES (?, ?)", (key, now))

    def settled_at(self, key: str) -> int | None:
        return self._number("SELECT at FROM telegram_settled WHERE key = ?", key)

    def forget_old(self, now: float) -> None:
        self._write("DELETE FROM telegram_settled WHERE at < ?", now - MEMORY_SECONDS)
