"""Groups' changes of id, who plays in which, and which table each private chat speaks to."""

from assistant.channels.telegram.storage.section import StorageSection


class KnownChats(StorageSection):
    schema = """
    CREATE TABLE IF NOT EXISTS telegram_upgrades (
        old INTEGER PRIMARY KEY, new INTEGER NOT NULL UNIQUE
    );
    CREATE TABLE IF NOT EXISTS telegram_players (
        user INTEGER, home INTEGER, title TEXT NOT NULL, PRIMARY KEY (user, home)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS telegram_choices (user INTEGER PRIMARY KEY, home INTEGER NOT NULL);
    """

    def upgrade(self, old: int, new: int) -> None:
        self._write("INSERT OR IGNORE INTO telegram_upgrades VALUES (?, ?)", old, new)

    def home_of(self, chat: int) -> int:
        return self._number("SELECT old FROM telegram_upgrades WHERE new = ?", chat) or chat

    def current_id(self, chat: int) -> int:
        return self._number("SELECT new FROM telegram_upgrades WHERE old = ?", chat) or chat

    def note_player(self, user: int, home: int, title: str) -> None:
        if self.tables_of(user).get(home) != title:
            self._write("REPLACE INTO telegram_players VALUES (?, ?, ?)", user, home, title)

    def tables_of(self, user: int) -> dict[int, str]:
        """The title of each home where this user has played, their own chat included."""
        query = "SELECT home, title FROM telegram_players WHERE user = ?"
        return dict(self._db.execute(query, (user,)))

    def title_of(self, home: int) -> str | None:
        row = self._db.execute("SELECT title FROM telegram_players WHERE home = ?", (home,))
        return next((title for (title,) in row.fetchall()), None)

    def choose(self, user: int, home: int) -> None:
        self._write("REPLACE INTO telegram_choices VALUES (?, ?)", user, home)

    def choice_of(self, user: int) -> int | None:
        return self._number("SELECT home FROM telegram_choices WHERE user = ?", user)
