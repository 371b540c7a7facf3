"""Copies of a character. They form a group by their names alone: Garde, Garde 2, Garde 3."""

from itertools import islice

from msgspec.structs import replace

from assistant import limits
from assistant.requests.characters import CopyCharacter, CreateGroup
from assistant.table.actions.sheets import write_sheet
from assistant.table.model.characters import Character
from assistant.table.model.events import Event
from assistant.table.model.fights import Copied
from assistant.table.namesakes import free_names
from assistant.table.transaction import Transaction
from assistant.understanding.context import split_number
from rules.rulings import RefusedError
from rules.sheet import Sheet


def create_group(tx: Transaction, request: CreateGroup) -> list[Event]:
    """Numbered from 1, or from the first number that is free."""
    first, *others = _names_of_copies(tx, request.sheet.who or "", request.size, start=1)
    wrote = write_sheet(tx, replace(request.sheet, who=first))
    original = tx.table.characters[wrote.who]
    return [wrote, Copied(first, tuple(_copy(tx, original, name) for name in others))]


def copy(tx: Transaction, request: CopyCharacter) -> Copied:
    original = tx.existing(request.who)
    tx.require_control(original.name)
    if not tx.may_read(original):
        raise RefusedError("hidden_sheet")
    if request.name is not None:
        if taken := tx.find(request.name):
            raise RefusedError("name_taken", who=taken.name)
        return Copied(original.name, (_copy(tx, original, request.name),))
    group, _ = split_number(original.name)
    members = [name for name in tx.shown.characters if split_number(name)[0] == group]
    wanted = request.count - len(members) if request.in_all else request.count
    if wanted < 1 and request.in_all:
        raise RefusedError("group_is_whole", who=group, number=len(members))
    names = _names_of_copies(tx, group, wanted, start=2)
    return Copied(original.name, tuple(_copy(tx, original, name) for name in names))


def _names_of_copies(tx: Transaction, group: str, wanted: int, start: int) -> list[str]:
    if not 1 <= wanted <= limits.COPIES_PER_REQUEST:
        raise RefusedError("too_many_copies", number=limits.COPIES_PER_REQUEST)
    if tx.table.named(group):  # The one with no number is the first.
        start = 2
    return list(islice(free_names(group, tx.table.characters, start), wanted))


def _copy(tx: Transaction, original: Character, name: str) -> str:
    created = tx.create(name, npc=original.npc)
    sheets = {game: _as_new(sheet) for game, sheet in original.sheets.items()}
    return tx.put(replace(created, sheets=sheets)).name


def _as_new(sheet: Sheet) -> Sheet:
    """Unhurt and fully loaded, whatever has happened to the original."""
    rounds = {weapon.counter for weapon in sheet.weapons}
    counters = {name: counter for name, counter in sheet.counters.items() if name not in rounds}
    return replace(sheet, gauges={}, effects=(), counters=counters)
