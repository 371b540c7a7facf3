"""The parts that are read of an actor of the Foundry system `dnd5e`, from its version 2."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.importing import SavedNumber

_Small = Annotated[float, Meta(ge=0, le=1000)]


class _Dnd5eData(Struct, frozen=True, rename="camel"):
    pass


class Proficiency(_Dnd5eData, frozen=True):
    """An ability and its saving throw, or a skill, whose `value` is then its proficiency."""

    value: _Small | None = 0
    proficient: _Small | None = 0
    ability: str = ""
    bonuses: dict[str, SavedNumber] = {}


class ArmourClass(_Dnd5eData, frozen=True):
    calc: str = "default"
    flat: SavedNumber = None


class HitPoints(_Dnd5eData, frozen=True):
    max: SavedNumber = None  # A player's character seldom has one: it follows from the classes.
    bonuses: dict[str, SavedNumber] = {}


class Attributes(_Dnd5eData, frozen=True):
    ac: ArmourClass = ArmourClass()
    hp: HitPoints = HitPoints()


class Details(_Dnd5eData, frozen=True):
    cr: _Small | None = 0


class Choices(_Dnd5eData, frozen=True):
    value: list[str] = []


class Traits(_Dnd5eData, frozen=True):
    weapon_prof: Choices = Choices()


class System(_Dnd5eData, frozen=True):
    abilities: dict[str, Proficiency]
    skills: dict[str, Proficiency]
    attributes: Attributes = Attributes()
    details: Details = Details()
    traits: Traits = Traits()
    bonuses: dict[str, dict[str, SavedNumber]] = {}


class GearType(_Dnd5eData, frozen=True):
    value: str | None = ""
    base_item: str | None = ""


class Armour(_Dnd5eData, frozen=True):
    value: SavedNumber = 0
    dex: SavedNumber = None  # The most that Dexterity adds.
    magical_bonus: SavedNumber = 0
    type: str | None = ""  # Until version 3.


class DamagePart(_Dnd5eData, frozen=True):
    number: SavedNumber = 0
    denomination: SavedNumber = 0
    bonus: SavedNumber = ""


class Damage(_Dnd5eData, frozen=True):
    base: DamagePart = DamagePart()
    parts: list[list[str | None]] = []  # Until version 4: formulas, each with its type.


class AttackBonus(_Dnd5eData, frozen=True):
    ability: str | None = ""
    bonus: SavedNumber = 0
    flat: bool = False  # The bonus is the whole of it.


class Activity(_Dnd5eData, frozen=True):
    attack: AttackBonus | None = None
    damage: dict[str, object] = {}  # Its `parts` add to the weapon's own.


class Gear(_Dnd5eData, frozen=True):
    type: GearType = GearType()
    weapon_type: str = ""  # Until version 3.
    equipped: bool = False
    proficient: bool | float | None = None
    armor: Armour = Armour()
    damage: Damage = Damage()
    properties: list[str] | dict[str, bool] = []
    magical_bonus: SavedNumber = 0
    activities: dict[str, Activity] = {}
    ability: str | None = ""  # These two, until version 4.
    attack_bonus: SavedNumber = 0


class LevelGain(_Dnd5eData, frozen=True):
    type: str = ""
    value: dict[str, object] = {}


class CharacterClass(_Dnd5eData, frozen=True):
    levels: int = 1
    hit_dice: str = ""
    hd: dict[str, SavedNumber] = {}  # In place of `hitDice`, in recent versions.
    advancement: list[LevelGain] | dict[str, LevelGain] = []


class ActiveEffectChange(_Dnd5eData, frozen=True):
    key: str = ""


class ActiveEffect(_Dnd5eData, frozen=True):
    name: str = ""
    disabled: bool = False
    changes: list[ActiveEffectChange] = []


class OwnedItem(_Dnd5eData, frozen=True):
    type: str
    name: str = ""
    system: dict[str, object] = {}
    effects: list[ActiveEffect] = []


class Actor(_Dnd5eData, frozen=True):
    system: System
    name: str = ""
    type: str = ""
    items: list[OwnedItem] = []
    effects: list[ActiveEffect] = []
