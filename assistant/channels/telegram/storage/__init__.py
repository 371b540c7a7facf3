"""What the bot must remember across a crash, in its own tables of the shared SQLite file.

Each method that writes is one transaction. A table is known by its `home`: the id that its chat had
before any upgrade to a supergroup.
"""

import os
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from assistant.channels.telegram import ids
from assistant.channels.telegram.outgoing.messages import Outgoing
from assistant.channels.telegram.storage.chats import KnownChats
from assistant.channels.telegram.storage.inbox import Inbox
from assistant.channels.telegram.storage.outbox import Outbox, Queued
from assistant.channels.telegram.storage.posts import SentPosts

_ROWS_OF_PLAYERS = ("telegram_posts", "telegram_players", "telegram_choices")


class BotStorage:
    def __init__(self, path: Path) -> None:
        self._db = db = sqlite3.connect(path, timeout=30)
        db.executescript("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;")
        self.inbox, self.outbox = Inbox(db), Outbox(db)
        self.posts, self.chats = SentPosts(db), KnownChats(db)
        self._log = Path(f"{path.resolve()}-wal")

    def settle(self, keys: Iterable[str], messages: Iterable[Outgoing], now: float) -> list[Queued]:
        """Replace events with the messages that answer them."""
        with self._db:
            self.inbox.insert_settled(keys, now)
            return self.outbox.insert(messages)

    def mark_sent(self, number: int, outgoing: Outgoing, message: int | None) -> None:
        """Take it out of the outbox. If it became a message, remember what that is about."""
        with self._db:
            self.outbox.delete(number)
            if message:
                chat = self.chats.current_id(outgoing.place.chat)
                self.posts.insert(chat, message, outgoing.subjects())

    def version(self) -> int:
        """Changes whenever another connection has written to the file."""
        return int(self._db.execute("PRAGMA data_version").fetchone()[0])

    def sync(self) -> None:
        """Make what was written outlive a power cut too. Safe to call from any thread."""
        with self._log.open("r+b") as log:
            os.fsync(log)

    def close(self) -> None:
        self._db.close()

    def forget_table(self, table: str) -> None:
        if (home := ids.inside(table)) is None:
            return
        with self._db:
            for name in (*_ROWS_OF_PLAYERS, "telegram_fights"):
                self._db.execute(f"DELETE FROM {name} WHERE home = ?", (home,))
            self.outbox.delete_about(home)

    def forget_player(self, player: str, table: str) -> None:
        user, home = ids.inside(player), ids.inside(table)
        if user is None or home is None:
            return
        with self._db:
            for name in _ROWS_OF_PLAYERS:
                self._db.execute(f"DELETE FROM {name} WHERE home = ? AND user = ?", (home, user))
            self.outbox.delete_about(home, user)
