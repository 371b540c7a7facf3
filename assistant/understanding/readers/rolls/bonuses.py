"""What a sheet of bonuses changes in the reading of a test: « Agilité +3 », « contre CA 15 »."""

from msgspec.structs import replace

import locales
from assistant.requests.base import Who
from assistant.understanding.lexicon.senses import SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.readers.rolls.details import Detail
from rules.check import Check, Modifier
from rules.rulings import RefusedError
from rules.scores import Score, score_of, trait_score

_GOALS = Sense.TARGET | Sense.DECLARED
_LEAST_TRAINING = 2


def with_own_bonus(
    said: list[Detail], check: Check, named: Piece, who: Who, sentence: Sentence
) -> list[Detail]:
    """A signed number right after a trait is its score if the sheet has that one, or none.

    Where an aptitude stands in for the skill, so is any number that could hold that aptitude.
    """
    number = sentence.after(named, Sense.PAUSE)
    if not (sentence.game.signed_scores and number.among(SIGNED)):
        return said
    if all(detail.piece is not number for detail in said):
        return said  # It is said of the other side.
    own = _bonus_on_the_sheet(check, named, who, sentence)
    is_bare = sentence.words(number)[0] == "+" and Sense.PAUSE in sentence.after(number, _GOALS)
    holds_it = own.defaulted and is_bare and number.signed >= (own.value or 0) + _LEAST_TRAINING
    is_apart = number is not sentence.after(named, Sense.BRACKET | Sense.BRACKET_END)
    if own.value != number.signed and (own.value is not None or is_apart) and not holds_it:
        return said
    others = [detail for detail in said if detail.piece is not number]
    return [*others, Detail(number, Sense.SCORE, number.signed)]


def _bonus_on_the_sheet(check: Check, named: Piece, who: Who, sentence: Sentence) -> Score:
    sheet = sentence.context.sheet_of(who)
    if not check.traits:
        names = named.senses.get(Sense.WEAPON, ())
        return Score(next((it.bonus for it in sheet.weapons if it.name in names), None))
    try:
        return score_of(check, sheet, sentence.definition)
    except RefusedError:
        return Score(None)


def with_aptitude(check: Check, aptitude: str, who: Who, sentence: Sentence) -> Check:
    """Another aptitude than a skill's own adds the difference between the two."""
    sheet, game = sentence.context.sheet_of(who), sentence.definition
    if not (aptitude and (skill := game.skills.get(check.traits[0])) and skill.aptitude):
        return check
    own, other = (trait_score(it, sheet, game).value for it in (skill.aptitude, aptitude))
    if own is None or other is None:
        return replace(check, traits=(aptitude,))
    roster = sentence.context.roster
    names = (
        locales.name_of(roster.language, roster.game, "traits", it)
        for it in (aptitude, skill.aptitude)
    )
    difference = Modifier(" − ".join(names), value=other - own)
    return replace(check, modifiers=(*check.modifiers, difference))


def attack_on_nobody(sentence: Sentence) -> Piece | None:
    """« J'attaque à la rapière contre CA 15 »: in such a game, an attack needs no target."""
    attack = sentence.definition.attack
    if not (attack and attack.against and sentence.game.melee):
        return None
    fighting = sentence.game.attack_skills
    skills = [piece for piece in sentence.find(Sense.TRAIT) if piece.value(Sense.TRAIT) in fighting]
    cues = sentence.find(Sense.WEAPON) or sentence.select(Sense.ATTACK | Sense.DEFENCE_TARGET)
    return next(iter(cues or skills), None)


def with_weapon(check: Check, who: Who, sentence: Sentence) -> Check:
    """The weapon that was named, or the only one, gives an attack its bonus."""
    fighting = sentence.game.attack_skills
    if not (cue := attack_on_nobody(sentence)) or not set(check.traits) <= set(fighting):
        return check
    named = {name for piece in sentence.find(Sense.WEAPON) for name in piece.senses[Sense.WEAPON]}
    sheet = sentence.context.sheet_of(who)
    weapons = [weapon for weapon in sheet.weapons if weapon.name in named or not named]
    has_own_score = not named and not sheet.scores.keys().isdisjoint(check.traits)
    # « Attaque +7 » gives the whole bonus, and « attaque magique » is not the weapon's.
    given = not named and sentence.after(cue).among(SIGNED)
    is_other = not named and check.traits not in ((), fighting[:1])
    if len(weapons) != 1 or has_own_score or given or is_other:
        return replace(check, traits=check.traits or fighting[:1], attack=True)
    (weapon,) = weapons
    if weapon.bonus is None:
        return replace(check, traits=check.traits or (weapon.skill,), attack=True)
    return replace(check, traits=(weapon.name,), score=weapon.bonus, attack=True)
