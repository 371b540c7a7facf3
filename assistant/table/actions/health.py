"""Damage, stress and pools: what is stated applies at once, and what is rolled is offered."""

from msgspec.structs import replace

from assistant.requests import Choice, Question, Slot
from assistant.requests.characters import Adjust
from assistant.requests.fights import ApplyOffers
from assistant.table.actions import offers
from assistant.table.actions.ammunition import magazine_of
from assistant.table.actions.trials import score_question
from assistant.table.model.characters import Character
from assistant.table.model.events import Adjusted, Health
from assistant.table.model.fights import Offered
from assistant.table.transaction import DoubtError, Transaction, check_number, check_score
from assistant.table.view import TableView
from rules import dying, gauges
from rules.dice import Dice, Throw
from rules.rulings import Harm, MissingScoreError, RefusedError
from rules.sheet import Sheet


def health_of(view: TableView, character: Character) -> Health:
    sheet, terms, combat = view.sheet(character.name), view.game.terms, view.game.combat
    levels = {
        gauge: (sheet.gauge(gauge), combat.ceiling(sheet, gauge) if combat else None)
        for gauge in terms.gauges
        if sheet.gauge(gauge) or gauge in sheet.scores
    }
    pools = {p: (sheet.points_left(p), sheet.scores[p]) for p in terms.pools if p in sheet.scores}
    magazines = tuple(magazine_of(sheet, weapon) for weapon in sheet.weapons if weapon.magazine)
    knows = view.is_game_master or character.npc
    hidden = tuple(effect for effect in sheet.effects if effect.hidden and knows)
    seen = sheet.seen_effects
    return Health(character.name, character.npc, levels, pools, seen, magazines, hidden)


def adjust(tx: Transaction, request: Adjust) -> list[Adjusted] | list[Offered]:
    terms = tx.game.terms
    if request.gauge not in (None, *terms.gauges, *terms.pools):
        raise RefusedError("not_in_this_game")
    if request.change != "restore" and (request.amount is None or request.gauge is None):
        raise DoubtError(Question(Slot.AMOUNT, subject=request.gauge or ""))
    heals = request.change == "restore" and (request.gauge,) == terms.gauges[:1]
    others = [who for who in request.who if who and tx.find(who) and not tx.controls(who)]
    if heals and others and isinstance(request.amount, int):
        request = replace(request, amount=Dice((), request.amount))
    is_offered = isinstance(request.amount, Dice) and request.gauge not in terms.pools
    reach = tx.reachable if is_offered else tx.editable
    characters = [reach(who) for who in request.who or (None,)]
    if request.gauge in terms.pools and len(characters) > 1:
        # « Tout le monde récupère son Audace » passes over those who have none.
        characters = [c for c in characters if request.gauge in tx.sheet(c.name).scores]
    if not characters:
        raise RefusedError("nobody")
    names = [character.name for character in characters]
    if isinstance(request.amount, Dice):
        return [_roll(tx, names, request, request.amount)]
    return [
        _adjust_one(tx, name, request, request.amount, _armour(tx, name, request)) for name in names
    ]


def apply_offers(tx: Transaction, request: ApplyOffers) -> list[Adjusted]:
    applied = []
    for waiting in offers.to_apply(tx, request.which):
        offers.close(tx, waiting)
        offer = waiting.offer
        change = Adjust((), offer.gauge, "restore" if offer.healing else "suffer", offer.points)
        change = replace(change, kind=offer.kind)  # A resistance may have been noted since.
        adjusted = _adjust_one(tx, waiting.who, change, offer.points, offer.armour)
        applied.append(replace(adjusted, batch=offer.batch, secret=offer.secret))
    # A blow that did nothing is worth a word only if there is no other.
    return [each for each in applied if any(each.moved.values())] or applied


def _roll(tx: Transaction, names: list[str], request: Adjust, dice: Dice) -> Offered:
    """One throw each."""
    if request.change == "set" or not (request.gauge or tx.game.terms.gauges):
        raise RefusedError("not_in_this_game")
    gauge, healing = request.gauge or tx.game.terms.gauges[0], request.change == "restore"
    throws, waiting, resistances = [], [], {}
    for name in names:
        armour = _armour(tx, name, request)
        throws.append(tx.throw(dice) if dice.terms else Throw(dice, ()))
        check_number(throws[-1].total)
        points = max(0, throws[-1].total)
        if resistance := tx.sheet(name).resistances.get(request.kind):
            points, resistances[name] = resistance.taken(points), resistance.value
        offer = offers.new(tx, gauge, points, secret=request.secret)
        offer = replace(offer, armour=armour, healing=healing, kind=request.kind)
        waiting.append(offers.put(tx, name, offer))
    return Offered(tuple(waiting), tuple(throws), secret=request.secret, resistances=resistances)


