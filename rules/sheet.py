"""What a character can do, and the state they are in.

A trait is a key: the game's id (`fray`), that id and a field (`pilot:Véhicules terrestres`), or,
for a trait in no list, its name as the player gave it, capitalised (`Épée`).
"""

from msgspec import Struct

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
