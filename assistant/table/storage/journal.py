"""Every request that was carried out, with its outcome and the prior state of what it changed.

History, corrections, undo, questions, buttons and repeated messages all read this one journal.
"""

import sqlite3
from collections.abc import Generator, Iterator, Sequence
from functools import cache, lru_cache, partial

from msgspec import Raw, Struct, convert, json
from msgspec.structs import asdict

from assistant.messages import Reply, Sender
from assistant.table.model.events import Event
from assistant.table.model.outcomes import rollers
from assistant.table.storage import notes
from assistant.table.storage.entries import Category, Entry, EntryBody, Status


class _Told(Struct, gc=False):
    """The fields of an `EntryBody` that the record needs."""

    sender: Sender
    game: str
    event: Raw = Raw(b"null")
    secret: bool = False
    hidden: bool = False


class Sight(Struct, frozen=True):
    """Which of the secret and hidden entries a look-up may find."""

    reader: str
    everything: bool
    own_secrets: bool
    in_private: bool


SCHEMA = (
    """CREATE TABLE journal (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        table_id TEXT NOT NULL,
        at REAL NOT NULL,
        sort TEXT NOT NULL,
        status TEXT NOT NULL,
        sender TEXT NOT NULL,
        secret INTEGER NOT NULL,
        private INTEGER NOT NULL,
        hidden INTEGER NOT NULL,
        asked TEXT,
        parent INTEGER,
        deed TEXT NOT NULL,
        message TEXT,
        reply TEXT
    )""",
    "CREATE INDEX journal_by_table ON journal (table_id, id)",
    "CREATE INDEX journal_by_sender ON journal (table_id, sender, private, id)",
    "CREATE INDEX journal_rolls ON journal (table_id, sender, id) WHERE sort = 'roll'",
    "CREATE INDEX journal_questions ON journal (table_id, asked, private, id) WHERE asked NOT NULL",
    "CREATE INDEX journal_by_parent ON journal (parent) WHERE parent NOT NULL",
    "CREATE UNIQUE INDEX journal_by_message ON journal (message) WHERE message NOT NULL",
    notes.INDEX,
    """CREATE TABLE rolled (
        table_id TEXT NOT NULL,
        character TEXT NOT NULL,
        entry INTEGER NOT NULL,
        PRIMARY KEY (table_id, character, entry)
    ) WITHOUT ROWID""",
)

_SELECT = "SELECT id, at, sort, status, deed FROM journal"
_HAPPENED = "sort IN ('roll', 'change', 'trace')"
_STANDING_ROLL = """sort = 'roll' AND status IN ('live', 'answered')
    AND (NOT secret OR :everything OR (:own_secrets AND sender = :reader))
    AND (NOT hidden OR (:in_private AND (:everything OR sender = :reader)))"""
_SHARED_EVENTS = 50_000
_bodies, _told = json.Decoder(EntryBody), json.Decoder(_Told)
_events: json.Decoder[Event | None] = json.Decoder(Event | None)
_category, _status = cache(partial(convert, type=Category)), cache(partial(convert, type=Status))


