"""What the bot must remember across a crash, in its own tables of the shared SQLite file."""

import os
import sqlite3
import time
from collections.abc import Iterable
from pathlib import Path

from msgspec import msgpack

from assistant.channels.telegram import ids
from assistant.channels.telegram.incoming.events import ChatEvent
from assistant.channels.telegram.outgoing.messages import Outgoing, PostSubject

MEMORY_SECONDS = 2 * 24 * 3600  # Telegram repeats an update for a day at most.

_SCHEMA = """
PRAGMA synchronous = NORMAL;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS telegram_inbox (key TEXT NOT NULL UNIQUE, event BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS telegram_settled (key TEXT PRIMARY KEY, at REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS telegram_outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT, letter BLOB NOT NULL, held_for INTEGER
);
CREATE TABLE IF NOT EXISTS telegram_posts (
    chat INTEGER NOT NULL, message INTEGER NOT NULL,
    home INTEGER NOT NULL, entry INTEGER, user INTEGER, asks INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS telegram_posts_by_message ON telegram_posts (chat, message);
CREATE TABLE IF NOT EXISTS telegram_upgrades (old INTEGER PRIMARY KEY, new INTEGER NOT NULL UNIQUE);
CREATE TABLE IF NOT EXISTS telegram_players (
    user INTEGER, home INTEGER, title TEXT NOT NULL, PRIMARY KEY (user, home)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS telegram_choices (user INTEGER PRIMARY KEY, home INTEGER NOT NULL);
"""

Queued = tuple[int, Outgoing]


