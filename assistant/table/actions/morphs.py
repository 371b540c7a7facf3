"""Changing a character's morph, and placing the bonuses that it leaves to choose."""

from msgspec.structs import replace

from assistant.requests import Choice, Question, Slot
from assistant.requests.campaign import ChooseBonuses, Resleeve
from assistant.requests.rolls import Attempt, Move
from assistant.table.model.campaign import Resleeved
from assistant.table.model.characters import Character
from assistant.table.model.result import ButtonOffer, Purpose
from assistant.table.transaction import (
    DoubtError,
    Transaction,
    check_name,
    check_number,
    check_score,
)
from rules import morphs
from rules.check import Check
from rules.rulings import RefusedError
from rules.sheet import Morph, Sheet


def resleeve(tx: Transaction, request: Resleeve) -> Resleeved:
    game = tx.game.definition
    if not game.morphs:
        raise RefusedError("not_in_this_game")
    character = tx.editable(request.who)
    old = tx.sheet(character.name)
    if request.morph is None:
        if old.former_morph is None:
            raise RefusedError("no_former_morph", who=character.name)
        return _move(tx, character, old.former_morph)
    check_morph(tx, request.morph)
    if request.already and (old.morph is None or old.morph.name == request.morph.name):
        worn = old.morph or morphs.as_worn(request.morph, old, game)
        return _write(tx, character, replace(old, morph=worn, scores=worn.scores | old.scores))
    morph = morphs.in_full(request.morph, game)
    if not (morph.scores or morph.bonuses or request.without_figures):
        raise DoubtError(Question(Slot.CONFIRM, replace(request, without_figures=True)))
    return _move(tx, character, morph)


def check_morph(tx: Transaction, morph: Morph) -> None:
    if morph.name:
        check_name(morph.name)
    for bonus in (*morph.bonuses.values(), morph.maximum or 0):
        check_number(bonus)
    for stat, score in morph.scores.items():
        check_score(tx, stat, score)


def choose_bonuses(tx: Transaction, request: ChooseBonuses) -> Resleeved:
    character = tx.editable(request.who)
    sheet = morphs.with_choices(tx.sheet(character.name), request.aptitudes, tx.game.definition)
    return _write(tx, character, sheet)


def free_choice(tx: Transaction, event: Resleeved) -> Question | None:
    aptitudes = morphs.open_to_choice(event.morph, tx.game.definition)
    choices = tuple(Choice(it, ChooseBonuses(event.who, (it,))) for it in aptitudes)
    return Question(Slot.TRAIT, choices=choices, subject="morph_bonus") if choices else None


def tests_due(tx: Transaction, event: Resleeved) -> list[ButtonOffer]:
    tests = tx.game.definition.resleeving.tests if event.moved else ()
    return [ButtonOffer(Purpose.TEST, Move((Attempt(event.who, Check()),), it), it) for it in tests]


def _move(tx: Transaction, character: Character, morph: Morph) -> Resleeved:
    old, game = tx.sheet(character.name), tx.game.definition
    waiting = tuple(it for it in character.offers if it.gauge not in game.resleeving.gauges)
    character = tx.put(replace(character, offers=waiting))
    event = _write(tx, character, morphs.resleeved(old, morph, game))
    healed = any(map(old.gauge, game.resleeving.gauges))
    return replace(event, moved=True, healed=healed)


def _write(tx: Transaction, character: Character, sheet: Sheet) -> Resleeved:
    old = tx.sheet(character.name).scores
    tx.write(character, sheet)
    pairs = {trait: (old.get(trait), sheet.scores.get(trait)) for trait in old | sheet.scores}
    changed = {trait: pair for trait, pair in pairs.items() if pair[0] != pair[1]}
    return Resleeved(character.name, character.npc, sheet.morph or Morph(""), changed, moved=False)
