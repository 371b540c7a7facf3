"""What an attack is made with: a weapon of the sheet or one described, and any damage added."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from assistant.requests.base import Who
from assistant.requests.rolls import Attack, Correct
from assistant.requests.table import ShowHistory
from assistant.sheets.vocabulary import vocabulary_of
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.lexicon.senses import DETERMINERS, PADDING, SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.readers.common.amounts import amount_at
from assistant.understanding.readers.common.fight_phrases import penetration_of, said
from assistant.understanding.readers.common.names import first_named
from assistant.understanding.readers.common.spans import pieces_of
from assistant.understanding.readers.fights.special_weapons import is_added, named_weapons
from assistant.understanding.readers.rolls.game_dice import added_dice, is_the_games_own, source_of
from rules.attacks import Reach
from rules.dice import Dice

_BEFORE_DAMAGE = PADDING | Sense.OF | Sense.TOWARD | Sense.IN
_ANOTHER_BLOW = Sense.SUFFER | Sense.HEAL | Sense.NUMBER | Sense.ATTACK | Sense.ADDITION
_NOUNS = Sense.WORD | Sense.WEAPON | Sense.TRAIT


class Armament(Struct):
    """All that a sentence says of the weapon."""

    name: str | None
    skill: str | None  # That of a weapon which is not on the sheet.
    damage: Dice | None
    extra: Dice | None
    figures: list[Piece]  # They bear on the damage, and so not on the test.
    names: list[Piece]


def armament_of(attacker: Who, sentence: Sentence) -> Armament:
    extra, figures = _added_damage(sentence)
    added = [it for it in named_weapons(attacker, sentence) if is_added(it, sentence)]
    if added and extra != added[0].damage:  # Or else it was said twice.
        extra = sum((it.damage for it in added), extra or Dice())
    die = next((it for it in _loose_dice(sentence) if it not in figures), None)
    damage, dice = amount_at(die, sentence) if die else _declared_damage(sentence)
    figures += [*dice, *pieces_of(said(sentence, "penetration"))]
    owned = [it.name for it in named_weapons(attacker, sentence) if it not in added]
    names = sentence.find(Sense.WEAPON) if added else []
    if owned:
        return Armament(_last_named(owned, sentence), None, damage, extra, figures, names)
    noun, skill = _wielded(die, sentence)
    if noun and (damage or Sense.WEAPON not in noun[0]):
        name = sentence.words(noun[0], noun[-1]).capitalize() if damage else None
        return Armament(name, skill, damage, extra, figures, [*names, *noun])
    others = [it.value(Sense.WEAPON) for it in sentence.find(Sense.WEAPON) if not added]
    others += [sentence.words(it).capitalize() for it in thrown_at_someone(sentence)]
    return Armament(next(iter(others), None), None, damage, extra, figures, names)


def armed_with(armament: Armament, attack: Attack, sentence: Sentence) -> Attack:
    penetration = penetration_of(sentence)
    if armament.skill and not attack.attempts[0].check.traits:
        first, *targets = attack.attempts
        first = replace(first, check=replace(first.check, traits=(armament.skill,)))
        attack = replace(attack, attempts=(first, *targets))
    return replace(
        attack,
        weapon=armament.name or attack.weapon,
        damage=armament.damage or attack.damage,
        extra=armament.extra or attack.extra,
        penetration=attack.penetration if penetration is None else penetration,
    )


def read_damage_of_a_hit(sentence: Sentence) -> Iterator[Candidate]:
    """« Dégâts 2d10+2 », « et les dégâts ? »: the same hit with that weapon, or as it stands."""
    gauges = [it for it in sentence.find(Sense.GAUGE) if _is_damage(it, sentence)]
    cues = gauges or pieces_of(said(sentence, "penetration"))
    past = sentence.context.last_roll(None) if cues else None
    if not (past and isinstance(attack := past.request, Attack)) or sentence.has(_ANOTHER_BLOW):
        return
    if not {it.who for it in attack.attempts}.issuperset(names_in(parties(sentence))):
        return
    armament = armament_of(attack.attempts[0].who, sentence)
    used = [*armament.figures, *armament.names]
    waits = any(offer.batch >= past.entry for offer in sentence.context.offers)
    is_restated = waits and (armament.damage or not gauges)
    if is_restated or not (attack.weapon or attack.damage):
        request = Correct(past.entry, armed_with(armament, attack, sentence))
        yield Candidate(Intent.DICE, request, cues[0], used, ["damage of a hit"])
    elif not sentence.has(Sense.DIE | Sense.CHARACTER):
        shown = ShowHistory(attack.attempts[0].who, last_roll=True)
        yield Candidate(Intent.SHOW, shown, cues[0], used, ["damage of a hit"])


def _is_damage(gauge: Piece, sentence: Sentence) -> bool:
    return (gauge.value(Sense.GAUGE),) == sentence.game.gauges[:1] and Sense.HEALTH not in gauge


def thrown_at_someone(sentence: Sentence) -> list[Piece]:
    """« Il lance une grenade sur Nyx », when no sheet has one."""
    if Sense.ORDER not in sentence or Sense.CHARACTER not in sentence:
        return []
    _, weapons = first_named("weapons", sentence)
    return [it for it in weapons if Sense.ORDER in sentence.before(it, DETERMINERS)]


def described(sentence: Sentence) -> list[Piece]:
    """« Katana 2d10+3 sur le garde »: a weapon with its damage needs no verb."""
    die = next(_loose_dice(sentence), None) if Sense.CHARACTER in sentence else None
    if not (die and sentence.context.fighting):
        return []
    skills = [
        it
        for it in sentence.find(Sense.TRAIT)
        if it.value(Sense.TRAIT) in sentence.game.attack_skills
    ]
    return (_wielded(die, sentence)[0] or skills)[:1]


def reach_said(sentence: Sentence) -> Reach | None:
    shoots = Sense.SHOOT in sentence or bool(said(sentence, "a_shot"))
    if sentence.has(Sense.STRIKE) == shoots:
        return None
    return "melee" if Sense.STRIKE in sentence else "ranged"


def may_reach(skill: str, sentence: Sentence) -> bool:
    """Whether the verb allows a weapon of this skill."""
    return reach_said(sentence) != ("melee" if skill in sentence.game.ranged else "ranged")


def _last_named(owned: list[str], sentence: Sentence) -> str:
    """« Pas le couteau, le fusil »."""
    pieces = reversed(sentence.find(Sense.WEAPON))
    return next(name for piece in pieces for name in piece.senses[Sense.WEAPON] if name in owned)


def _wielded(die: Piece | None, sentence: Sentence) -> tuple[list[Piece], str | None]:
    """A weapon that the game knows by its name, and its skill: « ma lame mono », « au katana »."""
    roster = sentence.context.roster
    words = vocabulary_of(roster.language, roster.game)
    nouns = [it for it in sentence.select(_NOUNS) if die is None or it.index < die.index]
    holding = Sense.ADDRESSEE | (Sense.MY if Sense.I in sentence else Sense.THEIR)
    for noun in reversed(nouns):
        is_held = die or sentence.before(noun).among(holding)
        skill = words.weapon_skill(sentence.words(noun)) if is_held else None
        if skill and (die or may_reach(skill, sentence)):
            rest = takewhile(lambda it: Sense.WORD in it, sentence.rightward(noun))
            return [noun, *list(rest)[:1]], skill
    return [], None


def _loose_dice(sentence: Sentence) -> Iterator[Piece]:
    """Those that are not the test's own, nor added to it."""
    for die in sentence.affirmed(Sense.DIE) if sentence.game.gauges else ():
        signed = sentence.before(die, DETERMINERS).among(Sense.SUM | Sense.LESS)
        is_whole = len(die.numbers) > 1 or sentence.after(die).among(SIGNED)
        if (
            is_whole
            and not (signed or is_the_games_own(die, sentence))
            and not _is_for_the_test(die, sentence)
        ):
            yield die


