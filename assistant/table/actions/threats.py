"""Harm that a test offers outside a plain hit: to those who fail a save, or lose to a riposte."""

from msgspec.structs import replace

from assistant.requests.rolls import Threat
from assistant.table.actions import offers
from assistant.table.actions.armaments import reach_of
from assistant.table.dice_limits import check_dice
from assistant.table.model.events import Ruled, Side
from assistant.table.model.fights import Blow
from assistant.table.transaction import Transaction, check_number
from rules.attacks import Hit, changed, resisted, strikes_back, wielded
from rules.dice import Dice, Throw, throw_reusing
from rules.rulings import RefusedError, winner


def after_saves(tx: Transaction, ruled: Ruled, threat: Threat) -> Ruled:
    gauges = tx.game.terms.gauges
    if (gauge := threat.gauge or next(iter(gauges), "")) not in gauges:
        raise RefusedError("not_in_this_game")
    results = [(side, side.verdict.success) for side in ruled.sides]
    if any(success is None and not side.prepared.missing for side, success in results):
        raise RefusedError("no_target")
    harmed = [side for side, success in results if success is False or (success and threat.halved)]
    if not harmed:
        return ruled
    ruled, throw = _thrown(tx, ruled, threat.amount)
    whole = Hit(throw, (), 0, gauge, max(0, throw.total), against_armour=False)
    for side in harmed:
        hit = changed(whole, "halved", whole.points // 2) if side.verdict.success else whole
        hit = resisted(hit, threat.kind, tx.sheet(side.who))
        ruled = _offered(tx, ruled, side, hit, threat.kind)
    return ruled


def after_riposte(tx: Transaction, ruled: Ruled) -> Ruled:
    """A defender who fought back and won deals their first melee weapon's plain damage."""
    combat, game = tx.game.combat, tx.game.definition
    if not combat or len(ruled.sides) != 2 or winner([it.verdict for it in ruled.sides]) != 1:
        return ruled
    attacker, defender = ruled.sides
    check, sheet = defender.prepared.check, tx.sheet(defender.who)
    held = (it for it in sheet.weapons if it.skill in check.traits)
    fought = strikes_back(check, game.situations) and reach_of(tx, check.traits[0]) == "melee"
    if not fought or (weapon := next(held, combat.unarmed)) is None:
        return ruled
    ruled, throw = _thrown(tx, ruled, wielded(weapon, sheet, game).damage)
    hit = combat.hit(weapon, throw, defender.verdict, sheet, tx.sheet(attacker.who))
    return _offered(tx, ruled, attacker, hit)


def _thrown(tx: Transaction, ruled: Ruled, dice: Dice) -> tuple[Ruled, Throw]:
    """A correction finds the same dice again."""
    if dice.terms:
        check_dice(dice)
    throw, fallen = throw_reusing(dice, ruled.damage_dice, tx.roller)
    check_number(throw.total)
    return replace(ruled, damage_dice=fallen), throw


def _offered(tx: Transaction, ruled: Ruled, victim: Side, hit: Hit, kind: str = "") -> Ruled:
    offer = offers.new(tx, hit.gauge, hit.points, secret=ruled.request.secret)
    if victim.who in tx.table.characters:
        armour = hit.armour if hit.against_armour else None
        offers.put(tx, victim.who, replace(offer, armour=armour, kind=kind))
    blows = (*ruled.blows, Blow(victim.who, victim.npc, hit))
    return replace(ruled, blows=blows, batch=offer.batch)
