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
from assistant.table.storage.journal import Deed, Offer, Sort, Status
from assistant.table.turn import Turn


def conclude(turn: Turn, outcome: Outcome) -> None:
    """Settle what is asked next, and who may know what happened."""
    last = outcome.readout if isinstance(outcome, Then) else outcome
    if isinstance(last, Question):
        turn.question = last
    if turn.message.private and turn.revised is None:
        turn.hidden = _is_preparation(turn, outcome)


def commit(turn: Turn, request: Request, outcome: Outcome, offers: tuple[Offer, ...]) -> int:
    event = outcome.changes if isinstance(outcome, Then) else outcome
    sort, parent = _sort(outcome), turn.parent
    deed = Deed(
        turn.sender,
        turn.table.setup.game,
        request if isinstance(outcome, Consulted | Estimated) else None,
        event if isinstance(event, Event) else None,
        turn.table.patch_to(turn.before) if sort is not Sort.TRACE else Patch(),
        turn.question,
        offers,
        turn.secret,
        turn.message.private,
        turn.hidden,
        parent.id if parent else None,
        parent.status if parent else Status.LIVE,
        turn.parent_becomes is Status.AMENDED,
    )
    if (player := turn.table.players.get(turn.sender.id)) and player.name != turn.sender.name:
        turn.change_player(name=turn.sender.name)  # Not part of the deed: no undo takes it back.
    turn.store.save(turn.journal.table, turn.before, turn.table)
    for passed, status in turn.passed:
        turn.journal.mark(passed, status)
    if parent:
        turn.journal.mark(parent.id, turn.parent_becomes)
    asked = (turn.asked or turn.sender).id if turn.question else None
    return turn.journal.append(turn.now, sort, deed, asked)


def _sort(outcome: Outcome) -> Sort:
    match outcome:
        case Undone() | Done(LinkTable()):
            return Sort.TRACE
        case Question() | Dropped():
            return Sort.QUESTION
        case _ if isinstance(outcome, Event | Then):
            return Sort.ROLL if roll_in(outcome) else Sort.CHANGE
    return Sort.READOUT


def _is_preparation(turn: Turn, outcome: Outcome) -> bool:
    """What the GM does in private, short of changing the players' sheets, the fight or the setup.

    With no GM, whatever concerns non-player characters alone. Never a player's own roll.
    """
    roll, prior = roll_in(outcome), turn.table.patch_to(turn.before)
    versions = [*prior.characters.values(), *map(turn.table.characters.get, prior.characters)]
    changed = [character.npc for character in versions if character]
    if prior.fight:
        return False
    if turn.is_game_master:
        return bool(roll) or any(changed) or not (changed or prior.setup)
    if isinstance(roll, Ruled):
        return turn.has_authority and all(side.npc for side in roll.sides)
    return any(changed)
