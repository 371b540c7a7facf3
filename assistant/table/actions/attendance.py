"""Who is absent tonight, who plays their character, and the start and end of an evening."""

from msgspec.structs import replace

from assistant.requests.campaign import EndEvening, Lend, SetPresence, StartEvening
from assistant.requests.table import ShowRecap
from assistant.table.actions import record
from assistant.table.actions.roles import player_named
from assistant.table.model.characters import Absence
from assistant.table.model.events import Batch, Done
from assistant.table.model.outcomes import Then
from assistant.table.transaction import Transaction
from rules.rulings import RefusedError

LONGEST_EVENING = 12 * 3600  # Seconds. An absence lapses then, if nobody ended the evening.


def set_presence(tx: Transaction, request: SetPresence) -> Done:
    characters = [tx.editable(who) for who in request.who]
    for character in characters:
        borrower = tx.borrower_of(character)
        absence = None if request.present else Absence(tx.now + LONGEST_EVENING, borrower)
        tx.put(replace(character, absence=absence))
    return Done(SetPresence(tuple(one.name for one in characters), request.present))


def lend(tx: Transaction, request: Lend) -> Done:
    """The borrower has its player's rights over it, and keeps their own character."""
    character = tx.editable(request.who)
    if character.npc:
        raise RefusedError("lends_npc", who=character.name)
    borrower = player_named(tx, request.to) if request.to else tx.sender
    if borrower.id == character.owner:
        return set_presence(tx, SetPresence((character.name,), present=True))
    tx.put(replace(character, absence=Absence(tx.now + LONGEST_EVENING, borrower.id)))
    return Done(Lend(character.name, borrower.name))


def start_evening(tx: Transaction) -> Done | Then:
    return _with_recap(tx, Done(StartEvening()))


def end_evening(tx: Transaction) -> Done | Then:
    tx.require_authority()
    for character in [one for one in tx.table.characters.values() if one.absence]:
        tx.put(replace(character, absence=None))
    return _with_recap(tx, Done(EndEvening()))


def _with_recap(tx: Transaction, done: Done) -> Done | Then:
    recap = record.recap(tx, ShowRecap())
    return Then(Batch((done,)), recap) if recap.began else done
