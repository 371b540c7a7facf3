"""What the importers of other tools' files are given, and what they fill.

A game's importers are the module `importers` of its folder, which lists them as `IMPORTERS`.
"""

from collections.abc import Callable, Collection
from importlib import import_module
from importlib.util import find_spec
from typing import Protocol

import msgspec
from msgspec import Struct

from rules.dice import Dice
from rules.games import GAMES
from rules.sheet import Counter, Morph, Resistance, Sheet, Weapon


class SheetBuilder(Struct):
    """A character being read."""

    name: str = ""
    npc: bool = False
    scores: dict[str, int] = {}
    specialisations: dict[str, str] = {}
    weapons: list[Weapon] = []
    gauges: dict[str, int] = {}
    counters: dict[str, Counter] = {}
    unread: list[str] = []
    player_character: bool = False  # If that is said.
    morph: Morph | None = None
    notes: list[str] = []
    resistances: dict[str, Resistance] = {}

    def set_skill(self, trait: str, score: int, specialisation: str | None = None) -> None:
        if trait:
            self.scores[trait] = score
        if trait and specialisation and specialisation.strip():
            self.specialisations[trait] = specialisation.strip()

    def set_counter(self, counter: str | None, amount: int) -> None:
        if counter and amount > 0:
            self.counters[counter] = Counter(amount)

    def sheet(self) -> Sheet:
        return Sheet(
            self.scores,
            self.specialisations,
            tuple(self.weapons),
            {gauge: level for gauge, level in self.gauges.items() if level > 0},
            counters=self.counters,
            morph=self.morph,
            notes=tuple(self.notes),
            resistances=self.resistances,
        )


class Names(Protocol):
    """A game's ids for the words that a tool saves, in any language."""

    def known(self, name: str) -> str | None:
        """The game's trait or stat of this name."""

    def trait(self, name: str, field: str | None = None) -> str:
        """A name that the game does not list is a free trait."""

    def counter(self, name: str) -> str | None: ...

    def morph(self, name: str) -> str:
        """One that the game does not list keeps its name."""

    def weapon_skill(self, weapon: str) -> str | None: ...

    def damage(self, formula: str) -> Dice | None: ...


class Importer(Struct, frozen=True):
    """`recognises` gets a file's text and, if that is a JSON object, its keys."""

    recognises: Callable[[str, Collection[str]], bool]
    read: Callable[[str, Names], SheetBuilder]


def importers_of(game: str) -> tuple[Importer, ...]:
    package = f"rules.games.{GAMES.folder_of(game)}"
    if not (game.isidentifier() and find_spec(package) and find_spec(f"{package}.importers")):
        return ()
    importers: tuple[Importer, ...] = import_module(f"{package}.importers").IMPORTERS
    return importers


SavedNumber = int | float | str | None
"""Tools save a number in any of these forms."""


def number(*figures: SavedNumber) -> int:
    """The sum of the figures, where a blank counts for nothing."""
    total = 0
    for figure in figures:
        try:
            total += int(figure or 0)
        except ValueError:
            continue
    return total


class _FoundryActor(Struct, frozen=True):
    system: dict[str, msgspec.Raw] = {}
    data: dict[str, msgspec.Raw] = {}  # Where Foundry 9 and before kept it.


def foundry_actor_with(part: str, key: str) -> Callable[[str, Collection[str]], bool]:
    """Recognises an actor of Foundry VTT by a key that only one game's system has in a part."""

    def recognises(text: str, keys: Collection[str]) -> bool:
        if "system" not in keys and "data" not in keys:
            return False
        actor = msgspec.json.decode(text, type=_FoundryActor)
        found = bytes((actor.system or actor.data).get(part, b""))
        return found[:1] == b"{" and key in msgspec.json.decode(found, type=dict[str, msgspec.Raw])

    return recognises
