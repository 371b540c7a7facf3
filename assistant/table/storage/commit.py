"""Writing a result down: the table's new state, and its entry in the journal."""

from msgspec.structs import replace

from assistant.requests import Question, Request
from assistant.requests.table import LeaveSeat, UnlinkTable
from assistant.table.model.events import Done, Event, Linked, Undone
from assistant.table.model.outcomes import (
    Consulted,
    Dropped,
    Estimated,
    InConflict,
    Outcome,
    Then,
    roll_in,
)
from assistant.table.model.result import Result
from assistant.table.storage.entries import Category, EntryBody, Status
from assistant.table.transaction import Transaction


def commit(tx: Transaction, request: Request, result: Result) -> int:
    outcome = result.outcome
    event = outcome.changes if isinstance(outcome, Then) else outcome
    category, parent = _category(outcome), tx.parent
    body = EntryBody(
        sender=tx.sender,
        game=tx.table.setup.game,
        request=request if isinstance(outcome, Consulted | Estimated) else None,
        event=event if isinstance(event, Event) else None,
        # A game file stays through an undo: the record is worded with it.
        prior=replace(tx.table.patch_to(tx.before), game_files={}),
        question=result.question,
        offers=result.offers,
        secret=result.audience.secret,
        private=tx.message.private,
        hidden=result.audience.hidden,
        parent=parent.id if parent else None,
        parent_was=parent.status if parent else Status.LIVE,
        amends=tx.parent_becomes is Status.AMENDED,
        reader=result.audience.recipient.id if result.audience.recipient else None,
        marks=tx.marks,
    )
    if (player := tx.table.players.get(tx.sender.id)) and player.name != tx.sender.name:
        tx.change_player(name=tx.sender.name)  # Not part of the entry: no undo takes it back.
    tx.store.save(tx.journal.table, tx.before, tx.table)
    for passed, status in tx.passed:
        tx.journal.mark(passed, status)
    if parent:
        tx.journal.mark(parent.id, tx.parent_becomes)
    asked = result.asked.id if result.asked else None
    return tx.journal.append(tx.now, category, body, asked)


def _category(outcome: Outcome) -> Category:
    match outcome:
        case Undone() | Linked() | Done(UnlinkTable() | LeaveSeat(gone=str())):
            return Category.TRACE
        case Question() | Dropped() | InConflict():
            return Category.QUESTION
        case _ if isinstance(outcome, Event | Then):
            return Category.ROLL if roll_in(outcome) else Category.CHANGE
    return Category.READOUT
