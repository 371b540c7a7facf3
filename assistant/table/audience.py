"""Who may know an outcome. This is decided here, once, and the journal keeps the decision.

A request or an outcome with a true `secret` goes to the GM alone. An outcome with a `recipient`
goes to that player alone. One with a true `copied_to_game_master` is public, and the GM also
gets it in private, with its hidden figures. One with a `copied_to` is copied to that player.
These are read by name, on any type: one left out of a list of types would be told to everyone.
"""

from typing import cast

from msgspec.structs import replace

from assistant.messages import Sender
from assistant.requests import Question, Request, Several
from assistant.requests.table import LeaveSeat, SeatGameMaster
from assistant.table.model.campaign import Counted
from assistant.table.model.characters import Character
from assistant.table.model.events import Done, Linked, Undone
from assistant.table.model.outcomes import (
    Outcome,
    RecordShown,
    Revealed,
    mentions,
    parts_of,
    roll_in,
)
from assistant.table.model.result import Audience
from assistant.table.model.state import Patch, Table
from assistant.table.transaction import Transaction


def audience_of(tx: Transaction, request: Request, outcome: Outcome) -> Audience:
    if isinstance(outcome, RecordShown):
        return Audience()  # Even the GM's copy of the record is made to be passed round.
    named, hidden = _recipient(outcome), _is_hidden(tx, outcome)
    if named is None and not _is_secret(request, outcome):
        reveal = tx.sees_hidden and _may_read_all(tx, outcome)
        copy_to = None if reveal else _copy_to(tx, outcome)
        # Beside a roll or a change that is public, it cannot be left out of the record.
        secret = not hidden and _moves_belongings_in_private(tx, outcome)
        return Audience(secret=secret, hidden=hidden, reveal=reveal, copy_to=copy_to)
    reader = named or tx.confidant
    is_sender = reader.id == tx.sender.id
    return Audience(
        secret=True,
        hidden=hidden,
        recipient=None if is_sender and tx.message.private else reader,
        reveal=named is None and (not is_sender or _may_read_all(tx, outcome)),
    )


def announcement(tx: Transaction, outcome: Outcome) -> Outcome | None:
    """What the whole table must be told, even those who do not read the reply."""
    if isinstance(outcome, Revealed | Linked):
        return outcome
    was, now = tx.before.setup.game_master, tx.table.setup.game_master
    if (was and was.id) != (now and now.id):
        return Done(SeatGameMaster(now.name) if now else LeaveSeat())
    public = (entry.body for entry in tx.revised if not entry.body.hidden)
    of_others = any(body.sender.id != tx.sender.id for body in public)
    unseen = tx.message.private and not tx.is_game_master
    return outcome if isinstance(outcome, Undone) and of_others and unseen else None


def _may_read_all(tx: Transaction, outcome: Outcome) -> bool:
    if tx.is_game_master:
        return True
    characters = (*tx.before.characters.values(), *tx.table.characters.values())
    unreadable = (
        name for one in characters if not tx.may_read(one) for name in (one.name, *one.formerly)
    )
    return not mentions(outcome, unreadable)


def _recipient(outcome: Outcome) -> Sender | None:
    named = (getattr(part, "recipient", None) for part in parts_of(outcome))
    return next(filter(None, named), None)


def _copy_to(tx: Transaction, outcome: Outcome) -> Sender | None:
    if reader := getattr(outcome, "copied_to", None):
        return cast(Sender, reader)
    if not any(getattr(part, "copied_to_game_master", False) for part in parts_of(outcome)):
        return None
    return tx.sender if tx.is_game_master else tx.table.setup.game_master


def _is_secret(request: Request, outcome: Outcome) -> bool:
    if isinstance(outcome, Question):
        return False  # Nothing has happened yet, and the question is for the sender.
    requests = request.requests if isinstance(request, Several) else (request,)
    parts = parts_of(outcome)
    described = (getattr(part, "request", None) for part in parts)
    return any(getattr(each, "secret", False) for each in (*requests, *parts, *described))


def _as_seen(character: Character | None) -> Character | None:
    """Without its hidden effects."""
    if character is None:
        return None
    sheets = {game: replace(it, effects=it.seen_effects) for game, it in character.sheets.items()}
    return replace(character, sheets=sheets)


def _is_hidden(tx: Transaction, outcome: Outcome) -> bool:
    """Whether it was done in private, and is none of the table's business."""
    if not tx.message.private:
        return False
    if _names_someone_backstage(tx, outcome):
        return True
    if isinstance(outcome, Linked):
        return False
    if tx.revised:
        return all(entry.body.hidden for entry in tx.revised)
    before, after = tx.before.on_stage, tx.table.on_stage
    prior = after.patch_to(before)
    changes_what_is_shared = prior.fight or prior.setup or prior.counters
    if changes_what_is_shared:
        return False
    if roll_in(outcome):  # Under a GM, a player's own roll is public, or it would be a preview.
        return tx.has_authority
    if _moves_belongings_in_private(tx, outcome):
        return True
    changed = _visibly_changed(prior, after)
    return not changed or any(character.npc for character in changed)


def _moves_belongings_in_private(tx: Transaction, outcome: Outcome) -> bool:
    counted = (part for part in parts_of(outcome) if isinstance(part, Counted))
    return tx.message.private and any(it.who for part in counted for it in part.changes)


def _names_someone_backstage(tx: Transaction, outcome: Outcome) -> bool:
    freed = {tx.displaced.old} if tx.displaced else set()
    return mentions(outcome, (tx.before.backstage.keys() - freed) | tx.table.backstage.keys())


def _visibly_changed(prior: Patch, after: Table) -> list[Character]:
    """Each of them as it was and as it is."""
    pairs = ((was, after.characters.get(name)) for name, was in prior.characters.items())
    differing = ((was, now) for was, now in pairs if _as_seen(was) != _as_seen(now))
    return [character for pair in differing for character in pair if character]
