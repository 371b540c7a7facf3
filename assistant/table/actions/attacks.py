"""Attacks: who rolls what against whom, the rounds fired, and the damage that is then offered."""

from collections.abc import Iterator
from contextlib import closing

from msgspec.structs import replace

from assistant import limits
from assistant.requests.rolls import Attack, Attempt
from assistant.table.actions import ammunition, offers
from assistant.table.actions.armaments import is_area, reach_of_attack, stock_of, weapon_of
from assistant.table.actions.trials import (
    Lineup,
    check_on_sheet,
    is_npc,
    named,
    require_trait,
    score_question,
)
from assistant.table.dice_limits import check_dice
from assistant.table.model.events import Adjusted, Ruled
from assistant.table.model.fights import Blow, Magazine
from assistant.table.model.outcomes import parts_of
from assistant.table.storage.entries import Entry
from assistant.table.transaction import DoubtError, Transaction
from rules import effects
from rules.attacks import Manner, Reach, resisted, wielded
from rules.check import BARE, Check, Modifier
from rules.dice import Dice, Throw, throw_reusing
from rules.rulings import MissingScoreError, RefusedError
from rules.sheet import Resistance, Weapon


def one_each(tx: Transaction, attack: Attack) -> list[Attack]:
    """Each attacker attacks each target. An explosion is one attack, whoever it reaches."""
    if len(attack.attempts) < 2:
        raise RefusedError("two_sides")
    first, *targets = attack.attempts
    attackers = [tx.name(who) for who in (first.who or _acting(tx, attack), *attack.others)]
    owners = [name for name in attackers if _owns(tx, name, attack.weapon)] or attackers
    attacks: list[Attack] = []
    for name in attackers:
        weapon = weapon_of(tx, attack if name in owners else replace(attack, weapon=None), name)
        own = replace(
            attack, others=(), times=1, lifts=(), weapon=weapon.name or None if weapon else None
        )
        together = attack.area or (weapon and is_area(tx, weapon))
        reached = [targets] if together else [[target] for target in targets]
        check = _one_of_several(tx, own, weapon) if attack.times > 1 else first.check
        attacks += [
            replace(own, attempts=(replace(first, who=name, check=check), *it)) for it in reached
        ]
    if len(attacks) * attack.times > limits.ATTACKS_PER_REQUEST:
        raise RefusedError("too_many_attacks", number=limits.ATTACKS_PER_REQUEST)
    return [each for each in attacks for _ in range(attack.times)]


def _one_of_several(tx: Transaction, attack: Attack, weapon: Weapon | None) -> Check:
    """The check of each shot, with what the game takes for firing more than one, unless said."""
    rules, check = tx.game.definition.attack, attack.attempts[0].check
    if not (rules and rules.several_shots and weapon) or weapon.skill not in tx.game.terms.ranged:
        return check
    is_said = any(it.situation == rules.several_shots for it in check.modifiers)
    return check if is_said else _under(check, (Modifier(rules.several_shots),))


def _acting(tx: Transaction, attack: Attack) -> str | None:
    """A GM who names no attacker means the non-player character whose turn it is."""
    name = tx.table.fight.acting
    is_free = name and is_npc(tx, name) and all(it.who != name for it in attack.attempts)
    return name if is_free and tx.is_game_master and not tx.player.character else None


def _owns(tx: Transaction, name: str, weapon: str | None) -> bool:
    return any(it.name.casefold() == (weapon or "").casefold() for it in tx.sheet(name).weapons)


def line_up(tx: Transaction, attack: Attack) -> Lineup:
    """The targets who roll a defence come first, so that each side keeps its attempt's position."""
    attempts = tuple(named(tx, attack, position) for position in range(len(attack.attempts)))
    attacker, *targets = attempts
    if not targets or (len(targets) == 1 and attacker.who == targets[0].who):
        raise RefusedError("two_sides")
    attack = replace(attack, attempts=attempts)
    weapon = weapon_of(tx, attack, attacker.who or "")
    weapon = weapon and wielded(weapon, tx.sheet(attacker.who), tx.game.definition)
    attack = replace(attack, area=attack.area or bool(weapon and is_area(tx, weapon)))
    engaged = [_engage(tx, attack, position, weapon) for position in range(1, len(attempts))]
    defences = {target: it for target, (_, it) in zip(targets, engaged, strict=True) if it}
    in_order = (attacker, *defences, *(target for target in targets if target not in defences))
    check = engaged[0][0]
    if not attack.area:
        reach = reach_of_attack(tx, attack, check, weapon)
        check = _against_cover(tx, check, targets[0], reach)
        check = _against_exposed(tx, check, targets[0], reach)
    lineup = Lineup(replace(attack, attempts=in_order), (check, *defences.values()), weapon)
    require_trait(lineup)
    return lineup


def _engage(
    tx: Transaction, attack: Attack, position: int, weapon: Weapon | None
) -> tuple[Check, Check | None]:
    """The attacker's check, and the defence of the target at this position if they roll one."""
    target = attack.attempts[position]
    check, said = check_on_sheet(tx, attack, 0), check_on_sheet(tx, attack, position)
    sheet, combat = tx.sheet(target.who), tx.game.combat
    unsaid = check.target is None
    try:
        check, defence = combat.engage(check, said, weapon, sheet) if combat else (check, said)
    except MissingScoreError as missing:
        raise DoubtError(score_question(tx, target.who or "", missing.trait)) from None
    if unsaid and check.target is not None:
        check = replace(check, hidden_target=is_npc(tx, target.who or ""))
    defended = attack.defended
    if defended is None:
        asked_for = bool(said.traits) or said.declared is not None
        defended = target.who not in tx.table.out_of_action and (asked_for or not attack.area)
    if defence is None or not defended:
        return check, None
    stances = effects.in_role(sheet, "defence", tx.game.situations(tx.table.settings))
    return check, _under(defence, stances)


