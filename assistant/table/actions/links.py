"""One table under two names, such as the room's and a Telegram group's, by a one-time code."""

import secrets

from msgspec.structs import replace

from assistant.messages import Standing
from assistant.requests.table import LinkTable
from assistant.table.model.outcomes import CodeIssued, Done
from assistant.table.model.state import Table
from assistant.table.storage.journal import Journal
from assistant.table.transaction import Transaction
from rules.rulings import RefusedError

CODE_MINUTES = 15
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # Without those that look alike.
_CODE_LENGTH = 8


def issue_code(tx: Transaction) -> CodeIssued:
    tx.require_authority()
    code = "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH))
    table = tx.journal.table
    with tx.store.transaction(write=True) as connection:
        connection.execute("DELETE FROM codes WHERE table_id = ? OR expires < ?", (table, tx.now))
        expires = tx.now + 60 * CODE_MINUTES
        connection.execute("INSERT INTO codes VALUES (?, ?, ?)", (code, table, expires))
    return CodeIssued(f"{code[:4]}-{code[4:]}", CODE_MINUTES)


def join(tx: Transaction, code: str) -> Done:
    """The issuer's table goes on, unless it has no character. The other's characters join it."""
    tx.require_authority()
    with tx.store.transaction(write=True) as connection:
        issued = connection.execute(
            "DELETE FROM codes WHERE code = ? AND expires >= ? RETURNING table_id",
            ("".join(filter(str.isalnum, code.upper())), tx.now),
        ).fetchall()
        if not issued:
            raise RefusedError("bad_code")
        kept_id, merged_id = tx.store.resolve(issued[0][0]), tx.journal.table
        if kept_id == merged_id:
            raise RefusedError("same_table")
        kept, merged = tx.store.load(kept_id), tx.table
        if not kept.characters:
            kept_id, merged_id, kept, merged = merged_id, kept_id, merged, kept
        ids = (kept_id, merged_id)
        connection.execute("UPDATE aliases SET table_id = ? WHERE table_id = ?", ids)
        connection.execute("INSERT INTO aliases (table_id, alias) VALUES (?, ?)", ids)
        tx.journal = Journal(connection, kept_id)
    tx.before, tx.table = kept, _joined(kept, merged)
    return Done(LinkTable(""))


def _joined(kept: Table, merged: Table) -> Table:
    """Where both have a character of the same name, the table that goes on keeps its sheet."""
    characters = dict(kept.characters)
    last_rank = max((one.rank for one in characters.values()), default=0)
    for name, other in merged.characters.items():
        ours = characters.setdefault(name, replace(other, rank=last_rank + other.rank))
        if not ours.npc:
            characters[name] = replace(ours, owner=other.owner or ours.owner)
    seated = filter(None, (kept.setup.game_master, merged.setup.game_master))
    setup = replace(
        kept.setup,
        game_master=min(seated, key=lambda one: one.standing is Standing.HOST, default=None),
        settings=merged.setup.settings | kept.setup.settings,
        rulings=tuple(dict.fromkeys(kept.setup.rulings + merged.setup.rulings)),
        words=merged.setup.words | kept.setup.words,
    )
    return Table(setup, kept.fight, characters, merged.players | kept.players)
