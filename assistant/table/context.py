"""What understanding is told about the table."""

from collections.abc import Callable

from msgspec.structs import replace

from assistant.requests.characters import Adjust
from assistant.requests.rolls import Odds
from assistant.requests.rulebook import AskRule
from assistant.table.model.outcomes import Adjusted, Batch, Undone
from assistant.table.rights import ANSWER_SECONDS, Seat
from assistant.table.storage.journal import Entry, Journal, Status
from assistant.table.storage.store import Store
from assistant.understanding.context import Context, PastHarm, PastRoll


def context_of(seat: Seat, store: Store, *, heard: bool) -> Context:
    """It outlives the transaction: past rolls are looked up only if a sentence refers to one."""

    def past(find: Callable[[Seat], Entry | None]) -> PastRoll | None:
        with store.transaction(write=False) as connection:
            entry = find(replace(seat, journal=Journal(connection, seat.journal.table)))
        if entry is None or entry.roll is None:
            return None
        return PastRoll(entry.id, entry.roll.request, seat.now - entry.at)

    table, pending = seat.table if seat.has_authority else seat.table.on_stage, seat.pending()
    latest = seat.journal.last_of(seat.sender.id, private=seat.message.private)
    last_request = latest.deed.request if latest else None
    return Context(
        table.roster,
        table.sheets,
        speaker=seat.player.character,
        game_master=seat.is_game_master,
        addressed=seat.message.addressed,
        heard=heard,
        fighting=bool(table.fight.initiatives),
        own_words=table.setup.words | seat.player.words,
        rulings=table.setup.rulings,
        pending=pending.deed.question if pending else None,
        last_rule=last_request if isinstance(last_request, AskRule) else None,
        last_odds=last_request.trial if isinstance(last_request, Odds) else None,
        last_harm=_harm(seat, pending, latest),
        last_roll=lambda who: past(lambda seat: seat.last_roll(who)),
        table_roll=lambda: past(Seat.table_roll),
    )


def _harm(seat: Seat, pending: Entry | None, latest: Entry | None) -> PastHarm | None:
    question = pending.deed.question if pending else None
    if question and isinstance(question.draft, Adjust):
        return PastHarm(question.draft)
    if latest is None or latest.status is not Status.LIVE or seat.now - latest.at > ANSWER_SECONDS:
        return None
    event = latest.deed.event
    parts = event.events if isinstance(event, Batch) else (event,)
    corrects = any(isinstance(part, Undone) for part in parts) and latest.deed.parent
    match [part for part in parts if isinstance(part, Adjusted)]:
        case [Adjusted(health=health, change="suffer" | "restore" as change, moved=moved)] if moved:
            gauge, amount = next(iter(moved.items()))  # The others follow from the first.
            entries = (latest.id, corrects) if corrects else (latest.id,)
            return PastHarm(Adjust((health.who,), gauge, change, amount), entries)
    return None
