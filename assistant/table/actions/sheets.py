"""Writing and showing sheets."""

from contextlib import suppress

from msgspec.structs import replace

from assistant import limits
from assistant.requests.campaign import CompareScores
from assistant.requests.characters import RemoveTrait, SetScores, ShowSheet, WriteSheet
from assistant.table.actions.health import health_of
from assistant.table.actions.morphs import check_morph
from assistant.table.actions.notes import check_note
from assistant.table.dice_limits import check_dice
from assistant.table.model.campaign import ScoresCompared
from assistant.table.model.characters import Character
from assistant.table.model.events import Done, Wrote
from assistant.table.model.outcomes import Exported, ScoreShown, SheetShown
from assistant.table.transaction import Transaction, check_name, check_score
from rules.check import Check
from rules.effects import on_stat
from rules.levels import LEVEL, following_the_level
from rules.morphs import as_worn
from rules.rulings import RefusedError
from rules.scores import trait_score
from rules.sheet import MORPH, Morph, Resistance, Sheet


def write_sheet(tx: Transaction, request: WriteSheet) -> Wrote:
    if request.npc and request.who is None:
        raise RefusedError("nameless_npc")
    if request.unread and request.sheet == Sheet() and not request.npc:
        raise RefusedError("nothing_read", subject=request.unread[0])
    if request.player_character and request.who and not (request.npc or tx.find(request.who)):
        tx.require_name()
        tx.create(request.who, npc=False)
    character = tx.editable(request.who, create=True, npc=request.npc)
    if request.npc and not character.npc and character.owner:
        raise RefusedError("name_taken", who=character.name)
    if request.npc and not character.npc:
        character = tx.put(replace(character, npc=True))
    old, given = tx.sheet(character.name), request.sheet
    _check(tx, given)
    if LEVEL in given.scores and not (request.whole or request.imported):
        raised = following_the_level(old, given.scores[LEVEL], tx.game.definition)
        scores = given.scores | raised.scores | given.scores
        weapons = {it.name.casefold(): it for it in (*raised.weapons, *given.weapons)}
        given = replace(given, scores=scores, weapons=tuple(weapons.values()))
    sheet = _written_over(old, given, whole=request.whole)
    if len(sheet.scores) + len(sheet.weapons) + len(sheet.counters) > limits.TRAITS_PER_SHEET:
        raise RefusedError("too_many_traits", number=limits.TRAITS_PER_SHEET)
    if len(sheet.notes) > limits.NOTES_PER_SHEET:
        raise RefusedError("too_many_notes", number=limits.NOTES_PER_SHEET)
    if given.morph and not given.morph.added:
        sheet = replace(sheet, morph=as_worn(given.morph, sheet, tx.game.definition))
    tx.write(character, sheet)
    if character.owner == tx.sender.id:
        _presume_played(tx, character)
    absent = _absent_from(given, old)
    return Wrote(
        character.name,
        character.npc,
        given,
        request.unread,
        before=_changed_by(given, old),
        kept=absent if request.imported and not request.whole else (),
        dropped=absent if request.whole else (),
    )


def _presume_played(tx: Transaction, character: Character) -> None:
    """Whoever writes a sheet plays it, until they turn out to keep the whole table's."""
    if not tx.keeps_the_sheets:
        if not tx.player.character:
            tx.change_player(character=character.name, presumed=True)
    elif tx.player.presumed:
        tx.change_player(character=None, presumed=False)


def _written_over(old: Sheet, given: Sheet, *, whole: bool) -> Sheet:
    """What play has added stays: wounds, effects, and the counters that are not given."""
    if old == Sheet():
        return given
    base = Sheet() if whole else old
    resistances = (base.resistances | given.resistances).items()
    weapons = {weapon.name.casefold(): weapon for weapon in (*base.weapons, *given.weapons)}
    return replace(
        old,
        scores=base.scores | given.scores,
        specialisations=base.specialisations | given.specialisations,
        weapons=tuple(weapons.values()),
        counters=old.counters | given.counters,
        morph=given.morph or base.morph,
        notes=tuple(dict.fromkeys((*base.notes, *given.notes))),
        resistances={kind: it for kind, it in resistances if it is not Resistance.NONE},
        ticked=tuple(dict.fromkeys((*old.ticked, *given.ticked))),
    )


def _changed_by(given: Sheet, old: Sheet) -> Sheet:
    """The old values that the given ones differ from."""
    weapons = {weapon.name.casefold(): weapon for weapon in given.weapons}
    return Sheet(
        {it: score for it, score in old.scores.items() if given.scores.get(it, score) != score},
        weapons=tuple(it for it in old.weapons if weapons.get(it.name.casefold(), it) != it),
        counters={key: it for key, it in old.counters.items() if given.counters.get(key, it) != it},
    )


def _absent_from(given: Sheet, old: Sheet) -> tuple[str, ...]:
    """The traits and weapons of the old sheet that the given one lacks."""
    weapons = {weapon.name.casefold() for weapon in given.weapons}
    return (
        *(trait for trait in old.scores if trait not in given.scores),
        *(weapon.name for weapon in old.weapons if weapon.name.casefold() not in weapons),
    )


