"""A table as one immutable value, and the difference between two such values."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from assistant.table.model.characters import Character, Player, Waiting
from assistant.table.model.setup import Setup
from assistant.table.model.turn_order import Fight
from assistant.understanding.context import Role, Roster
from rules.effects import is_declared_out
from rules.games import GAMES
from rules.rulings import Settings
from rules.sheet import Counter, Sheet

DECLARED_DICE = "declared_dice"  # The one option that all games share.

Value = TypeVar("Value")


class TableCounter(Struct, frozen=True, omit_defaults=True):
    counter: Counter
    author: str | None = None  # Who made it, while it is backstage.


class Book(Struct, frozen=True, omit_defaults=True):
    """One of the table's own books. Its text is in a file of its own."""

    title: str
    pages: int = 0
    owner: str | None = None  # The id of whoever added it in private.


class Patch(Struct, frozen=True, omit_defaults=True):
    """Parts of a table, under the same names. In a keyed part, None means that the item is gone.

    To give the table a new part, add one field here and in `Table`: a struct, or a dict by key.
    Saving, undo, backups and links then follow.
    """

    setup: Setup | None = None
    fight: Fight | None = None
    characters: dict[str, Character | None] = {}
    players: dict[str, Player | None] = {}
    game_files: dict[str, str | None] = {}
    counters: dict[str, TableCounter | None] = {}
    books: dict[str, Book | None] = {}

    def pieces(self) -> Iterator[tuple[str, str | None, Any]]:
        """Each thing that it replaces: the part, the key in a keyed part, and the new value."""
        for part in self.__struct_fields__:
            if isinstance(value := getattr(self, part), dict):
                yield from ((part, key, item) for key, item in value.items())
            elif value is not None:
                yield part, None, value

    @classmethod
    def of(cls, pieces: Iterable[tuple[str, str | None, Any]]) -> "Patch":
        parts: dict[str, Any] = {}
        for part, key, value in pieces:
            if key is None:
                parts[part] = value
            else:
                parts.setdefault(part, {})[key] = value
        return cls(**parts)

    def overlaps(self, other: "Patch") -> bool:
        ours = {(part, key) for part, key, _ in self.pieces()}
        return any((part, key) in ours for part, key, _ in other.pieces())


