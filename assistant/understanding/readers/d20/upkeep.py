"""Rests, healing potions, dice spent to heal, and skills that are ticked or improved."""

from collections.abc import Iterator

from assistant.requests import Question
from assistant.requests.base import Who
from assistant.requests.characters import Adjust, WriteSheet
from assistant.requests.upkeep import Improve, Recover, Rest
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.lexicon.senses import SPEAKER, Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.campaign.counters import read_counters
from assistant.understanding.readers.d20.wordings import rules_of, said
from assistant.understanding.readers.fights.wordings import together
from assistant.understanding.readers.rolls.traits import mentions, readings
from rules.dice import parse
from rules.sheet import Sheet


def read_recovery(sentence: Sentence) -> Iterator[Candidate]:
    game = rules_of(sentence)
    for length in game.rests:
        for found in said(sentence, f"{length}_rest")[:1]:
            if who := _named_or_all(sentence):
                yield found.candidate(Intent.HARM, Rest(who, length), "harm_verb")
    yield from _potion(sentence)
    yield from _dice_spent(sentence)


def _potion(sentence: Sentence) -> Iterator[Candidate]:
    potions = rules_of(sentence).recovery.potions
    for found in said(sentence, "drinks")[:1] if potions and Sense.DIE not in sentence else ():
        strength = next(iter(said(sentence, *potions)), None)
        dice = parse(potions[strength.name if strength else next(iter(potions))])
        who = names_in(parties(sentence))[-1:] or (None,)
        healing = Adjust(who, sentence.game.gauges[0], "restore", dice)
        has_some = any("potion" in it.casefold() for it in sentence.context.sheet_of(None).counters)
        counted = [it.request for it in read_counters(sentence)] if has_some else []
        drunk = [it for it in counted if not isinstance(it, Question)][:1]
        yield found.candidate(Intent.HARM, together([*drunk, healing]), "harm_verb")


def _dice_spent(sentence: Sentence) -> Iterator[Candidate]:
    """« Je dépense deux dés de vie, d8 »."""
    pool = rules_of(sentence).recovery.pool
    named = [it for it in sentence.affirmed(Sense.GAUGE) if it.value(Sense.GAUGE) == pool]
    if not (named and (verbs := said(sentence, "spends"))):
        return
    amount, dice = sentence.before(named[0]), sentence.find(Sense.DIE)[:1]
    counts = [*amount.numbers, *(count for die in dice for count in die.numbers[:-1]), 1]
    who = next(iter(names_in(parties(sentence))), None)
    request = Recover(who, counts[0], next((die.number for die in dice), None))
    used = [*verbs[0].covered, amount, *dice]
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


def _named_or_all(sentence: Sentence) -> tuple[Who, ...]:
    own = sentence.has(SPEAKER) and sentence.context.speaker
    return names_in(parties(sentence)) or ((None,) if own else tuple(sentence.context.party))
