"""From the modifiers that were said, and those that last, to the lines of a sum."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules import effects
from rules.check import BARE, Check, Modifier
from rules.rulings import Item, ItemEffect, RefusedError
from rules.sheet import Sheet, Until, split_field

ATTACK = "attack"  # Among the traits that a situation bears on: any attack, whatever its skill.


class Situation(Struct, frozen=True, forbid_unknown_fields=True):
    value: int = 0  # For each unit, if it is counted.
    cap: int | None = None  # The most that it can weigh, up or down.
    only: tuple[str, ...] = ()  # The traits that it bears on. Empty: all.
    spares: tuple[str, ...] = ()  # The traits that it does not bear on.
    counted: bool = False
    lasting: bool = False  # A statement can make it a lasting condition.
    scale: str = ""  # Situations on the same scale replace each other.
    advantage: int = 0  # Extra dice in favour, or against if negative.
    dice: str = ""  # Thrown and added to the test: `1d4`, `-1d4`.
    fails: tuple[str, ...] = ()  # The traits whose tests it fails outright.
    makes_critical: bool = False  # Any success gets the best grade.
    target: int | None = None  # The number to reach.
    needs: str = ""  # The grade to reach.
    certain_from: int | None = None  # With it, a target this high needs no roll.
    option: str = ""  # It is refused unless this option is on.
    most: int | None = None  # It is refused past this count.
    barred: tuple[str, ...] = ()  # Traits with which it is refused.
    # As a lasting effect.
    until: Until = Until.LIFTED  # If no duration is said.
    on_demand: bool = False  # It waits until its bearer names it in a test, and then ends.
    given: bool = False  # Any player may put it on another character.
    stats: dict[str, int] = {}  # What it adds to figures that are never rolled.
    tested_on_harm: bool = False  # Its bearer is reminded of a test at each blow.
    strikes_back: bool = False  # A defence with a melee skill, which hurts the attacker if it wins.
    bears_on: Literal["bearer", "defence", "attackers"] = "bearer"  # Whose rolls it changes.
    against_blows: bool = False  # Of one that bears on attackers: not on their shots alone.
    defences: tuple[str, ...] = ()  # Traits that are a defence even when rolled alone.
    # By reach, the situation that it gives to those who attack its bearer.
    exposes: dict[Literal["melee", "ranged"], str] = {}
    # As a way to attack.
    reach: Literal["melee", "ranged"] | None = None
    rounds: Annotated[int, Meta(ge=0)] = 1  # Of ammunition.
    damage: str = ""  # Dice added to the weapon's.
    to_hit: str = ""  # The situation that it becomes when it is used to hit, not to hurt.
    effect_from: int | None = None  # The margin of success from which it has its effect.
    ignores_armour: bool = False  # That effect.

    @property
    def weighs(self) -> bool:
        """Whether it changes the tests that it bears on."""
        return bool(self.value or self.advantage or self.dice or self.needs or self.target)

    def touches(self, skills: set[str]) -> bool:
        is_listed = not (self.only and skills.isdisjoint(self.only))
        return is_listed and skills.isdisjoint(self.spares)


def with_house_values(
    situations: Mapping[str, Situation], house: Mapping[str, int]
) -> Mapping[str, Situation]:
    """A game's situations, with those that the table has changed or added."""
    own = Situation(0, lasting=True)
    changed = {key: replace(situations.get(key, own), value=value) for key, value in house.items()}
    return {**situations, **changed} if changed else situations


def weigh(modifier: Modifier, situation: Situation, traits: Iterable[str] = ()) -> Item:
    """One situation's line. With no trait named, it is taken to apply."""
    key, count = modifier.situation, modifier.count if situation.counted else 1
    if modifier.value is not None:
        return Item(key, modifier.value, count)
    skills = {split_field(trait)[0] for trait in traits}
    if skills and not situation.touches(skills):
        return Item(key, 0, count, ItemEffect.NONE)
    value = situation.value * count
    if situation.cap is not None and abs(value) > situation.cap:
        return Item(key, clamp(value, situation.cap), count, ItemEffect.CAPPED)
    return Item(key, value, count)


def tested_by(check: Check) -> tuple[str, ...]:
    """The traits by which a situation may bear on a check."""
    traits = (*check.traits, check.instead_of) if check.instead_of else check.traits
    return (*traits, ATTACK) if check.attack else traits


def itemise(check: Check, sheet: Sheet, situations: Mapping[str, Situation]) -> tuple[Item, ...]:
    """Bare numbers all add up. A situation counts once, whether said, lasting or both."""
    bare = [Item(BARE, m.value) for m in check.modifiers if m.situation == BARE and m.value]
    named: dict[str, Modifier] = {}
    for modifier in check.modifiers:
        if situation := situations.get(modifier.situation):
            named[situation.scale or modifier.situation] = modifier
        elif modifier.situation != BARE:
            if modifier.value is None and not modifier.dice:
                raise RefusedError("unknown_situation", subject=modifier.situation)
            bare.append(Item(modifier.situation, modifier.value or 0))
    traits = tested_by(check)
    marks = (Modifier(key, count) for key, count in sheet.gauges.items() if key in situations)
    for lasting in (*effects.on_own_test(sheet, traits, situations), *marks):
        key = lasting.situation
        if situation := situations.get(key):
            said = named.setdefault(situation.scale or key, lasting)
            if said.situation == key and 0 < said.count < lasting.count:
                named[situation.scale or key] = replace(said, count=lasting.count)
        else:
            bare.append(Item(key, lasting.value or 0))
    return (*bare, *(weigh(m, situations[m.situation], traits) for m in named.values() if m.count))


def refusal(situation: Situation, count: int, traits: Iterable[str]) -> str | None:
    """The reason why it may not be brought to this test, if there is one."""
    if any(split_field(trait)[0] in situation.barred for trait in traits):
        return "not_on_this_test"
    return "too_often" if situation.most is not None and count > situation.most else None


def clamp(value: int, cap: int) -> int:
    return max(-cap, min(cap, value))
