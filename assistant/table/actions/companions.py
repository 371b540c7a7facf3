"""A companion, such as a muse: a character that each character has without creating it."""

from msgspec import json
from msgspec.structs import replace

import locales
from assistant.requests import Request
from assistant.requests.characters import RenameCharacter, WriteSheet
from assistant.table.actions import cast, sheets
from assistant.table.model.characters import Character
from assistant.table.model.events import Event
from assistant.table.model.outcomes import named_in
from assistant.table.transaction import Transaction
from assistant.understanding.context import companion_name
from rules.rulings import RefusedError
from rules.sheet import Sheet, split_field, with_field


def call_up(tx: Transaction, request: Request) -> None:
    """Create, with the game's scores, each companion that a request is the first to name."""
    companion = tx.game.definition.companion
    if companion is None or f'"{companion.name} ('.encode() not in json.encode(
        request, enc_hook=str
    ):
        return
    served = {one.serves for one in tx.table.characters.values()}
    lacking = (one for one in tx.known.in_play if not one.serves and one.name not in served)
    masters = {companion_name(companion.name, one.name): one for one in lacking}
    for name in named_in(request, masters):
        companion_of(tx, masters[name])


def companion_of(tx: Transaction, master: Character) -> Character:
    if known := next((it for it in tx.table.characters.values() if it.serves == master.name), None):
        return known
    companion = tx.game.definition.companion
    if companion is None:
        raise RefusedError("not_in_this_game")
    sheet = Sheet({_with_its_field(tx, key): it for key, it in companion.scores.items()})
    return tx.put(
        replace(
            tx.create(companion_name(companion.name, master.name), npc=False),
            serves=master.name,
            owner=master.owner,
            npc=master.npc,
            backstage=master.backstage or (master.npc and tx.message.private),
            author=master.author,
            sheets={tx.table.setup.game: sheet},
        )
    )


def write(tx: Transaction, master: str, given: WriteSheet) -> list[Event]:
    """What a sheet says of its character's companion. A name that another bears is left aside."""
    name = companion_of(tx, tx.table.characters[master]).name
    events: list[Event] = []
    if given.who and not tx.find(given.who):
        events.append(cast.rename(tx, RenameCharacter(name, given.who)))
        name = given.who
    if given.sheet != Sheet():
        events.append(sheets.write_sheet(tx, WriteSheet(name, given.sheet)))
    return events


def _with_its_field(tx: Transaction, trait: str) -> str:
    """A sheet holds a field in the table's own language."""
    (skill, field), setup = split_field(trait), tx.table.setup
    return with_field(skill, field and locales.name_of(setup.language, setup.game, "fields", field))
