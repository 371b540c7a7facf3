"""Numbered names, and renaming.

A name that is taken backstage is free for everyone else: a refusal would give it away.
"""

from collections.abc import Iterable, Iterator
from itertools import count

from msgspec.structs import replace

from assistant import limits
from assistant.table.model.state import Patch, Table


def free_names(group: str, taken: Iterable[str], start: int = 2) -> Iterator[str]:
    """« Garde 2 », « Garde 3 » and so on, without those that are taken."""
    folded = {each.casefold() for each in taken}
    names = (f"{group} {number}" for number in count(start))
    return (name for name in names if name.casefold() not in folded)


def numbered(name: str, taken: Iterable[str]) -> str:
    """The name, with the first number that makes it free."""
    return next(free_names(with_room_for_a_number(name), taken))


def with_room_for_a_number(name: str) -> str:
    return name[: limits.NAME_CHARACTERS - 4]


def renamed(table: Table, old: str, new: str) -> Table:
    """With a character under another name, wherever the table holds it."""
    if old == new:
        return table
    companions = {
        k: replace(it, serves=new) for k, it in table.characters.items() if it.serves == old
    }
    arrival = Patch(characters={new: replace(table.characters[old], name=new), **companions})
    return table.patched(repointing(table, old, new)).patched(arrival)


def repointing(table: Table, old: str, new: str | None) -> Patch:
    """Takes a character away, and points the fight and its players to its new name, or to none."""
    playing = {key: one for key, one in table.players.items() if one.character == old}
    return Patch(
        fight=table.fight.renamed(old, new),
        characters={old: None},
        players={key: replace(one, character=new) for key, one in playing.items()},
    )
