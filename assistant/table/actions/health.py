"""Damage, stress, pools and lasting conditions."""

from msgspec.structs import replace

from assistant.requests import Question, Slot
from assistant.requests.base import Who
from assistant.requests.characters import Adjust, SetCondition
from assistant.table.actions.trials import score_question
from assistant.table.model.outcomes import Adjusted, Done, Health
from assistant.table.model.state import Character
from assistant.table.rights import TableView
from assistant.table.transaction import DoubtError, Transaction, check_number, check_score
from rules.dice import Dice
from rules.rulings import Harm, MissingScoreError, RefusedError
from rules.sheet import Sheet
from rules.situations import with_house_values


def health_of(view: TableView, character: Character) -> Health:
    sheet, terms, combat = view.sheet(character.name), view.game.terms, view.game.combat
    gauges = {
        gauge: (sheet.gauge(gauge), combat.ceiling(sheet, gauge) if combat else None)
        for gauge in terms.gauges
        if sheet.gauge(gauge)
    }
    pools = {p: (sheet.points_left(p), sheet.scores[p]) for p in terms.pools if p in sheet.scores}
    return Health(character.name, character.npc, gauges, pools, sheet.conditions)


def adjust(tx: Transaction, request: Adjust) -> list[Adjusted]:
    terms = tx.game.terms
    if request.gauge not in (None, *terms.gauges, *terms.pools):
        raise RefusedError("not_in_this_game")
    if request.change != "restore" and (request.amount is None or request.gauge is None):
        raise DoubtError(Question(Slot.AMOUNT, subject=request.gauge or ""))
    characters = [tx.editable(who) for who in request.who or (None,)]
    if request.gauge in terms.pools and len(characters) > 1:
        # « Tout le monde récupère son Audace » passes over those who have none.
        characters = [c for c in characters if request.gauge in tx.sheet(c.name).scores]
    if not characters:
        raise RefusedError("nobody")
    return [_adjust_one(tx, character, request) for character in characters]


def set_condition(tx: Transaction, request: SetCondition) -> Done:
    situations = with_house_values(tx.game.terms.situations, tx.table.settings.situations)
    situation = situations.get(request.situation)
    if request.on and not (situation and situation.lasting):
        reason = "does_not_last" if situation else "unknown_situation"
        raise RefusedError(reason, subject=request.situation)
    names: list[Who] = []
    for who in request.who or (None,):
        character = tx.editable(who)
        sheet = tx.sheet(character.name)
        others = tuple(other for other in sheet.conditions if other != request.situation)
        conditions = (*others, request.situation) if request.on else others
        tx.write(character, replace(sheet, conditions=conditions))
        names.append(character.name)
    return Done(replace(request, who=tuple(names)))


def _adjust_one(tx: Transaction, character: Character, request: Adjust) -> Adjusted:
    before, terms = tx.sheet(character.name), tx.game.terms
    throw = tx.throw(request.amount) if isinstance(request.amount, Dice) else None
    amount = max(0, throw.total) if throw else request.amount
    assert not isinstance(amount, Dice)
    check_number(amount or 0)
    try:
        if request.gauge in terms.pools:
            harm = Harm(_move_pool(tx, character.name, request, amount))
        else:
            harm = _move_gauge(tx, before, request, amount)
    except MissingScoreError as missing:
        raise DoubtError(score_question(tx, character.name, missing.trait)) from None
    tx.write(character, harm.sheet)
    moved = {
        gauge: distance
        for gauge in (*terms.gauges, *terms.pools)
        if (distance := abs(harm.sheet.gauge(gauge) - before.gauge(gauge)))
        or gauge == request.gauge
    }
    return Adjusted(health_of(tx, character), request.change, moved, throw, harm.consequences)


def _move_gauge(tx: Transaction, sheet: Sheet, request: Adjust, amount: int | None) -> Harm:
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
    if request.change == "suffer":
        return combat.suffer(sheet, gauge, abs(amount))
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
