"""One table under two names, such as the room's and a Telegram group's, by a one-time code."""

from random import SystemRandom

from msgspec.structs import replace

from assistant import limits
from assistant.requests.table import LinkTable, UnlinkTable
from assistant.table.merging import merged
from assistant.table.model.events import Done, Linked
from assistant.table.model.outcomes import CodeIssued, Conflict, InConflict
from assistant.table.model.state import Table
from assistant.table.storage import backups, names
from assistant.table.storage.journal import Journal
from assistant.table.transaction import Transaction
from rules.rulings import RefusedError

CODE_MINUTES = 15
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # Without those that look alike.
_CODE_LENGTH = 8


def link(tx: Transaction, request: LinkTable) -> CodeIssued | Linked | InConflict:
    _require_all_secrets(tx)
    if request.former:
        return _join(tx, request, _former_table(tx))
    return _join(tx, request, _issuer(tx, request.code)) if request.code else _issue_code(tx)


def unlink(tx: Transaction, request: UnlinkTable) -> Done:
    """Both sides keep everything."""
    _require_all_secrets(tx)
    name, table = tx.message.table, tx.journal.table
    with tx.store.transaction(write=True) as connection:
        others = [other for other in names.leading_to(connection, table) if other != name]
        if not others:
            raise RefusedError("not_linked")
        backup = backups.back_up(tx.store, table)
        copy = others[0] if name == table else name
        names.detach(connection, copy, followed_by=others[1:] if name == table else [])
        backups.restore(tx.store, backup, copy)
        tx.journal = Journal(connection, name)
    tx.parent = None
    return Done(request)


def _require_all_secrets(tx: Transaction) -> None:
    """The GM of the other table would get them."""
    tx.require_authority()
    if not tx.is_game_master and tx.holds_secrets_of_others():
        raise RefusedError("game_master_only")


def _issue_code(tx: Transaction) -> CodeIssued:
    code = "".join(SystemRandom().choice(_ALPHABET) for _ in range(_CODE_LENGTH))
    with tx.store.transaction(write=True) as connection:
        names.keep_code(connection, code, tx.journal.table, tx.now, 60 * CODE_MINUTES)
    return CodeIssued(f"{code[:4]}-{code[4:]}", CODE_MINUTES)


def _issuer(tx: Transaction, said: str) -> str:
    code = "".join(filter(str.isalnum, said.upper()))
    with tx.store.transaction(write=True) as connection:
        issuer = names.claim_code(connection, code, tx.journal.table, tx.now, 60 * CODE_MINUTES)
    if issuer is None:
        raise RefusedError("bad_code")
    if (issuer := tx.store.resolve(issuer)) == tx.journal.table:
        raise RefusedError("same_table")
    return issuer


def _former_table(tx: Transaction) -> str:
    with tx.store.transaction(write=False) as connection:
        left_aside = names.left_aside(connection, tx.journal.table)
    if not left_aside:
        raise RefusedError("no_former_table")
    return left_aside[0]


def _join(tx: Transaction, request: LinkTable, other_id: str) -> Linked | InConflict:
    """Nothing changes until every conflict has its answer."""
    other, unsettled = tx.store.load(other_id), {}

    def keeps_ours(conflict: Conflict) -> bool:
        choice = dict(request.ours).get(conflict.key, request.ours_otherwise)
        if choice is None:
            unsettled[conflict.key] = conflict
        return bool(choice)

    whole = merged(tx.table, other, keeps_ours)
    if unsettled:
        return InConflict(request, tuple(unsettled.values()))
    if len(whole.characters) > limits.CHARACTERS_PER_TABLE:
        raise RefusedError("too_many_characters", number=limits.CHARACTERS_PER_TABLE)
    if request.former:
        whole = replace(whole, setup=replace(whole.setup, game_master=tx.table.setup.game_master))
    _go_on_as_one(tx, other_id, other, in_ours=request.former or not other.characters)
    tx.table = whole
    return Linked(whole.setup.game_master.name if whole.setup.game_master else None)


def _go_on_as_one(tx: Transaction, other_id: str, other: Table, *, in_ours: bool) -> None:
    kept, absorbed = (tx.journal.table, other_id) if in_ours else (other_id, tx.journal.table)
    with tx.store.transaction(write=True) as connection:
        names.absorb(connection, absorbed, into=kept)
        tx.journal = Journal(connection, kept)
    if not in_ours:
        tx.before = other
