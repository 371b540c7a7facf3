"""Erasing a table or a player, so that nothing of them stays on disk."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import reduce

from msgspec.structs import replace

from assistant import formats
from assistant.messages import Sender
from assistant.rulebook.library import index
from assistant.table.model.characters import Character
from assistant.table.model.outcomes import mentions
from assistant.table.model.state import Patch, Table
from assistant.table.storage import names
from assistant.table.storage.backups import Backup, back_up, restore
from assistant.table.storage.entries import Category, Entry
from assistant.table.storage.journal import Journal
from assistant.table.storage.migration import copy_path
from assistant.table.storage.store import LOCK_PATIENCE, Store

_NOBODY = "-"  # In place of an erased author: their secrets are then the GM's alone.


def delete_table(store: Store, name: str) -> list[str]:
    """Returns every name that led to it."""
    with _erasing(store) as connection:
        table = store.resolve(name)
        known_as = names.leading_to(connection, table)
        for each in (*known_as, *names.left_aside(connection, table)):
            store.erase(each)
        connection.execute("DELETE FROM aliases WHERE table_id = ?", (table,))
    return known_as


def players(store: Store, name: str) -> dict[str, str]:
    """Everyone of whom the table holds anything: their name, by id."""
    with store.transaction(write=False) as connection:
        table = store.resolve(name)
        senders: list[Sender] = [*Journal(connection, table).senders()]
        seated = store.load(table)
    senders += filter(None, [seated.setup.game_master])
    return {s.id: s.name for s in senders} | {key: one.name for key, one in seated.players.items()}


def delete_player(store: Store, name: str, player: str) -> None:
    """Their seat, characters and private books, and each entry that they made or that names those.

    What remains of the journal can be read but no longer undone, which could bring them back.
    """
    with _erasing(store) as connection:
        table = store.resolve(name)
        known_as = players(store, table).get(player, player)
        for each in (table, *names.left_aside(connection, table)):
            restore(store, _without(back_up(store, each), player, known_as), each)


def _without(backup: Backup, player: str, known_as: str) -> Backup:
    table = backup.table
    theirs = _characters_of(player, table)
    earlier = (one for entry in backup.entries for one in entry.body.prior.characters.values())
    once_theirs = (one.name for one in earlier if one and one.owner == player)
    erased = {player, known_as, *theirs, *once_theirs}
    erased -= table.characters.keys() - theirs
    entries = tuple(
        _as_a_trace(entry)
        for entry in backup.entries
        if entry.body.sender.id != player and not mentions(entry.body.event, erased)
    )
    return replace(backup, table=table.patched(_removal(player, theirs, table)), entries=entries)


def _characters_of(player: str, table: Table) -> set[str]:
    playing = table.players[player].character if player in table.players else None
    return {
        one.name
        for one in table.characters.values()
        if one.owner == player or (one.name == playing and not (one.owner or one.npc))
    }


def _removal(player: str, theirs: set[str], table: Table) -> Patch:
    seated, rules = table.setup.game_master, table.setup.backstage_rules
    setup = replace(
        table.setup,
        game_master=None if seated and seated.id == player else seated,
        backstage_rules={rule: _NOBODY if by == player else by for rule, by in rules.items()},
    )
    others = {name: _anonymised(one, player, theirs) for name, one in table.characters.items()}
    return Patch(
        setup,
        fight=reduce(lambda fight, who: fight.renamed(who, None), theirs, table.fight),
        characters=others | dict.fromkeys(theirs),
        players={
            key: None if key == player else replace(one, character=None)
            for key, one in table.players.items()
            if key == player or one.character in theirs
        },
        counters={
            name: replace(it, author=_NOBODY)
            for name, it in table.counters.items()
            if it.author == player
        },
        books={key: None for key, book in table.books.items() if book.owner == player},
    )


def _anonymised(character: Character, player: str, theirs: set[str]) -> Character:
    """Someone else's character, which no longer tells of the player or of their characters."""
    if character.author == player:
        character = replace(character, author=_NOBODY)
    if character.absence and character.absence.borrower == player:
        character = replace(character, absence=replace(character.absence, borrower=None))
    offers = tuple(
        replace(
            offer,
            asker=_NOBODY if offer.asker == player else offer.asker,
            attacker=_NOBODY if offer.attacker in theirs else offer.attacker,
        )
        for offer in character.offers
    )
    return replace(character, offers=offers)


def _as_a_trace(entry: Entry) -> Entry:
    body = replace(entry.body, prior=Patch(), marks=(), reader=_NOBODY)
    return replace(entry, category=Category.TRACE, body=body)


@contextmanager
def _erasing(store: Store) -> Iterator[sqlite3.Connection]:
    """A write transaction. What it deletes then leaves the disk, with the books that it frees."""
    with store.transaction(write=True) as connection:
        books = store.keys_of("books")
        yield connection
        freed = books - store.keys_of("books")
    for name in freed:
        index.delete(store.path.parent / index.FOLDER, name)
    for version in formats.STEPS:
        copy_path(store.path, version).unlink(missing_ok=True)
    _rewrite(store)


def _rewrite(store: Store) -> None:
    """Deleted rows linger in free pages and in the log until the file is rewritten."""
    connection = sqlite3.connect(store.path, timeout=LOCK_PATIENCE, isolation_level=None)
    with closing(connection), suppress(sqlite3.OperationalError):  # A busy file is left for later.
        connection.execute("VACUUM")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
