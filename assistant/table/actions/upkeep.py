"""Between scenes: rests, dice spent to heal, and rolls to improve."""

from msgspec.structs import replace

from assistant.requests import Choice, Question, Slot
from assistant.requests.characters import Adjust
from assistant.requests.upkeep import Improve, Recover, Rest, UpkeepRequest
from assistant.table.actions import health
from assistant.table.actions.trials import score_question
from assistant.table.model.events import Event, Improved, Rested, SkillRoll
from assistant.table.transaction import DoubtError, Transaction, check_number, check_score
from rules import dying
from rules.definition import Improvement
from rules.dice import Dice, parse
from rules.levels import LEVEL
from rules.rulings import RefusedError
from rules.scores import trait_score
from rules.sheet import Until

_USUAL_FACES = (6, 8, 10, 12)


def carry_out(tx: Transaction, request: UpkeepRequest) -> list[Event]:
    match request:
        case Rest():
            return [_rest(tx, request)]
        case Recover():
            return _recover(tx, request)
    return [_improve(tx, request)]


def _rest(tx: Transaction, request: Rest) -> Rested:
    if (rules := tx.game.definition.rests.get(request.length)) is None:
        raise RefusedError("not_in_this_game")
    if not (rules.restores or rules.eases):
        return Rested(request.length, ())
    tx.require_authority()
    changed = []
    for character in map(tx.existing, request.who):
        sheet = tx.sheet(character.name)
        regained = {key: sheet.gauge(key) for key in rules.restores} | rules.eases
        rested = sheet.moved({key: -points for key, points in regained.items()})
        endless = (it for it in sheet.effects if it.until is Until.LIFTED and not it.rounds)
        rested = replace(rested, effects=tuple(it for it in endless if it.name not in rules.ends))
        if rested != sheet:
            tx.write(character, dying.after_healing(tx.game.definition, rested))
            changed.append(health.health_of(tx, character))
    return Rested(request.length, tuple(changed))


def _recover(tx: Transaction, request: Recover) -> list[Event]:
    game, character = tx.game.definition, tx.editable(request.who)
    rules, name, sheet = game.recovery, character.name, tx.sheet(character.name)
    if not (rules.pool and rules.die and game.gauges):
        raise RefusedError("not_in_this_game")
    if (faces := request.faces or sheet.scores.get(rules.die)) is None:
        choices = tuple(Choice(f"d{it}", replace(request, faces=it)) for it in _USUAL_FACES)
        raise DoubtError(Question(Slot.TRAIT, choices=choices, subject=rules.die))
    check_number(request.count)
    check_score(tx, rules.die, faces)
    by_level = {rules.pool: sheet.scores[LEVEL]} if game.levels and LEVEL in sheet.scores else {}
    tx.write(character, replace(sheet, scores=by_level | sheet.scores | {rules.die: faces}))
    bonus = (trait_score(rules.adds, sheet, game).value or 0) // rules.divisor
    dice = Dice.of(request.count, faces) + request.count * bonus
    spent = health.adjust(tx, Adjust((name,), rules.pool, "suffer", request.count))
    return [*spent, *health.adjust(tx, Adjust((name,), None, "restore", dice))]


def _improve(tx: Transaction, request: Improve) -> Improved:
    if (rules := tx.game.definition.improvement) is None:
        raise RefusedError("not_in_this_game")
    characters = [tx.editable(who) for who in request.who]
    rolls = [
        _improve_one(tx, character.name, skill, rules)
        for character in characters
        for skill in request.skills or tx.sheet(character.name).ticked
    ]
    if not rolls:
        raise RefusedError("nothing_ticked")
    return Improved(tuple(rolls), secret=any(character.npc for character in characters))


def _improve_one(tx: Transaction, name: str, skill: str, rules: Improvement) -> SkillRoll:
    game, sheet = tx.game.definition, tx.sheet(name)
    if not tx.game.improves(skill):
        raise RefusedError("no_improvement", subject=skill)
    if (before := trait_score(skill, sheet, game).value) is None:
        raise DoubtError(score_question(tx, name, skill))
    roll = tx.throw(parse(game.test.dice) or Dice()).total
    learns = roll > before or (rules.always_from is not None and roll >= rules.always_from)
    after = before + tx.throw(parse(rules.dice) or Dice()).total if learns else before
    ticked = tuple(it for it in sheet.ticked if it != skill)
    sheet = replace(sheet, scores=sheet.scores | {skill: after}, ticked=ticked)
    tx.write(tx.table.characters[name], sheet)
    return SkillRoll(name, skill, roll, before, after)
