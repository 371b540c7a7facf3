"""Statements about a character's state: harm, healing, points, and conditions that last."""

from collections.abc import Iterator

from assistant.requests import NotUnderstood, Question, Request, Several
from assistant.requests.fights import (
    LiftEffects,
    SetEffect,
)
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.lexicon.senses import (
    Sense,
)
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.statements.gauges import adjustments, without_a_gauge
from assistant.understanding.readers.statements.subjects import affected
from rules.sheet import LastingEffect


def read_states(sentence: Sentence) -> Iterator[Candidate]:
    harms, conditions = [*adjustments(sentence)], [*dict.fromkeys(_conditions(sentence))]
    if Sense.DIE in sentence:
        harms = []  # The amount is yet to be rolled.
    elif not harms and Sense.GAUGE not in sentence:
        harms = [*without_a_gauge(sentence)]
    if not (changes := [*harms, *conditions]):
        return
    doubts = [change for change in changes if isinstance(change, Question | NotUnderstood)]
    request = doubts[0] if doubts else Several(tuple(changes)) if changes[1:] else changes[0]
    anchors = sentence.select(Sense.GAUGE | Sense.SITUATION | Sense.ENDING)
    anchor = (anchors or sentence.select(Sense.SUFFER | Sense.HEAL))[0]
    yield Candidate(Intent.HARM if harms else Intent.EFFECT, request, anchor)


def _conditions(sentence: Sentence) -> Iterator[Request]:
    lasting = (*sentence.game.lasting, *sentence.context.roster.house_situations)
    for piece in sentence.select(Sense.ENDING | Sense.SITUATION):
        if Sense.ENDING in piece and not piece.denied:
            yield _condition(affected(piece, sentence), piece.value(Sense.ENDING), on=False)
        elif Sense.SITUATION in piece and (situation := piece.value(Sense.SITUATION)) in lasting:
            yield _condition(affected(piece, sentence), situation, on=not piece.denied)


def _condition(who: tuple[str | None, ...], situation: str, *, on: bool) -> Request:
    effect = LastingEffect(situation)
    return SetEffect(who, effect) if on else LiftEffects(who, (effect,))
