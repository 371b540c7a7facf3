"""Lasting effects: how they pile up on a sheet, which of them touch a test, and when they end."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.check import Modifier
from rules.sheet import LastingEffect, Sheet, split_field

if TYPE_CHECKING:
    from rules.situations import Situation

OUT_OF_ACTION = ("dead", "unconscious", "out_of_action")  # In every game.
NAMELESS = "lasting_effect"  # What a bare modifier is called in a sum.

Situations = Mapping[str, "Situation"]


def is_declared_out(sheet: Sheet) -> bool:
    return any(effect.name in OUT_OF_ACTION for effect in sheet.effects)


def with_effect(sheet: Sheet, effect: LastingEffect, situations: Situations) -> Sheet:
    """An effect takes the place of its like, and of any other on the same scale."""
    kept = (old for old in sheet.effects if not _replaces(effect, old, situations))
    return replace(sheet, effects=(*kept, effect))


def _replaces(new: LastingEffect, old: LastingEffect, situations: Situations) -> bool:
    if not new.name:
        return (old.name, old.value, old.traits) == ("", new.value, new.traits)
    if (situation := situations.get(new.name)) and situation.counted:
        return bool(new.detail) and fits(old, new)
    return _scale(new.name, situations) == _scale(old.name, situations) and (
        new.traits == old.traits or not (new.traits and old.traits)
    )


def _scale(name: str, situations: Situations) -> str:
    if name in OUT_OF_ACTION:
        return OUT_OF_ACTION[0]
    situation = situations.get(name)
    return (situation and situation.scale) or name.casefold()


def fits(effect: LastingEffect, pattern: LastingEffect) -> bool:
    """The pattern's blank fields fit anything."""
    return (
        pattern.name.casefold() in ("", effect.name.casefold())
        and pattern.detail.casefold() in ("", effect.detail.casefold())
        and pattern.traits in ((), effect.traits)
    )


def value_of(effect: LastingEffect, situations: Situations) -> int:
    situation = situations.get(effect.name)
    return (situation.value if situation else 0) if effect.value is None else effect.value


def on_own_test(sheet: Sheet, traits: Iterable[str], situations: Situations) -> Iterator[Modifier]:
    """What a character's effects add to a test of theirs."""
    tested = {name for trait in traits for name in (trait, split_field(trait)[0])}
    names = [effect.name for effect in sheet.effects]
    for effect in sheet.effects:
        if effect.traits and tested.isdisjoint(effect.traits):
            continue
        situation = situations.get(effect.name)
        if effect.hidden:
            if value := value_of(effect, situations):
                yield Modifier(NAMELESS, value=value)
        elif situation is None:
            if effect.value:
                yield Modifier(effect.name or NAMELESS, value=effect.value)
        elif not tested.isdisjoint(situation.fails):
            yield Modifier(effect.name)
        elif situation.on_demand or not (situation.weighs or effect.value):
            continue
        elif effect.value and situation.only and tested.isdisjoint(situation.only):
            continue  # A value of its own does not widen what it bears on.
        elif situation.exposes or situation.advantage or situation.dice or situation.stats:
            if situation.touches(tested):
                yield Modifier(effect.name, value=effect.value)
        elif situation.bears_on == "bearer" or not tested.isdisjoint(situation.defences):
            yield Modifier(effect.name, names.count(effect.name), effect.value)


def in_role(sheet: Sheet, role: str, situations: Situations) -> tuple[Modifier, ...]:
    """What a character's effects add to their `defence`, or to the shots of `attackers`."""
    return tuple(
        Modifier(effect.name, value=effect.value)
        for effect in sheet.effects
        if effect.name in situations and situations[effect.name].bears_on == role
    )


def on_stat(sheet: Sheet, stat: str, situations: Situations) -> int:
    """What a character's effects add to a figure that is never rolled: « +5 à la CA »."""
    stated = sum(effect.value or 0 for effect in sheet.effects if stat in effect.traits)
    unstated = (effect.name for effect in sheet.effects if stat not in effect.traits)
    known = (situations[name] for name in unstated if name in situations)
    return stated + sum(situation.stats.get(stat, 0) for situation in known)


def a_round_later(sheet: Sheet) -> Sheet:
    """Effects in their last round have ended, and the others are a round shorter."""
    running = (effect for effect in sheet.effects if effect.rounds != 1)
    return replace(sheet, effects=tuple(replace(e, rounds=max(0, e.rounds - 1)) for e in running))
