"""Two tables as one. What only one has is kept; what both have, differently, is a conflict."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import convert, to_builtins
from msgspec.structs import replace

from assistant.messages import Standing
from assistant.table.model.characters import Character, Player
from assistant.table.model.outcomes import Conflict
from assistant.table.model.setup import Setup
from assistant.table.model.state import Patch, Table, TableCounter
from assistant.table.namesakes import numbered, renamed
from rules.games import DEFAULT_GAME

Value = TypeVar("Value")
Path = tuple[str, ...]
KeepsOurs = Callable[[Conflict], bool]


def merged(ours: Table, theirs: Table, keeps_ours: KeepsOurs) -> Table:
    """`theirs` issued the code, so its GM keeps the seat."""
    ours, theirs = _told_apart(ours, theirs)
    last_rank = max((one.rank for one in theirs.characters.values()), default=0)
    pieces: list[tuple[str, str | None, Any]] = []
    for part, key, value in Table().patch_to(ours).pieces():
        other = getattr(theirs, part) if key is None else getattr(theirs, part).get(key)
        if part == "setup" or value == other:
            continue
        is_set_there = other and other != getattr(Table(), part)
        if isinstance(value, Character):
            newcomer = replace(value, rank=last_rank + value.rank)
            value = _character(value, other, keeps_ours) if other else newcomer
        elif isinstance(value, TableCounter) and other and (value.author or other.author):
            key = numbered(key or "", ours.counters.keys() | theirs.counters.keys())
        elif isinstance(value, Player) and other:
            value = _combined(value, other, lambda *_: True)
        elif is_set_there and not keeps_ours(Conflict(part, key or "")):
            continue
        pieces.append((part, key, value))
    return replace(theirs.patched(Patch.of(pieces)), setup=_setup(ours, theirs, keeps_ours))


def _told_apart(ours: Table, theirs: Table) -> tuple[Table, Table]:
    """A question about a backstage character would name it, so both namesakes are kept."""
    for one in list(ours.characters.values()):
        if (other := theirs.named(one.name)) is None:
            continue
        distinct = one.backstage or other.backstage or one.npc != other.npc
        if not distinct or replace(one, rank=other.rank) == other:
            ours = renamed(ours, one.name, other.name)
            continue
        free = numbered(one.name, [*ours.characters, *theirs.characters])
        if (other.backstage, other.npc) > (one.backstage, one.npc):
            theirs = renamed(theirs, other.name, free)
        else:
            ours = renamed(ours, one.name, free)
    return ours, theirs


def _character(ours: Character, theirs: Character, keeps_ours: KeepsOurs) -> Character:
    """One question settles all its differences, which are shown unless its figures are hidden."""
    ours = replace(ours, rank=theirs.rank, author=theirs.author or ours.author)
    differences: list[tuple[Path, Any, Any]] = []

    def note(path: Path, here: Any, there: Any) -> bool:
        differences.append((path, here, there))
        return True

    combined = _combined(ours, theirs, note)
    figures = tuple(
        (path[-1], here, there)
        for path, here, there in differences
        if isinstance(here, int) and not ours.npc
    )
    if not differences or keeps_ours(Conflict("character", ours.name, figures)):
        return combined
    return _combined(ours, theirs, lambda *_: False)


def _setup(ours: Table, theirs: Table, keeps_ours: KeepsOurs) -> Setup:
    """A table with no character yields its language, and its game unless it chose one."""
    here, there = ours.setup, theirs.setup

    def prefers_ours(path: Path, our_value: Any, their_value: Any) -> bool:
        if path == ("language",) and not (ours.characters and theirs.characters):
            return not theirs.characters
        if path == ("game",):
            for table in (ours, theirs):
                if table.setup.game == DEFAULT_GAME and not table.characters:
                    return table is theirs
        # A setting's path is `settings`, its game, its kind, then its name.
        topic, name = (*path[2:], "")[:2] if path[0] == "settings" else (*path, "")[:2]
        if topic == "backstage_rules":
            return True
        if name in here.backstage_rules or name in there.backstage_rules:
            return keeps_ours(Conflict("backstage_rules"))
        if isinstance(our_value, list):
            return keeps_ours(Conflict(topic))
        return keeps_ours(Conflict(topic, name, ((name, our_value, their_value),)))

    seated = filter(None, (there.game_master, here.game_master))
    game_master = min(seated, key=lambda one: one.standing is Standing.HOST, default=None)
    alike = [replace(setup, game_master=game_master) for setup in (here, there)]
    return _combined(alike[0], alike[1], prefers_ours)


def _combined(ours: Value, theirs: Value, prefers_ours: Callable[[Path, Any, Any], bool]) -> Value:
    """Field by field and key by key. Lists of names or of things are joined."""

    def combine(here: Any, there: Any, path: Path) -> Any:
        if here == there or here is None or there is None:
            return there if here is None else here
        if isinstance(here, dict):
            keys = {**there, **here}
            return {key: combine(here.get(key), there.get(key), (*path, str(key))) for key in keys}
        if isinstance(here, list | tuple):
            if not any(isinstance(item, int) for item in here):
                return joined(here, there, path)
            here, there = list(here), list(there)
        return here if prefers_ours(path, here, there) else there

    def joined(here: Any, there: Any, path: Path) -> list[Any]:
        items = {_identity(item): item for item in there}
        for item in here:
            other = items.setdefault(_identity(item), item)
            if other != item and prefers_ours(path, item, other):
                items[_identity(item)] = item
        return list(items.values())

    return convert(combine(to_builtins(ours), to_builtins(theirs), ()), type(ours))


def _identity(item: object) -> str:
    """Two weapons of one name are one weapon."""
    return str(item.get("name", item) if isinstance(item, dict) else item).casefold()
