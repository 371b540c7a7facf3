"""Rests, healing potions, dice spent to heal, and skills that are ticked or improved."""

from collections.abc import Iterator

import locales
from assistant.requests import Question, together
from assistant.requests.base import Who
from assistant.requests.characters import Adjust, SetScores, ShowSheet, WriteSheet
from assistant.requests.upkeep import Improve, Recover, Rest
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.lexicon.senses import DETERMINERS, SPEAKER, Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.campaign.counters import read_counters
from assistant.understanding.readers.common.spans import pieces_of
from assistant.understanding.readers.d20.wordings import said
from assistant.understanding.readers.rolls.traits import mentions, readings
from rules.dice import parse
from rules.levels import LEVEL
from rules.sheet import Sheet


def read_recovery(sentence: Sentence) -> Iterator[Candidate]:
    game = sentence.definition
    for length in game.rests:
        for found in said(sentence, f"{length}_rest")[:1]:
            if who := _named_or_all(sentence):
                yield found.candidate(Intent.HARM, Rest(who, length), "harm_verb", "rest")
    yield from _potion(sentence)
    yield from _dice_spent(sentence)


def _potion(sentence: Sentence) -> Iterator[Candidate]:
    potions = sentence.definition.recovery.potions
    bare = [
        it for it in said(sentence, "drinks_any") if Sense.PAUSE in sentence.after(it.covered[-1])
    ]
    drinks = said(sentence, "drinks") or bare
    for found in drinks[:1] if potions and Sense.DIE not in sentence else ():
        strength = next(iter(said(sentence, *potions)), None)
        dice = parse(potions[strength.name if strength else next(iter(potions))])
        who = names_in(parties(sentence))[-1:] or (None,)
        healing = Adjust(who, sentence.game.gauges[0], "restore", dice)
        potion = locales.data(sentence.lexicon.language, "templates/d20")["potion"]
        has_some = any(potion in it.casefold() for it in sentence.context.sheet_of(None).counters)
        counted = [it.request for it in read_counters(sentence)] if has_some else []
        drunk = [it for it in counted if not isinstance(it, Question)][:1]
        yield found.candidate(Intent.HARM, together([*drunk, healing]), "harm_verb")


def _dice_spent(sentence: Sentence) -> Iterator[Candidate]:
    """« Je dépense deux dés de vie, d8 »."""
    pool = sentence.definition.recovery.pool
    named = [it for it in sentence.affirmed(Sense.GAUGE) if it.value(Sense.GAUGE) == pool]
    verbs, dice = said(sentence, "spends"), sentence.find(Sense.DIE)[:1]
    if not named:
        return
    amount = sentence.before(named[0])
    if dice and Sense.MY in amount and not verbs:  # « Mon dé de vie est un d10 ».
        size = SetScores(None, {sentence.definition.recovery.die: dice[0].number})
        yield Candidate(Intent.SHEET, size, named[0], dice, ["score", "written"])
    if not (verbs or (dice and amount.numbers)) or Sense.SHEET in sentence:
        return
    counts = [*amount.numbers, *(count for die in dice for count in die.numbers[:-1]), 1]
    who = next(iter(names_in(parties(sentence))), None)
    if Sense.ALL in sentence.before(named[0], DETERMINERS):
        sheet = sentence.context.sheet_of(who)
        counts = [sheet.points_left(pool) if pool in sheet.scores else sheet.scores.get(LEVEL, 1)]
    request = Recover(who, max(1, counts[0]), next((die.number for die in dice), None))
    used = [*pieces_of(verbs), amount, *dice]
    yield Candidate(Intent.HARM, request, named[0], used, ["harm_verb", "dice spent"])


def read_improvement(sentence: Sentence) -> Iterator[Candidate]:
    """« Je coche Bibliothèque », « jet d'expérience en Écouter », « phase de développement »."""
    for found in said(sentence, "improves", "ticks")[-1:]:
        who = next(iter(names_in(parties(sentence))), None)
        named = [it for it in mentions(sentence) if not it.free]
        skills = tuple(dict.fromkeys(readings(it, who, sentence)[0][0] for it in named))
        if found.name == "improves":
            request = Improve((who,) if skills else _named_or_all(sentence), skills)
            yield found.candidate(Intent.SHEET, request, "score", "written")
        elif skills:
            ticks = WriteSheet(who, Sheet(ticked=skills))
            yield found.candidate(Intent.SHEET, ticks, "score", "written")
        else:
            yield found.candidate(Intent.SHOW, ShowSheet(who), "state")


def _named_or_all(sentence: Sentence) -> tuple[Who, ...]:
    own = sentence.has(SPEAKER) and sentence.context.speaker
    named = tuple(who for party in parties(sentence) for who in (*party.names, *party.out))
    return named or ((None,) if own else tuple(sentence.context.party))