def set_scores(tx: Transaction, request: SetScores) -> Wrote:
    sheet = tx.sheet(tx.name(request.who))
    scores = {}
    for said, score in request.scores.items():
        candidates = sheet.matching(said)
        # A field that is named is a skill of its own, even beside the bare skill.
        trait = candidates[0] if len(candidates) == 1 and len(candidates[0]) >= len(said) else said
        skill = tx.game.definition.skills.get(trait)
        start = sheet.scores.get(trait, skill.base if skill else None) if request.relative else 0
        if start is None:
            raise RefusedError("no_such_trait", who=tx.name(request.who), subject=trait)
        scores[trait] = start + score
    return write_sheet(tx, WriteSheet(request.who, Sheet(scores)))


def remove_trait(tx: Transaction, request: RemoveTrait) -> Done:
    """The trait may also be a weapon's name."""
    character = tx.editable(request.who)
    sheet = tx.sheet(character.name)
    traits = sheet.matching(request.trait)
    weapons = tuple(w for w in sheet.weapons if w.name.casefold() != request.trait.casefold())
    if len(traits) != 1 and weapons == sheet.weapons:
        raise RefusedError("no_such_trait", who=character.name, subject=request.trait)
    scores = {trait: score for trait, score in sheet.scores.items() if trait not in traits}
    kept = {trait: name for trait, name in sheet.specialisations.items() if trait not in traits}
    tx.write(character, replace(sheet, scores=scores, specialisations=kept, weapons=weapons))
    return Done(RemoveTrait(character.name, traits[0] if traits else request.trait))


def show_sheet(tx: Transaction, request: ShowSheet) -> SheetShown | ScoreShown:
    character = _readable(tx, tx.existing(request.who))
    name, sheet = character.name, tx.sheet_shown(character.name)
    health = health_of(tx, character)
    trait = request.trait
    if trait is None:
        return SheetShown(health, sheet)
    if trait in health.pools or trait in (*tx.game.terms.gauges, *tx.game.terms.situations):
        return SheetShown(health, Sheet())
    if trait == MORPH:
        return SheetShown(health, Sheet(morph=sheet.morph or Morph("")))
    if derived := tx.game.derived(sheet).get(trait):
        return ScoreShown(name, character.npc, trait, derived)
    if known := sheet.matching(trait):
        if len(known) > 1:
            return SheetShown(health, Sheet({each: sheet.scores[each] for each in known}))
        score, attack = sheet.scores[known[0]], tx.game.definition.attack
        if attack and known[0] == attack.against:
            seen = replace(sheet, effects=sheet.seen_effects)
            score += on_stat(seen, known[0], tx.game.situations(tx.table.settings))
        return ScoreShown(name, character.npc, known[0], score)
    try:
        prepared = tx.game.prepared(Check((trait,)), sheet, tx.table.settings, opposed=False)
    except RefusedError:
        return ScoreShown(name, character.npc, trait, None)
    return ScoreShown(name, character.npc, trait, prepared.score, prepared.defaulted)


def compare_scores(tx: Transaction, request: CompareScores) -> ScoresCompared:
    scores = {}
    for character in tx.cast():
        if not (character.npc or character.serves):
            sheet = tx.sheet(character.name)
            with suppress(RefusedError):  # A skill that cannot be tried untrained.
                traits = sheet.matching(request.trait) or (request.trait,)
                values = (trait_score(it, sheet, tx.game.definition).value for it in traits)
                if derived := tx.game.derived(sheet).get(request.trait):
                    scores[character.name] = derived
                elif known := [value for value in values if value is not None]:
                    scores[character.name] = max(known)
    ranked = sorted(scores.items(), key=lambda it: it[1], reverse=not request.lowest_first)
    return ScoresCompared(request.trait, dict(ranked))


def export_sheet(tx: Transaction, who: str | None) -> Exported:
    from assistant.sheets import files

    character = _readable(tx, tx.existing(who))
    if character.npc and not tx.sees_hidden:
        tx.require_authority("hidden_sheet")
        if not tx.is_host:
            raise RefusedError("ask_in_private")
    sheet, game = tx.sheet_shown(character.name), tx.table.setup.game
    if not (tx.is_game_master and tx.message.private):
        sheet = replace(sheet, effects=sheet.seen_effects)
    return Exported(character.name, files.export(character.name, sheet, game, character.npc))


def _readable(tx: Transaction, character: Character) -> Character:
    if not tx.may_read(character):
        raise RefusedError("hidden_sheet")
    return character


def _check(tx: Transaction, sheet: Sheet) -> None:
    for trait, score in sheet.scores.items():
        if len(trait) > 2 * limits.NAME_CHARACTERS:
            raise RefusedError("bad_name", number=limits.NAME_CHARACTERS)
        check_score(tx, trait, score)
    for name in (*sheet.counters, *sheet.specialisations.values()):
        check_name(name)
    if any(not 0 <= it.value <= limits.LARGEST_COUNT for it in sheet.counters.values()):
        raise RefusedError("count_too_large", number=limits.LARGEST_COUNT)
    if barred := [trait for trait in sheet.ticked if not tx.game.improves(trait)]:
        raise RefusedError("no_improvement", subject=barred[0])
    for note in sheet.notes:
        check_note(note)
    for morph in filter(None, (sheet.morph, sheet.former_morph)):
        check_morph(tx, morph)
    for weapon in sheet.weapons:
        check_name(weapon.name)
        check_dice(weapon.damage)