class BotStorage:
    """Each method that writes is one transaction, which outlives the process at once.

    A table is known by its `home`: the id that its chat had before any upgrade to a supergroup.
    """

    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect(path, timeout=30)
        self._db.executescript(_SCHEMA)
        self._log = Path(f"{path.resolve()}-wal")

    def sync(self) -> None:
        """Make what was written outlive a power cut too. Safe to call from any thread."""
        with self._log.open("r+b") as log:
            os.fsync(log)

    def close(self) -> None:
        self._db.close()

    # Events: parked until they are settled, then remembered for as long as they can be repeated.

    def park(self, events: Iterable[ChatEvent]) -> None:
        rows = [(event.key, msgpack.encode(event)) for event in events]
        with self._db:
            self._db.executemany("INSERT OR IGNORE INTO telegram_inbox VALUES (?, ?)", rows)

    def parked(self) -> list[ChatEvent]:
        rows = self._db.execute("SELECT event FROM telegram_inbox ORDER BY rowid")
        return [msgpack.decode(event, type=ChatEvent) for (event,) in rows]

    def settle(self, keys: Iterable[str], messages: Iterable[Outgoing]) -> list[Queued]:
        """Trade events for the messages that answer them."""
        with self._db:
            for key in keys:
                self._db.execute("DELETE FROM telegram_inbox WHERE key = ?", (key,))
                self._db.execute("REPLACE INTO telegram_settled VALUES (?, ?)", (key, time.time()))
            return self._queue(messages)

    def settled_at(self, key: str) -> int | None:
        return self._number("SELECT at FROM telegram_settled WHERE key = ?", key)

    def forget_old_events(self) -> None:
        horizon = time.time() - MEMORY_SECONDS
        with self._db:
            self._db.execute("DELETE FROM telegram_settled WHERE at < ?", (horizon,))

    # Letters: queued until Telegram has taken them.

    def unsent(self) -> list[Queued]:
        return self._outbox(held_for=None)

    def hold(self, number: int, outgoing: Outgoing) -> list[Queued]:
        """Returns what to send meanwhile."""
        with self._db:
            self._db.execute(
                "UPDATE telegram_outbox SET held_for = ? WHERE id = ?",
                (outgoing.place.chat, number),
            )
            return self._queue([outgoing.meanwhile] if outgoing.meanwhile else [])

    def release(self, user: int) -> list[Queued]:
        if messages := self._outbox(held_for=user):
            with self._db:
                self._db.execute(
                    "UPDATE telegram_outbox SET held_for = NULL WHERE held_for = ?", (user,)
                )
        return messages

    def mark_sent(self, number: int, chat: int, message: int | None, outgoing: Outgoing) -> None:
        """The outgoing is done with. If it became a message, remember what that is about."""
        with self._db:
            self._db.execute("DELETE FROM telegram_outbox WHERE id = ?", (number,))
            for about in outgoing.subjects() if message else ():
                self._db.execute(
                    "INSERT INTO telegram_posts VALUES (?, ?, ?, ?, ?, ?)",
                    (chat, message, about.home, about.entry, about.user, about.asks),
                )

    def subject(self, chat: int, message: int, user: int | None) -> PostSubject | None:
        """Where results gather in one message, this user's own comes first."""
        row = self._db.execute(
            "SELECT home, entry, user, asks FROM telegram_posts WHERE chat = ? AND message = ?"
            " ORDER BY user IS ? DESC, rowid DESC",
            (chat, message, user),
        ).fetchone()
        return PostSubject(row[0], row[1], row[2], bool(row[3])) if row else None

    def message_showing(self, chat: int, home: int, entry: int) -> int | None:
        return self._number(
            "SELECT message FROM telegram_posts WHERE chat = ? AND home = ? AND entry = ?"
            " ORDER BY message DESC LIMIT 1",
            chat,
            home,
            entry,
        )

    # Chats, and who plays in them.

    def upgrade(self, old: int, new: int) -> None:
        with self._db:
            self._db.execute("INSERT OR IGNORE INTO telegram_upgrades VALUES (?, ?)", (old, new))

    def home_of(self, chat: int) -> int:
        return self._number("SELECT old FROM telegram_upgrades WHERE new = ?", chat) or chat

    def current_id(self, chat: int) -> int:
        return self._number("SELECT new FROM telegram_upgrades WHERE old = ?", chat) or chat

    def note_player(self, user: int, home: int, title: str) -> None:
        if self.tables_of(user).get(home) != title:
            with self._db:
                self._db.execute(
                    "REPLACE INTO telegram_players VALUES (?, ?, ?)", (user, home, title)
                )

    def tables_of(self, user: int) -> dict[int, str]:
        """The title of each home where this user has played, their own chat included."""
        query = "SELECT home, title FROM telegram_players WHERE user = ?"
        return dict(self._db.execute(query, (user,)))

    def title_of(self, home: int) -> str | None:
        row = self._db.execute("SELECT title FROM telegram_players WHERE home = ?", (home,))
        return next((title for (title,) in row.fetchall()), None)

    def has_spoken_in(self, chat: int) -> bool:
        return bool(self._number("SELECT 1 FROM telegram_posts WHERE chat = ? LIMIT 1", chat))

    def choose(self, user: int, home: int) -> None:
        with self._db:
            self._db.execute("REPLACE INTO telegram_choices VALUES (?, ?)", (user, home))

    def choice_of(self, user: int) -> int | None:
        return self._number("SELECT home FROM telegram_choices WHERE user = ?", user)

    # Erasure, by the names that tables and players have outside Telegram.

    def forget_table(self, table: str) -> None:
        if (home := ids.inside(table)) is None:
            return
        with self._db:
            for name in ("telegram_posts", "telegram_players", "telegram_choices"):
                self._db.execute(f"DELETE FROM {name} WHERE home = ?", (home,))
            self._drop_queued(home)

    def forget_player(self, player: str, table: str) -> None:
        user, home = ids.inside(player), ids.inside(table)
        if user is None or home is None:
            return
        with self._db:
            for name in ("telegram_posts", "telegram_players", "telegram_choices"):
                self._db.execute(f"DELETE FROM {name} WHERE home = ? AND user = ?", (home, user))
            self._drop_queued(home, user)

    def _drop_queued(self, home: int, user: int | None = None) -> None:
        for number, outgoing in self._db.execute(
            "SELECT id, letter FROM telegram_outbox"
        ).fetchall():
            subject = msgpack.decode(outgoing, type=Outgoing).subject
            if subject and subject.home == home and user in (None, subject.user):
                self._db.execute("DELETE FROM telegram_outbox WHERE id = ?", (number,))

    def _queue(self, messages: Iterable[Outgoing]) -> list[Queued]:
        insert = "INSERT INTO telegram_outbox (letter) VALUES (?)"
        return [
            (self._db.execute(insert, (msgpack.encode(outgoing),)).lastrowid or 0, outgoing)
            for outgoing in messages
        ]

    def _outbox(self, held_for: int | None) -> list[Queued]:
        query = "SELECT id, letter FROM telegram_outbox WHERE held_for IS ? ORDER BY id"
        rows = self._db.execute(query, (held_for,))
        return [(number, msgpack.decode(outgoing, type=Outgoing)) for number, outgoing in rows]

    def _number(self, query: str, *values: object) -> int | None:
        row = self._db.execute(query, values).fetchone()
        return int(row[0]) if row else None
