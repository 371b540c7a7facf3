"""What a character can do, and the state they are in.

A trait is a key: the game's id (`fray`), that id and a field (`pilot:Véhicules terrestres`), or,
for a trait in no list, its name as the player gave it, capitalised (`Épée`).
"""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Dice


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


class Sheet(Struct, frozen=True, omit_defaults=True):
    """`scores` also holds what is never rolled: `durability`, `moxie`, `kinetic_armour`."""

    scores: dict[str, int] = {}
    specialisations: dict[str, str] = {}  # By trait.
    weapons: tuple[Weapon, ...] = ()
    gauges: dict[str, int] = {}  # What play adds up: `damage`, `wounds`, points spent.
    conditions: tuple[str, ...] = ()  # Situations that last.

    def gauge(self, gauge: str) -> int:
        return self.gauges.get(gauge, 0)

    def moved(self, changes: Mapping[str, int]) -> "Sheet":
        """With these amounts added to its gauges, none of which goes under 0."""
        moved = self.gauges | {gauge: self.gauge(gauge) + by for gauge, by in changes.items()}
        return replace(self, gauges={gauge: level for gauge, level in moved.items() if level > 0})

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
