"""The parts that are read of an actor of the Foundry system `dnd5e`, from its version 2."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.importing import Figure

_Small = Annotated[float, Meta(ge=0, le=1000)]


class _Data(Struct, frozen=True, rename="camel"):
    pass


class Proficiency(_Data, frozen=True):
    """An ability and its saving throw, or a skill, whose `value` is then its proficiency."""

    value: _Small | None = 0
    proficient: _Small | None = 0
    ability: str = ""
    bonuses: dict[str, Figure] = {}


class ArmourClass(_Data, frozen=True):
    calc: str = "default"
    flat: Figure = None


class HitPoints(_Data, frozen=True):
    max: Figure = None  # A player's character seldom has one: it follows from the classes.
    bonuses: dict[str, Figure] = {}


class Attributes(_Data, frozen=True):
    ac: ArmourClass = ArmourClass()
    hp: HitPoints = HitPoints()


class Details(_Data, frozen=True):
    cr: _Small | None = 0


class Choices(_Data, frozen=True):
    value: list[str] = []


class Traits(_Data, frozen=True):
    weapon_prof: Choices = Choices()


class System(_Data, frozen=True):
    abilities: dict[str, Proficiency]
    skills: dict[str, Proficiency]
    attributes: Attributes = Attributes()
    details: Details = Details()
    traits: Traits = Traits()
    bonuses: dict[str, dict[str, Figure]] = {}


class Kind(_Data, frozen=True):
    value: str | None = ""
    base_item: str | None = ""


class Armour(_Data, frozen=True):
    value: Figure = 0
    dex: Figure = None  # The most that Dexterity adds.
    magical_bonus: Figure = 0
    type: str | None = ""  # Until version 3.


class DamagePart(_Data, frozen=True):
    number: Figure = 0
    denomination: Figure = 0
    bonus: Figure = ""


class Damage(_Data, frozen=True):
    base: DamagePart = DamagePart()
    parts: list[list[str | None]] = []  # Until version 4: formulas, each with its type.


class Attack(_Data, frozen=True):
    ability: str | None = ""
    bonus: Figure = 0
    flat: bool = False  # The bonus is the whole of it.


class Activity(_Data, frozen=True):
    attack: Attack | None = None
    damage: dict[str, object] = {}  # Its `parts` add to the weapon's own.


class Gear(_Data, frozen=True):
    type: Kind = Kind()
    weapon_type: str = ""  # Until version 3.
    equipped: bool = False
    proficient: bool | float | None = None
    armor: Armour = Armour()
    damage: Damage = Damage()
    properties: list[str] | dict[str, bool] = []
    magical_bonus: Figure = 0
    activities: dict[str, Activity] = {}
    ability: str | None = ""  # These two, until version 4.
    attack_bonus: Figure = 0


class Advancement(_Data, frozen=True):
    type: str = ""
    value: dict[str, object] = {}


class CharacterClass(_Data, frozen=True):
    levels: int = 1
    hit_dice: str = ""
    hd: dict[str, Figure] = {}  # In place of `hitDice`, in recent versions.
    advancement: list[Advancement] | dict[str, Advancement] = []


class Change(_Data, frozen=True):
    key: str = ""


class Effect(_Data, frozen=True):
    name: str = ""
    disabled: bool = False
    changes: list[Change] = []


class Item(_Data, frozen=True):
    type: str
    name: str = ""
    system: dict[str, object] = {}
    effects: list[Effect] = []


class Actor(_Data, frozen=True):
    system: System
    name: str = ""
    type: str = ""
    items: list[Item] = []
    effects: list[Effect] = []
