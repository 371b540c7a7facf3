"""What comes of a fight's requests: blows, offers of damage, effects that end, rounds left."""

from msgspec import Struct, field

from assistant.table.model.characters import Waiting
from assistant.table.model.stored import Stored
from rules.attacks import Hit
from rules.dice import Throw
from rules.sheet import LastingEffect


class Blow(Struct, frozen=True, omit_defaults=True):
    """What an attack does to one of its targets."""

    who: str
    npc: bool
    hit: Hit


class Magazine(Struct, frozen=True):
    weapon: str
    left: int
    capacity: int  # 0 for a stock of things that serve once, such as grenades.


class Offered(Stored, tag="Offered"):
    """Amounts were rolled, or those that wait were changed. Nothing is applied yet."""

    waiting: tuple[Waiting, ...]
    throws: tuple[Throw, ...] = ()  # One for each if they are new; else the dice added to all.
    before: tuple[Waiting, ...] = ()  # As they were, if they are not new.
    secret: bool = False
    resistances: dict[str, str] = field(default_factory=dict)  # That changed an amount, by name.

    @property
    def copied_to_game_master(self) -> bool:
        return any(each.npc and each.offer.armour is not None for each in self.waiting)


class Declined(Stored, tag="Declined"):
    waiting: tuple[Waiting, ...]
    secret: bool = False


class Lifted(Stored, tag="Lifted"):
    """Effects have ended. A character with none had none of those that were meant."""

    effects: dict[str, tuple[LastingEffect, ...]]


class Loaded(Stored, tag="Loaded"):
    who: str
    npc: bool
    magazine: Magazine
    before: int | None = None  # The rounds that it held, if they were counted.


class Copied(Stored, tag="Copied"):
    original: str
    copies: tuple[str, ...]


class AmmunitionShown(Struct, frozen=True):
    who: str
    magazines: tuple[Magazine, ...]
    secret: bool = False


FightEvent = Offered | Declined | Lifted | Loaded | Copied
