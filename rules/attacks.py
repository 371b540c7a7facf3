"""A hit, and what the situations of an attack do beyond its test: reach, rounds and dice."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.check import Check
from rules.definition import Definition
from rules.dice import Dice, Throw, parse
from rules.rulings import Item, Verdict
from rules.sheet import Sheet, Weapon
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


def changed(hit: Hit, reason: str, points: int) -> Hit:
    """With one more line, which brings it to so many points before armour."""
    hit = replace(hit, bonuses=(*hit.bonuses, Item(reason, points - hit.points)))
    return replace(hit, amount=max(0, points - hit.armour))


def resisted(hit: Hit, kind: str, target: Sheet) -> Hit:
    resistance = target.resistances.get(kind)
    return changed(hit, resistance.value, resistance.taken(hit.points)) if resistance else hit


def wielded(weapon: Weapon, sheet: Sheet, game: Definition) -> Weapon:
    """With its wielder's bonus to melee damage, unless its dice already end with that."""
    rules, skill = game.attack, game.skills.get(weapon.skill)
    is_melee = skill is not None and skill.use == "melee"
    if not (rules and is_melee and sheet.scores.keys() >= set(rules.bonus_from)):
        return weapon
    total = sum(sheet.scores[trait] for trait in rules.bonus_from)
    reached = [bonus for bonus, least in rules.bonuses.items() if total >= least]
    if not reached or str(weapon.damage).endswith(reached[-1]):
        return weapon
    bonus = reached[-1].removeprefix("+")
    return replace(weapon, damage=weapon.damage + (parse(bonus) or int(bonus)))


def strikes_back(defence: Check, known: Mapping[str, Situation]) -> bool:
    said = (known.get(modifier.situation) for modifier in defence.modifiers if modifier.count)
    return any(situation and situation.strikes_back for situation in said)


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