def _armour(tx: Transaction, name: str, request: Adjust) -> int | None:
    """What it stops. None, if the amount is not one that armour lowers."""
    if not request.before_armour or request.change != "suffer" or tx.game.combat is None:
        return None
    check_number(request.penetration)
    worn = tx.game.combat.armours(tx.sheet(name))
    stopped = {kind: max(0, points - request.penetration) for kind, points in worn.items()}
    if request.armour in stopped:
        return stopped[request.armour]
    if len(set(stopped.values())) > 1:
        choices = tuple(Choice(kind, replace(request, armour=kind)) for kind in stopped)
        raise DoubtError(Question(Slot.CHOICE, choices=choices))
    return max(stopped.values(), default=None)


def _adjust_one(
    tx: Transaction, name: str, request: Adjust, points: int | None, armour: int | None
) -> Adjusted:
    check_number(points or 0)
    if request.change == "restore" and request.gauge and points:
        roomy = gauges.with_room(tx.game.definition, tx.sheet(name), request.gauge, points)
        tx.write(tx.table.characters[name], roomy)
    character, before, terms = tx.table.characters[name], tx.sheet(name), tx.game.terms
    resistance = before.resistances.get(request.kind)
    points = resistance.taken(points) if resistance and points else points
    amount = max(0, points - armour) if points and armour else points
    try:
        if request.gauge in terms.pools:
            harm = Harm(_move_pool(tx, name, request, amount))
        else:
            harm = _move_gauge(tx, before, request, amount, is_npc=character.npc)
    except MissingScoreError as missing:
        raise DoubtError(score_question(tx, name, missing.trait)) from None
    tx.write(character, dying.after_healing(tx.game.definition, harm.sheet))
    moved = {
        gauge: distance
        for gauge in (*terms.gauges, *terms.pools)
        if (distance := abs(harm.sheet.gauge(gauge) - before.gauge(gauge)))
        or gauge == request.gauge
    }
    if request.change == "suffer" and request.gauge in terms.gauges and amount:
        moved[request.gauge] = abs(amount)  # All of it, though a gauge may stop at its ceiling.
        moved.pop(tx.game.definition.gauges[request.gauge].buffer, None)  # Part of that blow.
    return Adjusted(
        health_of(tx, character),
        request.change,
        moved,
        consequences=(resistance.value, *harm.consequences) if resistance else harm.consequences,
        before_armour=None if armour is None else points,
        was={gauge: before.gauge(gauge) for gauge, distance in moved.items() if distance},
    )


def _move_gauge(
    tx: Transaction, sheet: Sheet, request: Adjust, amount: int | None, *, is_npc: bool
) -> Harm:
    terms, combat = tx.game.terms, tx.game.combat
    if request.gauge is None and amount is None:
        spent = {pool: points for pool, points in sheet.gauges.items() if pool in terms.pools}
        return Harm(replace(sheet, gauges=spent))
    if combat is None:
        raise RefusedError("not_in_this_game")
    gauge = request.gauge or terms.gauges[0]
    level = sheet.gauge(gauge)
    if amount is None:
        return Harm(sheet.moved({gauge: -level}))
    if request.change == "set" and tx.game.definition.gauges[gauge].counts_down:
        return Harm(gauges.left_at(sheet, gauge, amount))
    if request.change == "suffer":
        harm = combat.suffer(sheet, gauge, abs(amount))
        is_a_blow = amount and gauge == terms.gauges[0] and not is_npc
        return dying.struck(tx.game.definition, sheet, harm) if is_a_blow else harm
    return Harm(sheet.moved({gauge: amount - level if request.change == "set" else -abs(amount)}))


def _move_pool(tx: Transaction, name: str, request: Adjust, amount: int | None) -> Sheet:
    """A pool's gauge counts the points spent."""
    sheet, pool = tx.sheet(name), request.gauge or ""
    if pool not in sheet.scores:
        if request.change != "set" or amount is None:
            raise MissingScoreError(pool)
        check_score(tx, pool, amount)
        return replace(sheet, scores=sheet.scores | {pool: amount + sheet.gauge(pool)})
    full, left = sheet.scores[pool], sheet.points_left(pool)
    if amount is None:
        wanted = full
    else:
        wanted = {"suffer": left - amount, "restore": left + amount, "set": amount}[request.change]
    if wanted < 0:
        raise RefusedError("not_enough_points" if left else "empty_pool", who=name, subject=pool)
    if wanted > left:
        tx.require_authority("game_master_refills")
    return sheet.moved({pool: full - min(wanted, full) - sheet.gauge(pool)})
