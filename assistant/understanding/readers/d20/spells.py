"""Harm with no attack roll, saved against or not, and the points that a spell costs."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant import limits
from assistant.requests import Question, Several
from assistant.requests.base import Who
from assistant.requests.characters import Adjust
from assistant.requests.rolls import Attack, Attempt, Roll, Threat
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.people import is_npc, names_in, parties, sets_the_scene
from assistant.understanding.lexicon.senses import DETERMINERS, Sense
from assistant.understanding.lexicon.sentence import EDGE, Piece, Sentence
from assistant.understanding.readers.common.amounts import amount_at
from assistant.understanding.readers.common.fight_phrases import damage_kind
from assistant.understanding.readers.common.spans import muted, pieces_of
from assistant.understanding.readers.d20.wordings import said
from assistant.understanding.readers.fights.effects import read_effects
from assistant.understanding.readers.fights.special_weapons import kinds_named, named_weapons
from assistant.understanding.readers.rolls.details import applied, details
from assistant.understanding.readers.rolls.game_dice import added_dice, is_the_games_own
from assistant.understanding.readers.rolls.orders import read_tests
from assistant.understanding.readers.rolls.spending import pools_named
from assistant.understanding.readers.rolls.traits import CLEAR, mentions
from rules.check import Check
from rules.dice import Dice

SPELL_DC, SPELL_ATTACK = "spell_dc", "spell_attack"


def read_spell(sentence: Sentence) -> Iterator[Candidate]:
    """With its cost, if one is said: « …, emplacement de niveau 3 », « …, 2 PM »."""
    game = sentence.definition
    others = {game.recovery.pool, *(use.pool for use in game.uses.values())}
    pool = next((it for it in pools_named(sentence) if it.value(Sense.GAUGE) not in others), None)
    if pool is None:
        yield from _harm(sentence)
        return
    amount = sentence.before(pool)
    paid = [amount, pool] if amount.among(Sense.NUMBER | Sense.INDEFINITE) else [pool]
    points = amount.number if amount in paid and amount.numbers else 1
    cost, rest = Adjust((None,), pool.value(Sense.GAUGE), "suffer", points), muted(paid, sentence)
    for cast in (*_harm(rest), *read_effects(rest)):
        if not isinstance(cast.request, Question):
            anchor, used = sentence.pieces[cast.anchor.index], [*cast.used, *paid]
            yield replace(cast, request=Several((cost, cast.request)), anchor=anchor, used=used)


def _harm(sentence: Sentence) -> Iterator[Candidate]:
    threat, used = _threat(sentence)
    if not (threat or sentence.has(Sense.TRAIT)):
        return
    aimed_at = () if _is_suffered_by_the_hearer(sentence) else _aimed_at(sentence)
    rest = muted(used, sentence)
    if threat and aimed_at and (attack := _attack(threat, aimed_at, rest)):
        cues = ["attack", "armed", "target aimed at", "spell attack"]
        counted = pieces_of([*said(sentence, "missiles"), *said(sentence, "level")])
        yield Candidate(Intent.ROLL, attack, used[0], [*used, *counted], cues)
    elif any(mention.strength >= CLEAR for mention in mentions(rest)):
        for test in read_tests(rest):
            if saves := _as_saves(test, threat, aimed_at, sentence):
                anchor, cues = sentence.pieces[test.anchor.index], [*test.cues, "saved against"]
                casters = [it.first for it in parties(sentence)[:1] if aimed_at]
                yield Candidate(Intent.ROLL, saves, anchor, [*test.used, *used, *casters], cues)
    elif threat and aimed_at and (save := _known_save(sentence)):
        check = applied(Check((save,)), details(rest, [], parties(rest)), rest)
        cues = ["attack", "armed", "target aimed at", "saved against"]
        yield Candidate(Intent.ROLL, _cast(check, threat, aimed_at, sentence), used[0], used, cues)
    elif threat and aimed_at and not sentence.has(Sense.ATTACK | Sense.WEAPON):
        heals, gauge = sentence.find(Sense.HEAL), threat.gauge
        kind = "" if heals else threat.kind
        amount, shots = threat.amount, said(rest, "missiles")[: Sense.EACH in sentence]
        if shots and len(aimed_at) == 1:  # « Trois projectiles sur l'orc, 1d4+1 chacun ».
            amount, used = sum([amount] * _count(rest), Dice()), [*used, *pieces_of(shots)]
        adjust = Adjust(aimed_at, gauge, "restore" if heals else "suffer", amount, kind=kind)
        cues = ["rolled_amount", "harm_verb", "dice on someone"]
        yield Candidate(Intent.HARM, adjust, used[0], [*used, *heals], cues)


def _is_suffered_by_the_hearer(sentence: Sentence) -> bool:
    """« Face au garde, vous perdez 1d6 SAN » aims nothing at the guard."""
    by_you = any(Sense.YOU in sentence.before(verb) for verb in sentence.find(Sense.SUFFER))
    named = parties(sentence)
    return by_you and all(
        sets_the_scene(it.first, sentence) and is_npc(it, sentence) for it in named
    )


def _attack(threat: Threat, on: tuple[Who, ...], sentence: Sentence) -> Attack | None:
    """« Attaque magique sur l'orc, 2d4+3 », « rayon de givre sur l'orc, +7, 2d8 »."""
    if sentence.has(Sense.ATTACK | Sense.HEAL) or not sentence.context.speaker or threat.name:
        return None
    traits = tuple(piece.value(Sense.TRAIT) for piece in sentence.find(Sense.TRAIT))
    skills = sentence.game.attack_skills
    bonuses = [] if traits else sentence.find(Sense.PLUS)[:1]
    if not (traits or bonuses) and _needs_to_hit(sentence):
        traits = (SPELL_ATTACK,)
    if not (skills and (traits or bonuses) and set(traits) <= set(skills)):
        return None
    check = Check(traits[:1] or skills[:1], score=next((it.number for it in bonuses), None))
    rest = muted([*bonuses, *pieces_of(said(sentence, "missiles", "level"))], sentence)
    check = applied(check, details(rest, mentions(rest), parties(rest)), rest)
    link = pieces_of(said(sentence, "cast_on"))[0]
    words = [it for it in sentence.leftward(link) if it.among(Sense.WORD | Sense.TRAIT)]
    if not words:
        return None
    times = _count(sentence) if len(on) == 1 else 1
    attempts = (Attempt(None, check), *(Attempt(who, Check()) for who in on))
    return Attack(attempts, sentence.words(words[-1], words[0]), damage=threat.amount, times=times)


def _needs_to_hit(sentence: Sentence) -> bool:
    """A spell that is known to take an attack roll, unless only its damage is asked for."""
    is_named = SPELL_ATTACK in kinds_named(sentence.text, sentence)
    return is_named and not said(sentence, "damage_roll")


def _count(sentence: Sentence) -> int:
    counts = (found.numbers[0] for found in said(sentence, "missiles"))
    return next((it for it in counts if 1 < it <= limits.ATTACKS_PER_REQUEST), 1)


def _as_saves(
    test: Candidate, threat: Threat | None, aimed_at: tuple[Who, ...], sentence: Sentence
) -> Roll | None:
    """Those aimed at roll a save or an aptitude. A skill is a save if failing is said to hurt."""
    roll, game = test.request, sentence.game
    if not isinstance(roll, Roll) or Sense.HEAL in sentence:
        return None
    check = roll.attempts[0].check
    is_a_save = not set(check.traits).isdisjoint(game.saves.values())
    if not set(check.traits).isdisjoint(game.attack_skills):
        return None
    if aimed_at and (is_a_save or (threat and set(check.traits) <= set(game.aptitudes))):
        return _cast(check, threat, aimed_at, sentence)
    hurts = is_a_save or said(sentence, "or_else", "halved")
    return replace(roll, threat=threat) if threat and hurts else None


def _cast(check: Check, threat: Threat | None, on: tuple[Who, ...], sentence: Sentence) -> Roll:
    """Against the caster's own difficulty, unless one is said."""
    named = any(it.situation in sentence.game.difficulties for it in check.modifiers)
    if check.target is None and not named:
        check = replace(check, target=sentence.context.sheet_of(None).scores.get(SPELL_DC))
    return Roll(tuple(Attempt(who, check) for who in on), threat=threat)


