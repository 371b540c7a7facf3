"""What a character can do, and the state they are in.

A trait is a key: the game's id (`fray`), that id and a field (`pilot:Véhicules terrestres`), or,
for a trait in no list, its name as the player gave it, capitalised (`Épée`).
"""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Dice

AMMUNITION = "ammunition"
MORPH = "morph"  # Stands for a trait where a sheet is asked which body it is in.


def with_field(skill: str, field: str) -> str:
    return f"{skill}:{field}" if field else skill


def split_field(trait: str) -> tuple[str, str]:
    skill, _, field = trait.partition(":")
    return skill, field


class Weapon(Struct, frozen=True, omit_defaults=True):
    name: str
    skill: str
    damage: Dice  # Without the wielder's own bonus.
    penetration: int = 0  # Points of armour ignored: never negative.
    magazine: int = 0  # The rounds that it holds. At 0, they are not counted.
    bonus: int | None = None  # Its own attack bonus, in a game whose sheets give one.
    kind: str = ""  # Of its damage, in a game that has kinds.

    @property
    def counter(self) -> str:
        """The counter of its rounds left. Without it, the magazine is full."""
        return with_field(AMMUNITION, self.name.casefold())


class Counter(Struct, frozen=True, omit_defaults=True):
    """Something counted and never rolled: credits, rounds, the segments of a clock."""

    value: int
    maximum: int | None = None
    hidden: int = 0  # How many were noted in private: only their holder and the GM know of them.

    @property
    def seen(self) -> "Counter | None":
        """As the table knows it, if it does."""
        if not self.hidden:
            return self
        return Counter(self.value - self.hidden, self.maximum) if self.value > self.hidden else None


class Until(StrEnum):
    LIFTED = "lifted"
    FIGHT_ENDS = "fight_ends"
    NEXT_TURN = "next_turn"  # Of the character who bears it.
    NEXT_ROLL = "next_roll"  # The next that it bears on.
    RESTED = "rested"  # At the latest: it was given for minutes or hours.


class Resistance(StrEnum):
    NONE = "none"
    RESISTANT = "resistant"
    VULNERABLE = "vulnerable"
    IMMUNE = "immune"

    def taken(self, amount: int) -> int:
        halves = {Resistance.RESISTANT: 1, Resistance.VULNERABLE: 4, Resistance.IMMUNE: 0}
        return amount * halves.get(self, 2) // 2


class LastingEffect(Struct, frozen=True, omit_defaults=True):
    """A state or a modifier that stays on a character."""

    name: str = ""  # A situation's id, the table's own word, or nothing for a bare modifier.
    value: int | None = None  # None: the situation's own, or no modifier at all.
    traits: tuple[str, ...] = ()  # Those that it touches. Empty: all.
    until: Until = Until.LIFTED
    rounds: int = 0  # Left to run, the present one included. At 0, they are not counted.
    detail: str = ""  # Which one, of a situation that can be borne several times.
    hidden: bool = False  # Only the GM knows of it. A sum shows its figure, without its name.
    dice: Dice | None = None  # In place of those that its situation adds.


class Morph(Struct, frozen=True, omit_defaults=True):
    """A body that can be changed for another."""

    name: str  # The game's id, or the table's own word.
    bonuses: dict[str, int] = {}  # By aptitude.
    scores: dict[str, int] = {}  # The stats that are the body's.
    maximum: int | None = None  # Of any aptitude.
    choices: int = 0  # Bonuses still to be placed.
    choice_bonus: int = 0
    added: dict[str, int] = {}  # What the sheet's aptitudes owe it, once its maximum has cut them.


class Sheet(Struct, frozen=True, omit_defaults=True):
    """`scores` also holds what is never rolled: `durability`, `moxie`, `kinetic_armour`."""

    scores: dict[str, int] = {}
    specialisations: dict[str, str] = {}  # By trait.
    weapons: tuple[Weapon, ...] = ()
    gauges: dict[str, int] = {}  # What play adds up: `damage`, `wounds`, points spent.
    effects: tuple[LastingEffect, ...] = ()
    counters: dict[str, Counter] = {}  # By a game's id, or by the name that the table gave.
    morph: Morph | None = None
    former_morph: Morph | None = None
    notes: tuple[str, ...] = ()  # Free text.
    resistances: dict[str, Resistance] = {}  # By kind of damage.
    ticked: tuple[str, ...] = ()  # The skills that are due a roll to improve.

    @property
    def seen_effects(self) -> tuple[LastingEffect, ...]:
        return tuple(effect for effect in self.effects if not effect.hidden)

    @property
    def seen_counters(self) -> dict[str, Counter]:
        return {name: seen for name, it in self.counters.items() if (seen := it.seen)}

    def counted(self, name: str) -> int:
        return self.counters.get(name, Counter(0)).value

    def from_morph(self, aptitude: str) -> int:
        return self.morph.added.get(aptitude, 0) if self.morph else 0

    def gauge(self, gauge: str) -> int:
        return self.gauges.get(gauge, 0)

    def moved(self, changes: Mapping[str, int]) -> "Sheet":
        """With these amounts added to its gauges, none of which goes under 0."""
        moved = self.gauges | {gauge: self.gauge(gauge) + by for gauge, by in changes.items()}
        return replace(self, gauges={gauge: level for gauge, level in moved.items() if level > 0})

    def with_counter(self, name: str, counter: Counter | None) -> "Sheet":
        """With None, the counter goes."""
        counters = {**self.counters, name: counter}
        return replace(self, counters={key: kept for key, kept in counters.items() if kept})

    def rounds_left(self, weapon: Weapon) -> int:
        return self.counters.get(weapon.counter, Counter(weapon.magazine)).value

    def points_left(self, pool: str) -> int:
        return max(0, self.scores.get(pool, 0) - self.gauge(pool))

    def matching(self, trait: str) -> tuple[str, ...]:
        """The traits here that `trait` can mean: a field may be left out on either side."""
        if trait in self.scores:
            return (trait,)
        skill, field = split_field(trait)
        if field and skill in self.scores:
            return (skill,)
        return tuple(
            known
            for known in self.scores
            if known.casefold() == trait.casefold() or split_field(known)[0] == trait
        )
