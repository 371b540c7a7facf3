"""What effects bring to one roll only: dice that are thrown with it, and what it uses up."""

from msgspec.structs import replace

from rules import effects
from rules.check import Check, Modifier
from rules.dice import parse
from rules.effects import Situations
from rules.rulings import ItemEffect
from rules.sheet import LastingEffect, Sheet, Until
from rules.situations import itemise, tested_by


def dice_due(check: Check, sheet: Sheet, situations: Situations) -> list[Modifier]:
    """Those of the situations that bear on a check, unless the check already names them."""
    if check.is_total:
        return []
    settled = {it.situation for it in check.modifiers if it.dice or it.value is not None}
    nameless = [it.dice for it in check.modifiers if it.situation not in situations]
    own, due = {it.name: it.dice for it in sheet.effects if it.dice}, []
    for item in itemise(check, sheet, situations):
        situation = situations.get(item.situation)
        dice = parse(situation.dice) if situation and item.effect is ItemEffect.FULL else None
        dice = dice and own.get(item.situation, dice)
        if dice and item.situation not in settled and dice not in nameless:
            due.append(Modifier(item.situation, dice=dice, borne=True))
    return due


def used_up(check: Check, sheet: Sheet, situations: Situations) -> tuple[Sheet, list[Modifier]]:
    """The sheet without the effects that end with this check, and what they add to it."""
    named = {it.situation: it.count for it in check.modifiers}

    def added_by(effect: LastingEffect) -> list[Modifier]:
        alone = Sheet(effects=(effect,))
        return list(effects.on_own_test(alone, tested_by(check), situations))

    def ends(effect: LastingEffect) -> bool:
        if effect.name in situations and situations[effect.name].on_demand:
            return bool(named.get(effect.name))
        is_denied = named.get(effect.name) == 0
        return effect.until is Until.NEXT_ROLL and bool(added_by(effect)) and not is_denied

    ended = [effect for effect in sheet.effects if ends(effect)]
    added = [replace(it, borne=True) for effect in ended for it in added_by(effect)]
    return replace(sheet, effects=tuple(it for it in sheet.effects if it not in ended)), added
