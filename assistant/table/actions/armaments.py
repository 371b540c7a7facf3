"""Which weapon an attack is made with."""

from msgspec.structs import replace

import locales
from assistant.requests import Choice, Question, Slot
from assistant.requests.rolls import Attack
from assistant.table.actions.ammunition import named_weapon
from assistant.table.transaction import DoubtError, Transaction, check_number
from assistant.table.view import TableView
from rules.attacks import Manner, Reach
from rules.check import Check
from rules.rulings import RefusedError
from rules.sheet import Sheet, Weapon, split_field
from rules.situations import ATTACK


def weapon_of(tx: Transaction, attack: Attack, attacker: str) -> Weapon | None:
    """With the figures that the attack gives it. None, if it gives none and the sheet has none."""
    owned = [weapon.name.casefold() for weapon in tx.sheet(attacker).weapons]
    is_new = attack.damage and attack.weapon and attack.weapon.casefold() not in owned
    weapon = None if is_new else _on_the_sheet(tx, attack, attacker)
    if attack.damage and weapon:
        weapon = replace(weapon, damage=attack.damage)
    elif attack.damage:
        if not (traits := attack.attempts[0].check.traits):
            raise DoubtError(Question(Slot.TRAIT, who=attacker))
        name = attack.weapon or locales.name_of(
            tx.table.setup.language, tx.table.setup.game, "traits", traits[0]
        )
        weapon = Weapon(name, traits[0], attack.damage)
    if weapon and attack.penetration is not None:
        check_number(attack.penetration)
        return replace(weapon, penetration=attack.penetration)
    return weapon


def _on_the_sheet(tx: Transaction, attack: Attack, attacker: str) -> Weapon | None:
    """The one named, or the only one that fits."""
    check, sheet = attack.attempts[0].check, tx.sheet(attacker)
    manner = Manner.of(check, tx.game.situations(tx.table.settings))
    if attack.weapon is not None:
        weapon = named_weapon(tx, attacker, attack.weapon)
        if manner.rounds > 1 and (reach_of(tx, weapon.skill) == "melee" or is_area(tx, weapon)):
            raise RefusedError("no_such_fire_mode", subject=weapon.name)
        return weapon
    reach = manner.reach or attack.reach
    weapons = [weapon for weapon in sheet.weapons if not _makes_no_attack(tx, weapon)]
    if check.traits:
        skills = {split_field(trait)[0] for trait in check.traits}
        weapons = [weapon for weapon in weapons if split_field(weapon.skill)[0] in skills]
    elif reach:
        weapons = [weapon for weapon in weapons if _may_have_reach(tx, weapon, reach)]
    weapons = [weapon for weapon in weapons if not is_area(tx, weapon)] or weapons
    if len(weapons) > 1:
        choices = tuple(Choice(it.name, replace(attack, weapon=it.name)) for it in weapons)
        raise DoubtError(Question(Slot.TRAIT, choices=choices, who=attacker))
    if weapons:
        return weapons[0]
    unarmed = tx.game.combat.unarmed if tx.game.combat else None
    if unarmed and (unarmed.skill in check.traits if check.traits else reach == "melee"):
        return unarmed
    return None


def reach_of(view: TableView, trait: str) -> Reach | None:
    """None, if the game does not say."""
    skill, _ = split_field(trait)
    if skill in view.game.terms.melee:
        return "melee"
    return "ranged" if skill in view.game.terms.ranged else None


def reach_of_attack(view: TableView, attack: Attack, check: Check, weapon: Weapon | None) -> Reach:
    """By its skill. Where one skill serves every weapon, the verb or the weapon's name tells."""
    if not any(reach_of(view, trait) == "melee" for trait in check.traits):
        return "ranged"
    if ATTACK not in check.traits:
        return "melee"
    return "ranged" if weapon and _is_named_as(view, weapon, "ranged") else attack.reach or "melee"


def is_area(view: TableView, weapon: Weapon) -> bool:
    """Whether its name is that of something that explodes."""
    return _is_named_as(view, weapon, "area")


def stock_of(view: TableView, weapon: Weapon, sheet: Sheet) -> str | None:
    """The counter that an explosive is taken from: that of its name, or the only one like it."""
    if weapon.magazine or not is_area(view, weapon):
        return None
    own, held = _singular(weapon.name), {name: _singular(name) for name in sheet.counters}
    same = [name for name, words in held.items() if words == own]
    alike = same or [name for name, words in held.items() if words.startswith(own) or words in own]
    return alike[0] if len(alike) == 1 else None


def _makes_no_attack(view: TableView, weapon: Weapon) -> bool:
    """Dice that add to another weapon's, or a spell that is saved against."""
    return any(_is_named_as(view, weapon, it) for it in ("added", *view.game.terms.saves.values()))


def _may_have_reach(view: TableView, weapon: Weapon, reach: Reach) -> bool:
    own = "ranged" if _is_named_as(view, weapon, "ranged") else reach_of(view, weapon.skill)
    return own in (reach, None)


def _is_named_as(view: TableView, weapon: Weapon, kind: str) -> bool:
    setup, name = view.table.setup, _singular(weapon.name)
    listed = locales.terms(setup.language, setup.game, "weapons").get(kind, ())
    return any(_singular(wording) in name for wording in listed)


def _singular(name: str) -> str:
    """Each word between spaces, so that only whole words are found in it."""
    return f" {' '.join(word.rstrip('s') for word in name.casefold().split())} "
