"""Requests about the fight: its start, its turns, who leaves it, and its end."""

from collections.abc import Iterator

from assistant.requests import NotUnderstood, Request
from assistant.requests.fights import (
    EndFight,
    Entrant,
    LeaveFight,
    NextTurn,
    StartFight,
)
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.readers.rolls.drafts import unless_absurd

_TOTALS = Sense.DECLARED | Sense.NUMBER | Sense.SCORE


def read_fight(sentence: Sentence) -> Iterator[Candidate]:
    for cue in sentence.find(Sense.INITIATIVE)[:1]:
        yield Candidate(Intent.FIGHT, _initiative(cue, sentence), cue)
    for cue in sentence.find(Sense.NEXT_TURN)[:1]:
        yield Candidate(Intent.FIGHT, NextTurn(), cue)
    for cue in sentence.find(Sense.END_FIGHT)[:1]:
        yield Candidate(Intent.FIGHT, EndFight(), cue)
    named = sentence.find(Sense.CHARACTER)
    if len(named) == 1 and sentence.context.fighting:
        for cue in sentence.select(Sense.LEAVE_FIGHT | Sense.FROM_THE_FIGHT)[:1]:
            yield Candidate(Intent.FIGHT, LeaveFight(named[0].value(Sense.CHARACTER)), cue)


def _initiative(cue: Piece, sentence: Sentence) -> Request:
    """« J'ai fait 14 en initiative » gives one character's total."""
    names = () if Sense.EVERYONE in sentence else names_in(parties(sentence))
    totals = [piece.number for piece in sentence.around(cue) if piece.among(_TOTALS)]
    if not totals:
        return StartFight(tuple(map(Entrant, names)))
    if len(totals) > 1 or len(names) > 1 or Sense.EVERYONE in sentence:
        return NotUnderstood()
    return unless_absurd(StartFight((Entrant(names[0] if names else None, totals[0]),)), totals)