def _is_for_the_test(die: Piece, sentence: Sentence) -> bool:
    return added_dice(die, sentence) is not None and not _adds_damage(die, sentence)


def _declared_damage(sentence: Sentence) -> tuple[Dice | None, list[Piece]]:
    """« J'ai fait 16 pour toucher et 9 de dégâts », in a game that adds nothing to the figure."""
    for declared in sentence.find(Sense.DECLARED)[: sentence.game.signed_scores]:
        amount = sentence.after(declared, Sense.AND | Sense.PAUSE)
        gauge = sentence.after(amount, Sense.OF)
        if Sense.NUMBER in amount and Sense.GAUGE in gauge and _is_damage(gauge, sentence):
            return Dice((), amount.number), [amount, gauge]
    return None, []


def _added_damage(sentence: Sentence) -> tuple[Dice | None, list[Piece]]:
    """« Avec +1d10 de dégâts », « +5 aux dégâts », « attaque sournoise 2d6 »."""
    penetration = pieces_of(said(sentence, "penetration"))
    for piece in sentence.select(Sense.DIE | SIGNED):
        amount, pieces = amount_at(piece, sentence)
        gauge, sign = sentence.after(pieces[-1], _BEFORE_DAMAGE), sentence.before(piece)
        if piece in penetration or Sense.DIE in sign:
            continue
        if Sense.DIE in piece and _adds_damage(piece, sentence):
            return amount, pieces
        if Sense.GAUGE in gauge and (Sense.DIE not in piece or sign.among(Sense.SUM | Sense.LESS)):
            is_taken_off = Sense.DIE in piece and Sense.LESS in sign
            return -amount if is_taken_off else amount, [*pieces, gauge]
    return None, []


def _adds_damage(die: Piece, sentence: Sentence) -> bool:
    """Beside the name of something that only adds to a weapon, or with no other reason."""
    kind, name = first_named("weapons", sentence)
    beside = sentence.before(die, Sense.PAUSE | Sense.SUM), sentence.after(die, _BEFORE_DAMAGE)
    is_alone = len(sentence.find(Sense.DIE)) == 1 and not source_of(die, sentence)
    is_plural = die.numbers[:-1] > (1,)  # What adds to a test is nearly always one die.
    return kind == "added" and (any(piece in name for piece in beside) or (is_alone and is_plural))