def _against_exposed(tx: Transaction, check: Check, target: Attempt, reach: Reach) -> Check:
    """What the target's conditions give, whether they last or were said of this attack."""
    situations = tx.game.situations(tx.table.settings)
    borne = {effect.name: 1 for effect in tx.sheet(target.who).effects}
    borne |= {modifier.situation: modifier.count for modifier in target.check.modifiers}
    known = (situations[key] for key, count in borne.items() if count and key in situations)
    return _under(check, tuple(Modifier(it.exposes[reach]) for it in known if reach in it.exposes))


def _against_cover(tx: Transaction, check: Check, target: Attempt, reach: Reach) -> Check:
    """What shields a target weighs on shots, and on blows only where the game says so."""
    situations = tx.game.situations(tx.table.settings)
    shields = (key for key, it in situations.items() if it.bears_on == "attackers")
    idle = {key for key in shields if reach == "melee" and not situations[key].against_blows}
    said = (m for m in check.modifiers if m.situation not in idle or m.value is not None)
    borne = effects.in_role(tx.sheet(target.who), "attackers", situations)
    lasting = tuple(m for m in borne if m.situation not in idle)
    return _under(replace(check, modifiers=tuple(said)), lasting)


def _under(check: Check, lasting: tuple[Modifier, ...]) -> Check:
    """What is said of this roll comes last, and so replaces what lasts on the same scale."""
    return replace(check, modifiers=(*lasting, *check.modifiers))


def conclude(tx: Transaction, lineup: Lineup, ruled: Ruled) -> Ruled:
    """Once its tests are ruled: the rounds go, and one throw of damage serves every target hit."""
    attack, weapon, attacker = lineup.trial, lineup.weapon, ruled.sides[0]
    assert isinstance(attack, Attack)
    if weapon is None or tx.game.combat is None:
        return ruled
    manner = Manner.of(lineup.checks[0], tx.game.situations(tx.table.settings))
    extra_dice = manner.extra_dice | ({BARE: attack.extra} if attack.extra else {})
    damage = sum(extra_dice.values(), weapon.damage)
    check_dice(damage)
    magazine = _spend(tx, attacker.who, weapon, manner.rounds)
    fired = manner.rounds if magazine else 0
    ruled = replace(ruled, weapon=weapon.name, damage=damage, magazine=magazine, fired=fired)
    if not ruled.struck:
        return ruled
    own_dice = tx.game.combat.damage_dice(weapon, attacker.verdict)
    rules = tx.game.definition.attack
    if attacker.verdict.critical and rules:
        extra_dice = {key: rules.on_a_critical(dice) for key, dice in extra_dice.items()}
    ruled, (throw, *extras) = _thrown(tx, ruled, [own_dice, *extra_dice.values()])
    blows = []
    for name in ruled.struck:
        sheets = tx.sheet(attacker.who), tx.sheet(name)
        hit = tx.game.combat.hit(weapon, throw, attacker.verdict, *sheets, area=attack.area)
        hit = manner.completed(hit, [*zip(extra_dice, extras, strict=True)], attacker.verdict)
        hit = resisted(hit, weapon.kind, tx.sheet(name))
        blows.append(Blow(name, is_npc(tx, name), hit))
        if name in tx.table.characters:
            offer = offers.new(tx, hit.gauge, hit.points, secret=attack.secret)
            armour = hit.armour if hit.against_armour else None
            doubled = tx.sheet(name).resistances.get(weapon.kind) is Resistance.VULNERABLE
            offer = replace(offer, armour=armour, attacker=attacker.who, doubled=doubled)
            offers.put(tx, name, replace(offer, kind=weapon.kind))
    return replace(ruled, blows=tuple(blows), batch=tx.journal.next_id())


def _spend(tx: Transaction, attacker: str, weapon: Weapon, rounds: int) -> Magazine | None:
    if stock := stock_of(tx, weapon, tx.sheet(attacker)):
        return ammunition.use_up(tx, attacker, stock, rounds)
    return ammunition.fire(tx, attacker, weapon, rounds)


def _thrown(tx: Transaction, ruled: Ruled, parts: list[Dice]) -> tuple[Ruled, list[Throw]]:
    """Thrown as one, so that a correction finds each die again, then read part by part."""
    whole = Dice(tuple(term for dice in parts for term in dice.terms))
    throw, fallen = throw_reusing(whole, ruled.damage_dice, tx.roller)
    faces = iter(throw.faces)
    throws = [Throw(dice, tuple(next(faces) for _ in dice.pools)) for dice in parts]
    return replace(ruled, damage_dice=fallen), throws


def take_back(tx: Transaction, entry: Entry, before: Ruled) -> None:
    """Before an attack is ruled again, its rounds return and its offers are withdrawn."""
    attacker = before.sides[0].who
    if before.blows and any(applied.batch == before.batch for applied in _since(tx, entry)):
        raise RefusedError("damage_landed")
    for blow in before.blows:
        made = [
            waiting
            for waiting in tx.table.waiting
            if waiting.offer.batch == before.batch and waiting.who == tx.table.name_now(blow.who)
        ]
        if made:
            offers.close(tx, made[-1])
    if before.fired and _owns(tx, attacker, before.weapon):
        weapon = ammunition.named_weapon(tx, attacker, before.weapon)
        _spend(tx, attacker, weapon, -before.fired)


def _since(tx: Transaction, entry: Entry) -> Iterator[Adjusted]:
    with closing(tx.journal.standing(after=entry.id)) as later:
        events = [part for each in later for part in parts_of(each.body.event)]
    return (event for event in events if isinstance(event, Adjusted))
