"""A name that is taken backstage is free for everyone else: a refusal would give it away."""

from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from assistant import limits
from assistant.table.model.state import Patch, Table


def numbered(name: str, taken: Iterable[str]) -> str:
    """The name, with the first number that makes it free: « Garde 2 »."""
    folded = {each.casefold() for each in taken}
    names = (f"{name[: limits.NAME_CHARACTERS - 4]} {number}" for number in count(2))
    return next(free for free in names if free.casefold() not in folded)


def renamed(table: Table, old: str, new: str) -> Table:
    """With a character under another name, wherever the table holds it."""
    if old == new:
        return table
    playing = {key: one for key, one in table.players.items() if one.character == old}
    companions = {
        k: replace(it, serves=new) for k, it in table.characters.items() if it.serves == old
    }
    return table.patched(
        Patch(
            fight=table.fight.renamed(old, new),
            characters={old: None, new: replace(table.characters[old], name=new), **companions},
            players={key: replace(one, character=new) for key, one in playing.items()},
        )
    )
