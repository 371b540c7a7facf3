"""Requests about the fight: its start, its turns, who leaves it, and its end."""

from assistant.requests import NotUnderstood, Request
from assistant.requests.characters import (
    EndFight,
    LeaveFight,
    NextTurn,
    ShowCast,
    StartFight,
)
from assistant.understanding.lexicon.senses import (
    DETAILS,
    Sense,
)
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.mood import is_question
from assistant.understanding.readers.rolls.drafts import unless_absurd
from assistant.understanding.readers.rolls.people import names_in, parties
from assistant.understanding.strangers import stranger_before, unknown_character

_ABOUT_RULES = Sense.RULE_TALK | Sense.EXPLAIN | Sense.IF
_NOT_A_LOOK = Sense.IF | Sense.END_FIGHT
_TOTALS = Sense.DECLARED | Sense.NUMBER | Sense.SCORE


def read_fight(sentence: Sentence) -> Request | None:
    rolls = sentence.has(Sense.ROLL | Sense.SAME | Sense.RETRY)
    if sentence.says(Sense.CAST, but_for=1) and not (rolls or sentence.has(_NOT_A_LOOK)):
        return ShowCast()
    if sentence.has(_ABOUT_RULES | Sense.INTERROGATIVE) and Sense.SHOW not in sentence:
        return None
    if leaving := _leaving(sentence):
        return leaving
    if Sense.END_FIGHT in sentence:
        return EndFight()
    if Sense.INITIATIVE in sentence and not sentence.has(Sense.GAUGE | Sense.UNDO):
        if Sense.SHOW in sentence:
            return ShowCast() if sentence.context.fighting else None
        cue = sentence.find(Sense.INITIATIVE)[0]
        if cue.guessed and not sentence.is_plain():
            return None  # « Une partie d'initiation ».
        if sentence.context.fighting and (stranger := stranger_before(cue, sentence)):
            return unknown_character(stranger, sentence)
        if Sense.ORDER in sentence or not is_question(sentence):
            return _initiative(cue, sentence)
    passes = sentence.says(Sense.NEXT_TURN, but_for=1) and not (rolls or sentence.has(DETAILS))
    return NextTurn() if passes else None


def _initiative(cue: Piece, sentence: Sentence) -> Request:
    """« J'ai fait 14 en initiative » gives one character's total."""
    names = () if Sense.EVERYONE in sentence else names_in(parties(sentence))
    totals = [piece.number for piece in sentence.around(cue) if piece.among(_TOTALS)]
    if not totals:
        return StartFight(names)
    if len(totals) > 1 or len(names) > 1 or Sense.EVERYONE in sentence:
        return NotUnderstood()
    return unless_absurd(StartFight(names or (None,), totals[0]), totals)


def _leaving(sentence: Sentence) -> Request | None:
    """« Le garde s'enfuit », « retire le garde du combat »."""
    named = sentence.find(Sense.CHARACTER)
    if not sentence.context.fighting or len(named) != 1 or is_question(sentence):
        return None
    removed = Sense.REMOVE in sentence and Sense.FROM_THE_FIGHT in sentence
    verb = sentence.after(named[0])
    ends = Sense.PAUSE in sentence.after(verb, Sense.FILLER)  # Not « se rend au bar ».
    left = Sense.LEAVE_FIGHT in verb and ends and not sentence.has(DETAILS)
    return LeaveFight(named[0].value(Sense.CHARACTER)) if removed or left else None
