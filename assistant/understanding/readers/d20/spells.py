"""Harm with no attack roll, saved against or not, and the slot that a spell spends."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.requests import Question, Several
from assistant.requests.base import Who
from assistant.requests.characters import Adjust
from assistant.requests.rolls import Attempt, Roll, Threat
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.lexicon.senses import DETERMINERS, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.readers.d20.wordings import said
from assistant.understanding.readers.fights import wordings
from assistant.understanding.readers.fights.effects import read_effects
from assistant.understanding.readers.fights.special_weapons import kinds_named, named_weapons
from assistant.understanding.readers.fights.wordings import amount_at, damage_kind, muted, pieces_of
from assistant.understanding.readers.rolls.details import applied, details
from assistant.understanding.readers.rolls.game_dice import added_dice, is_the_games_own
from assistant.understanding.readers.rolls.traits import CLEAR, mentions, strongest
from rules.check import Check

SPELL_DC = "spell_dc"


def read_spell(sentence: Sentence) -> Iterator[Candidate]:
    """« …, avec un emplacement de niveau 1 » spends it first."""
    paid = next(iter(said(sentence, "with_slot")), None)
    pool = paid and paid.pieces("gauge")[0].value(Sense.GAUGE)
    if not (paid and pool in sentence.game.pools):
        yield from _harm(sentence)
        return
    rest = muted(paid.covered, sentence)
    for cast in (*_harm(rest), *read_effects(rest)):
        if not isinstance(cast.request, Question):
            request = Several((Adjust((None,), pool, "suffer", 1), cast.request))
            anchor, used = sentence.pieces[cast.anchor.index], [*cast.used, *paid.covered]
            yield replace(cast, request=request, anchor=anchor, used=used)


def _harm(sentence: Sentence) -> Iterator[Candidate]:
    """« Flamme sacrée sur le gobelin, JS Dex DD 13, 1d8 », « soins sur Nyx, 1d8+3 »."""
    threat, used = _threat(sentence)
    if threat is None:
        return
    aimed_at, (trait, named) = _aimed_at(sentence), _save(sentence)
    if trait:
        targets = aimed_at or names_in(parties(sentence))
        if targets or named:
            check = _check(trait, used, sentence)
            saves = Roll(tuple(Attempt(who, check) for who in targets or (None,)), threat=threat)
            cues = ["saved against", "target aimed at" if aimed_at else "named", "detailed"]
            yield Candidate(Intent.ROLL, saves, (named or used)[0], [*used, *named], cues)
    elif aimed_at and not sentence.has(Sense.ATTACK | Sense.WEAPON | Sense.TRAIT):
        heals, gauge = sentence.find(Sense.HEAL), sentence.game.gauges[0]
        kind = "" if heals else threat.kind
        adjust = Adjust(aimed_at, gauge, "restore" if heals else "suffer", threat.amount, kind=kind)
        cues = ["rolled_amount", "harm_verb", "dice on someone"]
        yield Candidate(Intent.HARM, adjust, used[0], [*used, *heals], cues)


def _threat(sentence: Sentence) -> tuple[Threat | None, list[Piece]]:
    """The dice that are said and do not add to a test, or else those of a spell on the sheet."""
    dice = (it for it in sentence.find(Sense.DIE) if not is_the_games_own(it, sentence))
    die = next((it for it in dice if not added_dice(it, sentence)), None)
    spell = next(iter(named_weapons(None, sentence)), None)
    if die:
        amount, used = amount_at(die, sentence)
    elif spell and _known_save(sentence):
        amount, used = spell.damage, []
    else:
        return None, []
    gauges = [it.value(Sense.GAUGE) for it in sentence.find(Sense.GAUGE)]
    if any(gauge != sentence.game.gauges[0] for gauge in gauges):
        return None, []
    by_rule = _known_save(sentence) and "all_or_nothing" not in kinds_named(sentence.text, sentence)
    halved = bool(sentence.affirmed(Sense.HALF) or said(sentence, "halved") or by_rule)
    kind = damage_kind(sentence) or (spell.kind if spell else "")
    used = [*used, *sentence.select(Sense.WEAPON | Sense.GAUGE | Sense.HALF)]
    used += pieces_of(said(sentence, "halved"))
    return Threat(amount, None, halved, kind, spell.name if spell else ""), used


def _known_save(sentence: Sentence) -> str | None:
    saves = sentence.game.saves.values()
    return next((it for it in kinds_named(sentence.text, sentence) if it in saves), None)


def _save(sentence: Sentence) -> tuple[str | None, list[Piece]]:
    """A skill is a save only if failing it is said to hurt, and an attack never is."""
    clear = strongest([it for it in mentions(sentence) if it.strength >= CLEAR])
    if len(clear) != 1:
        return _known_save(sentence), []
    trait = clear[0].terms[0][0]
    is_a_save = trait in sentence.game.saves.values() or said(sentence, "or_else", "halved")
    if trait in sentence.game.attack_skills or not (is_a_save or _aimed_at(sentence)):
        return None, []
    if Sense.HEAL in sentence or (Sense.ATTACK in sentence and not is_a_save):
        return None, []
    return trait, [clear[0].first, *pieces_of(said(sentence, "or_else"))]


def _check(trait: str, taken: list[Piece], sentence: Sentence) -> Check:
    rest = muted(taken, sentence)
    check = applied(Check((trait,)), details(rest, mentions(rest), parties(rest)), rest)
    own = sentence.context.sheet_of(None).scores.get(SPELL_DC) if _aimed_at(sentence) else None
    is_said = check.target is not None or any(
        it.situation in sentence.game.difficulties for it in check.modifiers
    )
    return check if is_said else replace(check, target=own)


def _aimed_at(sentence: Sentence) -> tuple[Who, ...]:
    if not (named := parties(sentence)):
        return ()
    links = pieces_of(wordings.said(sentence, "aimed_at"))
    return names_in(it for it in named if sentence.before(it.first, DETERMINERS) in links)
