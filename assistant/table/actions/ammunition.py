"""Rounds in a weapon. They are counted once its magazine is known."""

from msgspec.structs import replace

from assistant.requests import Choice, Question, Slot
from assistant.requests.fights import Reload, ShowAmmunition
from assistant.table.model.fights import AmmunitionShown, Loaded, Magazine
from assistant.table.transaction import DoubtError, Transaction, check_number
from rules.rulings import RefusedError
from rules.sheet import Counter, Sheet, Weapon


def reload(tx: Transaction, request: Reload) -> Loaded:
    character = tx.editable(request.who)
    name, sheet = character.name, tx.sheet(character.name)
    weapon = _weapon_to_load(tx, name, request)
    before = sheet.rounds_left(weapon) if weapon.magazine else None
    rounds = weapon.magazine if request.rounds is None else request.rounds
    if request.relative:
        if before is None:
            raise RefusedError("no_magazine", who=name, subject=weapon.name)
        if before + rounds < 0:
            raise RefusedError("counter_short_unsaid", subject=weapon.name)
        rounds = min(before + rounds, weapon.magazine)
    check_number(rounds)
    if not (rounds or weapon.magazine):
        raise RefusedError("no_magazine", who=name, subject=weapon.name)
    magazine = rounds if request.is_capacity else max(rounds, weapon.magazine)
    loaded = replace(weapon, magazine=magazine)
    weapons = tuple(loaded if each is weapon else each for each in sheet.weapons)
    tx.write(character, _holding(replace(sheet, weapons=weapons), loaded, rounds))
    return Loaded(name, character.npc, Magazine(weapon.name, rounds, magazine), before)


def show(tx: Transaction, request: ShowAmmunition) -> AmmunitionShown:
    character = tx.existing(request.who)
    if not tx.may_read(character):
        raise RefusedError("hidden_sheet")
    sheet = tx.sheet(character.name)
    asked = [named_weapon(tx, character.name, request.weapon)] if request.weapon else sheet.weapons
    counted = tuple(magazine_of(sheet, weapon) for weapon in asked if weapon.magazine)
    return AmmunitionShown(character.name, counted, secret=character.npc and bool(counted))


def fire(tx: Transaction, name: str, weapon: Weapon, rounds: int) -> Magazine | None:
    """Take rounds from a weapon, or give them back if negative. None, if they are not counted."""
    if not weapon.magazine:
        return None
    character, sheet = tx.existing(name), tx.sheet(name)
    left = sheet.rounds_left(weapon)
    if rounds > left:
        reason = "too_few_rounds" if left and not character.npc else "out_of_rounds"
        raise RefusedError(reason, who=name, subject=weapon.name, number=left)
    tx.write(character, _holding(sheet, weapon, left - rounds))
    return magazine_of(tx.sheet(name), weapon)


def use_up(tx: Transaction, name: str, stock: str, count: int) -> Magazine:
    """Take from a counter of things that serve once, or give them back if negative."""
    character, sheet = tx.existing(name), tx.sheet(name)
    held = sheet.counters[stock]
    if count > held.value:
        reason = "counter_short_unsaid" if character.npc else "counter_short"
        raise RefusedError(reason, who=name, subject=stock, number=held.value)
    tx.write(character, sheet.with_counter(stock, replace(held, value=held.value - count)))
    return Magazine(stock, held.value - count, capacity=0)


def named_weapon(tx: Transaction, who: str, name: str) -> Weapon:
    for weapon in tx.sheet(who).weapons:
        if weapon.name.casefold() == name.casefold():
            return weapon
    raise RefusedError("no_such_weapon", who=who, subject=name)


def magazine_of(sheet: Sheet, weapon: Weapon) -> Magazine:
    return Magazine(weapon.name, sheet.rounds_left(weapon), weapon.magazine)


def _holding(sheet: Sheet, weapon: Weapon, rounds: int) -> Sheet:
    return sheet.with_counter(weapon.counter, Counter(rounds) if rounds < weapon.magazine else None)


def _weapon_to_load(tx: Transaction, name: str, request: Reload) -> Weapon:
    """The one named, or the only one that it can be."""
    if request.weapon:
        return named_weapon(tx, name, request.weapon)
    sheet = tx.sheet(name)
    counted = [weapon for weapon in sheet.weapons if weapon.magazine]
    used = [weapon for weapon in counted if sheet.rounds_left(weapon) < weapon.magazine]
    fired = [weapon for weapon in sheet.weapons if weapon.skill not in tx.game.terms.melee]
    weapons = used or counted or fired
    if not weapons:
        raise RefusedError("nothing_to_load", who=name)
    if len(weapons) > 1:
        choices = tuple(Choice(it.name, replace(request, weapon=it.name)) for it in weapons)
        raise DoubtError(Question(Slot.CHOICE, choices=choices))
    return weapons[0]
