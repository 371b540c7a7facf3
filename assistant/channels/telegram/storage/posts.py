"""The messages that the bot has sent: what each is about, and which one shows a fight."""

from collections.abc import Iterable

from msgspec import Struct, msgpack

from assistant.channels.telegram.outgoing.messages import HtmlMessage, PostSubject
from assistant.channels.telegram.storage.section import StorageSection


class FightPost(Struct, frozen=True):
    chat: int
    topic: int | None
    message: int
    content: HtmlMessage


class SentPosts(StorageSection):
    schema = """
    CREATE TABLE IF NOT EXISTS telegram_posts (
        chat INTEGER NOT NULL, message INTEGER NOT NULL,
        home INTEGER NOT NULL, entry INTEGER, user INTEGER, asks INTEGER NOT NULL
    );
    CREATE INDEX IF NOT EXISTS telegram_posts_by_message ON telegram_posts (chat, message);
    CREATE TABLE IF NOT EXISTS telegram_fights (home INTEGER PRIMARY KEY, post BLOB NOT NULL);
    """

    def insert(self, chat: int, message: int, subjects: Iterable[PostSubject]) -> None:
        rows = [(chat, message, each.home, each.entry, each.user, each.asks) for each in subjects]
        self._db.executemany("INSERT INTO telegram_posts VALUES (?, ?, ?, ?, ?, ?)", rows)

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

    def any_in(self, chat: int) -> bool:
        return bool(self._number("SELECT 1 FROM telegram_posts WHERE chat = ? LIMIT 1", chat))

    def fight(self, home: int) -> FightPost | None:
        query = "SELECT post FROM telegram_fights WHERE home = ?"
        row = self._db.execute(query, (home,)).fetchone()
        return msgpack.decode(row[0], type=FightPost) if row else None

    def homes_in_a_fight(self) -> list[int]:
        return [home for (home,) in self._db.execute("SELECT home FROM telegram_fights")]

    def keep_fight(self, home: int, post: FightPost) -> None:
        with self._db:
            if self.subject(post.chat, post.message, None) is None:
                self.insert(post.chat, post.message, [PostSubject(home)])
            row = (home, msgpack.encode(post))
            self._db.execute("REPLACE INTO telegram_fights VALUES (?, ?)", row)

    def forget_fight(self, home: int) -> None:
        self._write("DELETE FROM telegram_fights WHERE home = ?", home)
