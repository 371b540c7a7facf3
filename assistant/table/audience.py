"""Who may know an outcome. This is decided here, once, and the journal keeps the decision.

A request or an outcome with a true `secret` goes to the GM alone. An outcome with a `recipient`
goes to that player alone. One with a true `copied_to_game_master` is public, and the GM also
gets it in private, with its hidden figures.
"""

from assistant.messages import Sender
from assistant.requests import Question, Request, Several
from assistant.table.model.outcomes import Outcome, RecordShown, Ruled, parts_of, roll_in
from assistant.table.model.result import Audience
from assistant.table.transaction import Transaction


def audience_of(tx: Transaction, request: Request, outcome: Outcome) -> Audience:
    if isinstance(outcome, RecordShown):
        return Audience()  # Even the GM's copy of the record is made to be passed round.
    named = _recipient(outcome)
    if named is None and not _is_secret(request, outcome):
        copy_to = None if tx.sees_hidden else _copy_to(tx, outcome)
        return Audience(hidden=_is_hidden(tx, outcome), reveal=tx.sees_hidden, copy_to=copy_to)
    reader = named or tx.confidant
    reads_the_reply = tx.message.private and reader.id == tx.sender.id
    return Audience(
        secret=True,
        hidden=_is_hidden(tx, outcome),
        recipient=None if reads_the_reply else reader,
        reveal=named is None,
    )


def _recipient(outcome: Outcome) -> Sender | None:
    named = (getattr(part, "recipient", None) for part in parts_of(outcome))
    return next(filter(None, named), None)


def _copy_to(tx: Transaction, outcome: Outcome) -> Sender | None:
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


def _is_hidden(tx: Transaction, outcome: Outcome) -> bool:
    if tx.revised:
        return all(entry.body.hidden for entry in tx.revised)
    return tx.message.private and _is_preparation(tx, outcome)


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