class Table(Struct, frozen=True, dict=True):
    setup: Setup = Setup()
    fight: Fight = Fight()
    characters: dict[str, Character] = {}  # By name, in the order of joining.
    players: dict[str, Player] = {}  # By id.
    game_files: dict[str, str] = {}  # The text of its own games, by id.
    counters: dict[str, TableCounter] = {}  # Clocks, and what the party holds in common.
    books: dict[str, Book] = {}  # By the name of its file.

    @property
    def settings(self) -> Settings:
        return self.setup.settings.get(self.setup.game, Settings())

    def patched(self, patch: Patch) -> "Table":
        parts: dict[str, Any] = {}
        for part in patch.__struct_fields__:
            if isinstance(value := getattr(patch, part), dict):
                parts[part] = _merged(getattr(self, part), value)
            elif value is not None:
                parts[part] = value
        if any(name not in self.characters for name in patch.characters):
            by_rank = sorted(parts["characters"].items(), key=lambda item: item[1].rank)
            parts["characters"] = dict(by_rank)
        return replace(self, **parts)

    def patch_to(self, other: "Table") -> Patch:
        parts: dict[str, Any] = {}
        for part in self.__struct_fields__:
            ours, theirs = getattr(self, part), getattr(other, part)
            if isinstance(ours, dict):
                parts[part] = _changed(ours, theirs)
            elif ours != theirs:
                parts[part] = theirs
        return Patch(**parts)

    def named(self, name: str) -> Character | None:
        folded = name.casefold()
        alike = (one for one in self.characters.values() if one.name.casefold() == folded)
        return self.characters.get(name) or next(alike, None)

    def name_now(self, name: str) -> str:
        """What a character who rolled under this name is called today."""
        renamed = (one.name for one in self.characters.values() if name in one.formerly)
        return name if name in self.characters else next(renamed, name)

    @cached_property
    def on_stage(self) -> "Table":
        """The table as everyone may know it."""
        return self._without(set(self.backstage))

    @cached_property
    def backstage(self) -> dict[str, str | None]:
        """The characters, rules and counters that the table does not know, and their authors."""
        characters = {name: one.author for name, one in self.characters.items() if one.backstage}
        counters = {name: it.author for name, it in self.counters.items() if it.author}
        return {**self.setup.backstage_rules, **counters, **characters}

    def known_to(self, player: str) -> "Table":
        return self.showing(name for name, author in self.backstage.items() if author == player)

    def showing(self, names: Iterable[str]) -> "Table":
        """What is on stage, and these things from backstage."""
        unknown = self.backstage.keys() - set(names)
        return self.on_stage if len(unknown) == len(self.backstage) else self._without(unknown)

    def _without(self, names: set[str]) -> "Table":
        if not names:
            return self
        met = {
            key: one for key, one in self.characters.items() if not (one.backstage and key in names)
        }
        rules = names & self.setup.backstage_rules.keys()
        counters = {k: it for k, it in self.counters.items() if not (it.author and k in names)}
        return replace(
            self, characters=met, counters=counters, setup=self.setup.without_rules(rules)
        )

    @cached_property
    def in_play(self) -> list[Character]:
        """Without those who belong to another game, unless someone plays them now."""
        played = {player.character for player in self.players.values()}
        return [
            one
            for one in self.characters.values()
            if self.setup.game in one.sheets or not one.sheets or one.name in played
        ]

    @cached_property
    def sheets(self) -> dict[str, Sheet]:
        return {name: one.sheet(self.setup.game) for name, one in self.characters.items()}

    def phases(self, name: str) -> int:
        """How many times a character acts in a round: 0 if they are out of action."""
        sheet, combat = self.characters[name].sheet(self.setup.game), GAMES[self.setup.game].combat
        if is_declared_out(sheet):
            return 0
        return combat.phases(sheet) if combat else 1

    @cached_property
    def out_of_action(self) -> frozenset[str]:
        touched = (name for name, sheet in self.sheets.items() if sheet.gauges or sheet.effects)
        return frozenset(name for name in touched if not self.phases(name))

    @cached_property
    def waiting(self) -> list[Waiting]:
        """The offers that are open in this game, oldest first."""
        offers = (
            Waiting(character.name, character.npc, offer)
            for character in self.characters.values()
            for offer in character.offers
            if offer.game == self.setup.game
        )
        return sorted(offers, key=lambda waiting: waiting.offer.batch)

    @property
    def public_offers(self) -> tuple[Waiting, ...]:
        """Those of which the whole table can be reminded."""
        return tuple(it for it in self.on_stage.waiting if it.offer.amount and not it.offer.secret)

    @cached_property
    def roster(self) -> Roster:
        played_by = {player.character: player.name for player in self.players.values()}
        sheets = self.sheets.values()
        return Roster(
            self.setup.language,
            self.setup.game,
            tuple(
                Role(c.name, played_by.get(c.name), c.npc, c.backstage, c.serves)
                for c in self.in_play
            ),
            tuple({trait: None for sheet in sheets for trait in sheet.scores}),
            tuple({name: None for sheet in sheets for name in sheet.specialisations.values()}),
            tuple({weapon.name: None for sheet in sheets for weapon in sheet.weapons}),
            tuple(self.settings.situations),
        )


def _merged(before: dict[str, Value], patch: Mapping[str, Value | None]) -> dict[str, Value]:
    if not patch:
        return before
    merged = dict(before)
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = value
    return merged


def _changed(before: Mapping[str, Value], after: Mapping[str, Value]) -> dict[str, Value | None]:
    if before is after:
        return {}
    keys = {**before, **after}
    return {key: after.get(key) for key in keys if before.get(key) != after.get(key)}
