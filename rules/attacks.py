"""A hit, and what the situations of an attack do beyond its test: reach, rounds and dice."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.check import Check
from rules.dice import Dice, Throw, parse
from rules.rulings import Item, Verdict
from rules.situations import Situation

Reach = Literal["melee", "ranged"]


class ExtraDamage(Struct, frozen=True):
    situation: str  # Empty for dice that were simply said.
    throw: Throw


class Hit(Struct, frozen=True, omit_defaults=True):
    throw: Throw  # Of the weapon's own dice.
    bonuses: tuple[Item, ...]
    armour: int  # What it stops, after penetration.
    gauge: str
    amount: int
    extras: tuple[ExtraDamage, ...] = ()
    achieved: tuple[str, ...] = ()  # The situations that had the margin for their effect.
    against_armour: bool = True  # False in a game where armour stops no damage.

    @property
    def points(self) -> int:
        """Before armour."""
        added = sum(extra.throw.total for extra in self.extras)
        return max(0, self.throw.total + added + sum(bonus.value for bonus in self.bonuses))


class Manner(Struct, frozen=True):
    """How an attack is made: the situations that were said of it."""

    situations: dict[str, Situation]

    @classmethod
    def of(cls, attack: Check, known: Mapping[str, Situation]) -> "Manner":
        said = (modifier.situation for modifier in attack.modifiers if modifier.count)
        by_scale = {known[key].scale or key: key for key in said if key in known}
        return cls({key: known[key] for key in by_scale.values()})

    @property
    def reach(self) -> Reach | None:
        return next((it.reach for it in self.situations.values() if it.reach), None)

    @property
    def rounds(self) -> int:
        return max((it.rounds for it in self.situations.values()), default=1)

    @property
    def extra_dice(self) -> dict[str, Dice]:
        written = ((key, parse(it.damage)) for key, it in self.situations.items() if it.damage)
        return {key: dice for key, dice in written if dice}

    def achieved(self, verdict: Verdict) -> tuple[str, ...]:
        """Those whose effect needs a margin, and has it."""
        return tuple(
            key
            for key, it in self.situations.items()
            if it.effect_from is not None and (verdict.margin or 0) >= it.effect_from
        )

    def completed(self, hit: Hit, extras: Sequence[tuple[str, Throw]], verdict: Verdict) -> Hit:
        """A weapon's plain hit, with the dice and the effects that this manner adds."""
        achieved = self.achieved(verdict)
        armour = 0 if any(self.situations[key].ignores_armour for key in achieved) else hit.armour
        added = tuple(ExtraDamage(key, throw) for key, throw in extras)
        hit = replace(hit, extras=added, achieved=achieved, armour=armour)
        return replace(hit, amount=max(0, hit.points - armour))
