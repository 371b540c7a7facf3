"""Writing a turn down: the table's new state, and its entry in the journal."""

from assistant.requests import Question, Request
from assistant.requests.table import LinkTable
from assistant.table.model.outcomes import (
    Consulted,
    Done,
    Dropped,
    Estimated,
    Event,
    Outcome,
    Ruled,
    Then,
    Undone,
    roll_in,
)
from assistant.table.model.state import Patch
from assistant.table.storage.journal import Category, EntryBody, Offer, Status
from assistant.table.transaction import Transaction


def conclude(tx: Transaction, outcome: Outcome) -> None:
    """Settle what is asked next, and who may know what happened."""
    last = outcome.readout if isinstance(outcome, Then) else outcome
    if isinstance(last, Question):
        tx.question = last
    if tx.message.private and tx.revised is None:
        tx.hidden = _is_preparation(tx, outcome)


def commit(tx: Transaction, request: Request, outcome: Outcome, offers: tuple[Offer, ...]) -> int:
    event = outcome.changes if isinstance(outcome, Then) else outcome
    category, parent = _category(outcome), tx.parent
    body = EntryBody(
        tx.sender,
        tx.table.setup.game,
        request if isinstance(outcome, Consulted | Estimated) else None,
        event if isinstance(event, Event) else None,
        tx.table.patch_to(tx.before) if category is not Category.TRACE else Patch(),
        tx.question,
        offers,
        tx.secret,
        tx.message.private,
        tx.hidden,
        parent.id if parent else None,
        parent.status if parent else Status.LIVE,
        tx.parent_becomes is Status.AMENDED,
    )
    if (player := tx.table.players.get(tx.sender.id)) and player.name != tx.sender.name:
        tx.change_player(name=tx.sender.name)  # Not part of the deed: no undo takes it back.
    tx.store.save(tx.journal.table, tx.before, tx.table)
    for passed, status in tx.passed:
        tx.journal.mark(passed, status)
    if parent:
        tx.journal.mark(parent.id, tx.parent_becomes)
    asked = (tx.asked or tx.sender).id if tx.question else None
    return tx.journal.append(tx.now, category, body, asked)


def _category(outcome: Outcome) -> Category:
    match outcome:
        case Undone() | Done(LinkTable()):
            return Category.TRACE
        case Question() | Dropped():
            return Category.QUESTION
        case _ if isinstance(outcome, Event | Then):
            return Category.ROLL if roll_in(outcome) else Category.CHANGE
    return Category.READOUT


def _is_preparation(tx: Transaction, outcome: Outcome) -> bool:
    """What the GM does in private, short of changing the players' sheets, the fight or the setup.

    With no GM, whatever concerns non-player characters alone. Never a player's own roll.
    """
    roll, prior = roll_in(outcome), tx.table.patch_to(tx.before)
    versions = [*prior.characters.values(), *map(tx.table.characters.get, prior.characters)]
    changed = [character.npc for character in versions if character]
    if prior.fight:
        return False
    if tx.is_game_master:
        return bool(roll) or any(changed) or not (changed or prior.setup)
    if isinstance(roll, Ruled):
        return tx.has_authority and all(side.npc for side in roll.sides)
    return any(changed)
