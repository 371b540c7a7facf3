"""« Il », « elle »: for a GM who plays nobody, the character that was just dealt with."""

from assistant.requests import Request
from assistant.requests.campaign import Count, ShowCounters
from assistant.requests.characters import Adjust, SetScores, ShowSheet, WriteSheet
from assistant.requests.fights import LiftEffects, SetEffect
from assistant.requests.rolls import Move, Roll
from assistant.understanding.clauses.subjects import is_a_proper_name
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.continuations.answers import given_to


def with_antecedent(request: Request, sentence: Sentence) -> Request:
    """The request, said of that character, where it would otherwise ask for whom."""
    context = sentence.context
    if context.speaker or not (context.last_named and context.game_master):
        return request
    if sentence.has(Sense.CHARACTER | Sense.EVERYONE) or not _names_nobody(request):
        return request
    if any(is_a_proper_name(piece, sentence) for piece in sentence.find(Sense.WORD)):
        return request
    # A pronoun may be part of a longer piece: « s'il ».
    senses = {sense for token in sentence.tokens for sense in sentence.lexicon.senses_of(token)}
    # Named tests come in a series: « et maintenant l'aliénation ».
    goes_on = isinstance(request, Move) and Sense.AND in sentence.pieces[0]
    refers_back = context.addressed and senses & (Sense.THEY | Sense.THEIR)
    if not (refers_back or goes_on) or Sense.I in sentence:
        return request
    return given_to(request, (context.last_named,), last=False)


def _names_nobody(request: Request) -> bool:
    match request:
        case Roll(attempts=(attempt,)) | Move(attempts=(attempt,)):
            return attempt.who is None
        case Adjust() | SetEffect() | LiftEffects() | Count() | ShowCounters():
            return request.who == (None,)
        case SetScores() | WriteSheet() | ShowSheet():
            return request.who is None
    return False