class Journal:
    """One table's entries. Each look-up that a roll needs goes through an index."""

    def __init__(self, connection: sqlite3.Connection, table: str) -> None:
        self._connection = connection
        self.table = table

    def append(
        self, at: float, category: Category, body: EntryBody, asked: str | None = None
    ) -> int:
        row = (self.table, at, category, Status.LIVE, body.sender.id, body.secret, body.private)
        entry = self._connection.execute(
            "INSERT INTO journal (table_id, at, sort, status, sender, secret, private, hidden,"
            " asked, parent, deed) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*row, body.hidden, asked, body.parent, json.encode(body).decode()),
        ).lastrowid
        assert entry is not None
        self._connection.executemany(
            "INSERT OR IGNORE INTO rolled VALUES (?, ?, ?)",
            [(self.table, name, entry) for name in rollers(body.event)],
        )
        return entry

    def next_id(self) -> int:
        """Higher than that of any entry so far."""
        (last,) = self._connection.execute("SELECT max(id) FROM journal").fetchone()
        return int(last or 0) + 1

    def mark(self, entry: int, status: Status) -> None:
        self._connection.execute("UPDATE journal SET status = ? WHERE id = ?", (status, entry))

    def rewrite(self, entry: int, body: EntryBody) -> None:
        """Only for changing who may know it."""
        self._connection.execute(
            "UPDATE journal SET secret = ?, hidden = ?, deed = ? WHERE id = ?",
            (body.secret, body.hidden, json.encode(body).decode(), entry),
        )

    def keep_reply(self, entry: int, message: str, reply: Reply) -> None:
        self._connection.execute(
            "UPDATE journal SET message = ?, reply = ? WHERE id = ?",
            (message, json.encode(reply).decode(), entry),
        )

    def reply_to(self, message: str) -> Reply | None:
        query = "SELECT reply FROM journal WHERE message = ?"
        row = self._connection.execute(query, (message,)).fetchone()
        return json.decode(row[0], type=Reply) if row else None

    def get(self, entry: int) -> Entry | None:
        if not 0 < entry < 2**63:
            return None
        return self._first("WHERE id = :id AND table_id = :table", id=entry)

    def events(self) -> Generator[Entry, None, None]:
        """All that happened, read as it is needed: undone and amended entries too."""
        return self._select(f"WHERE table_id = :table AND {_HAPPENED} ORDER BY id")

    def record(self, *, newest_first: bool) -> Iterator[Entry]:
        """The same, with only what tells the story, which is several times quicker to read.

        A long record repeats itself, and equal events come as one object.
        """
        event_of = lru_cache(_SHARED_EVENTS)(_events.decode)
        order = "DESC" if newest_first else "ASC"
        query = f"{_SELECT} WHERE table_id = ? AND {_HAPPENED} ORDER BY id {order}"
        for entry, at, category, status, written in self._connection.execute(query, (self.table,)):
            told = _told.decode(written)
            event = event_of(bytes(told.event))
            body = EntryBody(
                told.sender, told.game, None, event, secret=told.secret, hidden=told.hidden
            )
            yield Entry(entry, at, _category(category), _status(status), body)

    def standing(self, *, after: int = 0) -> Generator[Entry, None, None]:
        """The events that were not undone, newest first."""
        return self._select(
            f"WHERE table_id = :table AND id > :after AND {_HAPPENED} AND status != 'undone'"
            " ORDER BY id DESC",
            after=after,
        )

    def secrets(self) -> Generator[Entry, None, None]:
        """The secret and hidden events that stand, newest first."""
        return self._select(
            f"WHERE table_id = :table AND {_HAPPENED} AND (secret OR hidden)"
            " AND status IN ('live', 'answered') ORDER BY id DESC"
        )

    def notes(self, reader: str, terms: Sequence[str], most: int) -> list[Entry]:
        """Those that best fit these terms, newest first, of the ones that the reader may know."""
        found = notes.search(self._connection, self.table, reader, terms, most)
        return list(filter(None, map(self.get, found)))

    def count_notes(self) -> int:
        return notes.count(self._connection, self.table)

    def has_secrets(self, *, but_of: str) -> bool:
        others = (
            f"WHERE table_id = :table AND {_HAPPENED} AND (secret OR hidden) AND sender != :who"
        )
        return self._first(others, who=but_of) is not None

    def naming(self, name: str) -> list[Entry]:
        written = json.encode(name).decode()
        return list(self._select("WHERE table_id = :table AND instr(deed, :name)", name=written))

    def children(self, entry: int) -> list[Entry]:
        return list(self._select("WHERE parent = :id ORDER BY id", id=entry))

    def last_roll(
        self, sight: Sight, *, character: str | None = None, sender: str | None = None
    ) -> Entry | None:
        """The last roll that stands: of a character, of a sender, or of the table."""
        if character is not None:
            rolls = (
                "JOIN rolled ON entry = id WHERE rolled.table_id = :table AND character = :who"
                f" AND {_STANDING_ROLL} ORDER BY entry"
            )
        elif sender is not None:
            rolls = (
                "INDEXED BY journal_rolls WHERE table_id = :table AND sender = :who"
                f" AND {_STANDING_ROLL} ORDER BY id"
            )
        else:
            rolls = f"WHERE table_id = :table AND {_STANDING_ROLL} ORDER BY id"
        who = sender if character is None else character
        return self._first(f"{rolls} DESC", who=who, **asdict(sight))

    def last_of(self, sender: str, *, private: bool) -> Entry | None:
        return self._first(
            "WHERE table_id = :table AND sender = :sender AND private = :private ORDER BY id DESC",
            sender=sender,
            private=private,
        )

    def question_for(self, sender: str, *, private: bool) -> Entry | None:
        """The last question put to someone, unless they have moved on. A read-out is an aside."""
        return self._first(
            """AS asking WHERE status = 'live' AND id = (
                SELECT max(id) FROM journal
                WHERE table_id = :table AND asked = :sender AND private = :private
            ) AND NOT EXISTS (
                SELECT 1 FROM journal
                WHERE table_id = :table AND sender = :sender AND private = :private
                AND id > asking.id AND sort != 'readout'
            )""",
            sender=sender,
            private=private,
        )

    def senders(self) -> Iterator[Sender]:
        """Everyone who has asked for something here."""
        latest = "SELECT max(id) FROM journal WHERE table_id = :table GROUP BY sender"
        return (entry.body.sender for entry in self._select(f"WHERE id IN ({latest})"))

    def _first(self, clauses: str, **values: object) -> Entry | None:
        return next(iter(list(self._select(f"{clauses} LIMIT 1", **values))), None)

    def _select(self, clauses: str, **values: object) -> Generator[Entry, None, None]:
        rows = self._connection.execute(f"{_SELECT} {clauses}", {"table": self.table, **values})
        for entry, at, category, status, body in rows:
            yield Entry(entry, at, _category(category), _status(status), _bodies.decode(body))
