"""Setting and lifting lasting effects, and ending those whose time is up."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from assistant import limits
from assistant.requests.fights import LiftEffects, SetEffect
from assistant.table.model.characters import Character
from assistant.table.model.events import Done
from assistant.table.model.fights import Lifted
from assistant.table.transaction import Transaction, check_name, check_number
from rules import effects
from rules.rulings import RefusedError
from rules.sheet import LastingEffect, Until


def set_effect(tx: Transaction, request: SetEffect) -> Done:
    situations = tx.game.situations(tx.table.settings)
    effect = _checked(request.effect, situations)
    attack = tx.game.definition.attack
    if effect.rounds == 1 and attack and effect.traits == (attack.against,):
        # A round of defence lasts until they act again, however late in the round it begins.
        effect = replace(effect, rounds=0, until=Until.NEXT_TURN)
    is_given = effect.name in situations and situations[effect.name].given and effect.value is None
    reach = tx.reachable if is_given else tx.editable
    characters = [reach(who) for who in request.who or (None,)]
    effect = replace(effect, hidden=_stays_hidden(tx, effect, characters))
    for character in characters:
        sheet = effects.with_effect(tx.sheet(character.name), effect, situations)
        if len(sheet.effects) > limits.EFFECTS_PER_CHARACTER:
            raise RefusedError(
                "too_many_effects", who=character.name, number=limits.EFFECTS_PER_CHARACTER
            )
        tx.write(character, sheet)
    return Done(SetEffect(tuple(character.name for character in characters), effect))


def _stays_hidden(tx: Transaction, effect: LastingEffect, bearers: list[Character]) -> bool:
    """What the GM sets in private, but for the states that anyone sees: prone, dead, in cover."""
    known = (*effects.OUT_OF_ACTION, *tx.game.situations(tx.table.on_stage.settings))
    theirs = tx.is_game_master or all(one.npc for one in bearers)
    return tx.message.private and theirs and effect.name not in known


def _checked(effect: LastingEffect, situations: effects.Situations) -> LastingEffect:
    """With its situation's own duration, if none was said."""
    check_number(effect.value or 0)
    check_number(effect.rounds)
    for words in filter(None, (effect.name, effect.detail)):
        check_name(words)
    situation = situations.get(effect.name)
    if situation and situation.until is Until.NEXT_TURN and effect.rounds == 1:
        effect = replace(effect, rounds=0)  # « Ce tour-ci » lasts until they act again.
    timed = effect.rounds or effect.until is not Until.LIFTED
    if situation is None or timed:
        return effect
    if not situation.lasting and effect.value is None:
        raise RefusedError("does_not_last", subject=effect.name)
    return replace(effect, until=situation.until)


def lift(tx: Transaction, request: LiftEffects) -> Lifted:
    characters = [tx.editable(who) for who in request.who or (None,)]
    lifted = {}
    for character in characters:
        sheet = tx.sheet(character.name)
        if meant := _meant(tx, _liftable(tx, character, request), request):
            kept = list(sheet.effects)
            for effect in meant:
                kept.remove(effect)
            tx.write(character, replace(sheet, effects=tuple(kept)))
            lifted[character.name] = meant
    return Lifted(lifted or {character.name: () for character in characters})


def _liftable(
    tx: Transaction, character: Character, request: LiftEffects
) -> tuple[LastingEffect, ...]:
    """In public, a hidden effect is lifted only by its name, since the reply says it."""
    sheet = tx.sheet(character.name)
    knows = tx.is_game_master or (character.npc and tx.may_read(character))
    named = any(pattern.name for pattern in request.patterns)
    return sheet.effects if knows and (tx.message.private or named) else sheet.seen_effects


def _meant(
    tx: Transaction, borne: tuple[LastingEffect, ...], request: LiftEffects
) -> tuple[LastingEffect, ...]:
    situations = tx.game.situations(tx.table.settings)

    def fits(effect: LastingEffect) -> bool:
        value = effects.value_of(effect, situations)
        if request.sign and value * request.sign <= 0:
            return False
        if not request.patterns:  # Clearing the slate raises nobody from the dead.
            return effect.name not in effects.OUT_OF_ACTION
        return any(effects.fits(effect, p) and p.value in (None, value) for p in request.patterns)

    fitting = tuple(filter(fits, borne))
    return fitting[-1:] if request.one else fitting


def end_round(tx: Transaction) -> list[Lifted]:
    ended = _ending(tx, tx.table.in_play, lambda effect: effect.rounds == 1)
    for character in tx.table.in_play:
        sheet = tx.sheet(character.name)
        if any(effect.rounds for effect in sheet.effects):
            tx.write(character, effects.a_round_later(sheet))
    return ended


def begin_turn(tx: Transaction, name: str) -> list[Lifted]:
    return _end(tx, [tx.table.characters[name]], lambda effect: effect.until is Until.NEXT_TURN)


def end_fight(tx: Transaction) -> list[Lifted]:
    """A few rounds, or a turn, do not outlast the fight that counted them."""
    outlasting = (Until.LIFTED, Until.RESTED)
    return _end(tx, tx.table.in_play, lambda e: bool(e.rounds) or e.until not in outlasting)


def _end(
    tx: Transaction, characters: list[Character], is_over: Callable[[LastingEffect], bool]
) -> list[Lifted]:
    ended = _ending(tx, characters, is_over)
    for character in characters:
        sheet = tx.sheet(character.name)
        tx.write(
            character, replace(sheet, effects=tuple(e for e in sheet.effects if not is_over(e)))
        )
    return ended


def _ending(
    tx: Transaction, characters: Iterable[Character], is_over: Callable[[LastingEffect], bool]
) -> list[Lifted]:
    """What the table is told. Hidden effects, and those of who is backstage, end in silence."""
    ended = {
        character.name: over
        for character in characters
        if not character.backstage
        and (over := tuple(filter(is_over, tx.sheet(character.name).seen_effects)))
    }
    return [Lifted(ended)] if ended else []
