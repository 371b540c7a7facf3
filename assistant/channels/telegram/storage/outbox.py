"""Messages, queued until Telegram has taken them.

A private message that its reader does not accept yet is held, until they write to the bot.
"""

from collections.abc import Container, Iterable

from msgspec import msgpack

from assistant.channels.telegram.outgoing.messages import Outgoing
from assistant.channels.telegram.storage.section import StorageSection

Queued = tuple[int, Outgoing]


class Outbox(StorageSection):
    schema = """
    CREATE TABLE IF NOT EXISTS telegram_outbox (
        id INTEGER PRIMARY KEY AUTOINCREMENT, letter BLOB NOT NULL, held_for INTEGER
    );
    """

    def add(self, messages: Iterable[Outgoing]) -> list[Queued]:
        with self._db:
            return self.insert(messages)

    def unsent(self, but: Container[int]) -> list[Queued]:
        rows = self._db.execute("SELECT id FROM telegram_outbox WHERE held_for IS NULL ORDER BY id")
        numbers = [number for (number,) in rows if number not in but]
        return [queued for number in numbers for queued in self._select("id = ?", number)]

    def fall_back(self, number: int, refused: Outgoing) -> list[Queued]:
        """Hold or drop a message that Telegram refused, and queue its fallback."""
        with self._db:
            if refused.waits:
                hold = "UPDATE telegram_outbox SET held_for = ? WHERE id = ?"
                self._db.execute(hold, (refused.place.chat, number))
            else:
                self.delete(number)
            return self.insert(refused.fallback)

    def held_for(self, user: int) -> list[Queued]:
        return self._select("held_for = ?", user)

    def release(self, user: int) -> list[Queued]:
        if held := self.held_for(user):
            self._write("UPDATE telegram_outbox SET held_for = NULL WHERE held_for = ?", user)
        return held

    def drop_held(self, user: int, homes: Container[int]) -> None:
        with self._db:
            for number, outgoing in self.held_for(user):
                if outgoing.subject and outgoing.subject.home in homes:
                    self.delete(number)

    def insert(self, messages: Iterable[Outgoing]) -> list[Queued]:
        insert = "INSERT INTO telegram_outbox (letter) VALUES (?)"
        return [
            (self._db.execute(insert, (msgpack.encode(outgoing),)).lastrowid or 0, outgoing)
            for outgoing in messages
        ]

    def delete(self, number: int) -> None:
        self._db.execute("DELETE FROM telegram_outbox WHERE id = ?", (number,))

    def delete_about(self, home: int, user: int | None = None) -> None:
        for number, outgoing in self._select("TRUE"):
            subject = outgoing.subject
            if subject and subject.home == home and user in (None, subject.user):
                self.delete(number)

    def _select(self, condition: str, *values: int) -> list[Queued]:
        query = f"SELECT id, letter FROM telegram_outbox WHERE {condition} ORDER BY id"
        rows = self._db.execute(query, values)
        return [(number, msgpack.decode(stored, type=Outgoing)) for number, stored in rows]
