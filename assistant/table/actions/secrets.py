"""Revealing a secret result, and words for one player alone."""

from contextlib import closing

from msgspec.structs import replace

from assistant.requests.table import BringOnStage, Reveal, Whisper
from assistant.table.actions.roles import player_named
from assistant.table.model.campaign import Counted, CounterChange
from assistant.table.model.events import Batch, Done, Event, Ruled, Thrown
from assistant.table.model.outcomes import Revealed, Whispered, mentions, named_in
from assistant.table.model.state import Patch
from assistant.table.storage.entries import Category, Entry
from assistant.table.transaction import Transaction
from rules.rulings import RefusedError


def reveal(tx: Transaction, request: Reveal) -> Revealed:
    """The record then shows it too. Nobody can take it back."""
    tx.require_authority()
    entry = _secret_meant(tx, tx.spelled(request.who))
    if entry is None or entry.body.event is None:
        raise RefusedError("nothing_to_reveal")
    event = _made_public(entry.body.event)
    tx.journal.rewrite(entry.id, replace(entry.body, event=event, secret=False, hidden=False))
    for name in named_in(event, tx.table.characters):
        tx.put(replace(tx.table.characters[name], backstage=False))
    return Revealed(entry.body.game, event)


def bring_on_stage(tx: Transaction, request: BringOnStage) -> Revealed:
    tx.require_authority()
    game = tx.table.setup.game
    if counted := tx.known.counters.get(request.name):
        tx.change(Patch(counters={request.name: replace(counted, author=None)}))
        return Revealed(game, Counted((CounterChange("", request.name, None, counted.counter),)))
    character = tx.put(replace(tx.existing(request.name), backstage=False))
    return Revealed(game, Done(BringOnStage(character.name)))


def whisper(tx: Transaction, request: Whisper) -> Whispered:
    tx.require_name()
    recipient = player_named(tx, request.to) if request.to else tx.table.setup.game_master
    if recipient is None:
        raise RefusedError("no_game_master")
    return Whispered(tx.sender.name, recipient, request.text)


def _secret_meant(tx: Transaction, who: str | None) -> Entry | None:
    """The result replied to, or else the last."""

    def fits(entry: Entry) -> bool:
        body = entry.body
        is_result = entry.category is Category.ROLL or body.secret
        theirs = who is None or mentions(body.event, [who])
        # A secret that has a reader of its own, such as a note, is nobody else's to tell.
        own = tx.sender.id in (body.sender.id, body.reader) or entry.category is Category.ROLL
        return (body.secret or body.hidden) and is_result and theirs and own and tx.may_see(entry)

    if about := tx.entry(tx.message.about):
        return latest if fits(latest := tx.latest_ruling(about)) else None
    with closing(tx.journal.secrets()) as entries:
        return next(filter(fits, entries), None)


def _made_public(event: Event) -> Event:
    if isinstance(event, Batch):
        return Batch(tuple(map(_made_public, event.events)))
    if isinstance(event, Ruled | Thrown):
        return replace(event, request=replace(event.request, secret=False))
    return event