def _threat(sentence: Sentence) -> tuple[Threat | None, list[Piece]]:
    """The dice that are said and do not add to a test, or else those of a spell on the sheet."""
    dice = (it for it in sentence.find(Sense.DIE) if not is_the_games_own(it, sentence))
    die = next((it for it in dice if not added_dice(it, sentence)), None)
    spell = next(iter(named_weapons(None, sentence)), None)
    if die:
        amount, used = amount_at(die, sentence)
        count = sentence.before(die, Sense.OF | Sense.WORD)  # « 3 fléchettes de 1d4+1 ».
        is_one_blow = Sense.QUANTITY in count and not _needs_to_hit(sentence)
        if is_one_blow and 1 < count.number <= limits.ATTACKS_PER_REQUEST:
            amount, used = sum([amount] * count.number, Dice()), [*used, count]
    elif spell and _known_save(sentence):
        amount, used = spell.damage, []
    elif fixed := _fixed_amount(sentence):
        amount, used = Dice((), fixed.number if fixed.numbers else 1), [fixed]
    else:
        return None, []
    unit = sentence.after(used[-1], Sense.OF) if used else EDGE
    gauge = unit.value(Sense.GAUGE) if Sense.GAUGE in unit else sentence.game.gauges[0]
    if gauge not in sentence.game.gauges:
        return None, []
    by_rule = _known_save(sentence) and "all_or_nothing" not in kinds_named(sentence.text, sentence)
    halved = bool(sentence.affirmed(Sense.HALF) or said(sentence, "halved") or by_rule)
    kind = damage_kind(sentence) or (spell.kind if spell else "")
    used += sentence.select(Sense.WEAPON | Sense.HALF)
    if Sense.GAUGE in unit:
        used.append(unit)
    used += pieces_of(said(sentence, "halved", "or_else"))
    return Threat(amount, gauge, halved, kind, spell.name if spell else ""), used


def _fixed_amount(sentence: Sentence) -> Piece | None:
    """« …, sinon 5 dégâts », « …, sinon un niveau d'épuisement »."""
    for found in said(sentence, "or_else") if Sense.GAUGE in sentence else ():
        amount = sentence.after(found.covered[-1])
        is_a_figure = amount.among(Sense.NUMBER | Sense.INDEFINITE)
        if is_a_figure and Sense.GAUGE in sentence.after(amount, Sense.OF):
            return amount
    return None


def _known_save(sentence: Sentence) -> str | None:
    saves = sentence.game.saves.values()
    return next((it for it in kinds_named(sentence.text, sentence) if it in saves), None)


def _aimed_at(sentence: Sentence) -> tuple[Who, ...]:
    if not (named := parties(sentence)):
        return ()
    links = pieces_of(said(sentence, "cast_on"))
    return names_in(it for it in named if sentence.before(it.first, DETERMINERS) in links)
