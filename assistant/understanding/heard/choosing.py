"""Choose between the transcripts of a sound, or ask. A wrong roll is worse than a question."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from assistant.requests import Chatter, NeverMind, NotUnderstood, Question, Request
from assistant.requests.rolls import RollDice
from assistant.requests.rulebook import AskRule, Uncovered
from assistant.transcripts import Heard, Transcript
from assistant.understanding import read, understand
from assistant.understanding.context import Context
from assistant.understanding.heard.plausibility import destroys, is_suspect
from assistant.understanding.heard.questions import confirmation, question_between
from assistant.understanding.lexicon.senses import DETAILS, NAMING, Sense
from assistant.understanding.lexicon.sentence import Sentence

# All are log-probabilities.
SENSE_BONUS = 2.0  # What is said to us is more likely to be a request than not.
ANSWER_BONUS = 2.5  # And to answer our question, if we have just asked one.
ODDITY_PENALTY = 2.0
TOO_CLOSE = 1.5  # Two requests this near each other get a question.
UNCLEAR = -0.8  # For each token. Under it, the model was guessing.

_MOST_RIVALS = 12
_TELLING = (
    (DETAILS | NAMING | Sense.TRAIT | Sense.DIE | Sense.GAUGE)
    | (Sense.HELPS | Sense.HELPED_BY | Sense.VERSUS | Sense.EXCEPT | Sense.RETRY)
    | (Sense.NOT | Sense.REPAIR | Sense.SECRET | Sense.ODDS)
)


class _Rival(Struct, frozen=True):
    transcript: Transcript
    request: Request
    weight: float
    suspect: bool
    pieces: Counter[object]  # The skills, names, numbers and situations in it.


def choose(transcripts: list[Transcript], context: Context) -> Heard:
    """`transcripts` come likeliest first."""
    if not transcripts:
        return Heard("", NotUnderstood() if context.addressed else Chatter())
    context = replace(context, heard=True)
    rivals: list[_Rival] = []
    for transcript in transcripts[:_MOST_RIVALS]:
        rival = _weigh(transcript, context)
        # A likelier transcript with one of its words garbled is no other opinion.
        if not any(rival.pieces < likelier.pieces for likelier in rivals):
            rivals.append(rival)
    best = max(rivals, key=lambda rival: rival.weight)
    # Another spelling of the same request does not clear it of the likeliest one's fault.
    best = replace(
        best, suspect=best.suspect or (rivals[0].suspect and rivals[0].request == best.request)
    )
    close = [rival for rival in rivals if rival.weight > best.weight - TOO_CLOSE]
    return Heard(best.transcript.text, _settle(best, close, context))


def _weigh(transcript: Transcript, context: Context) -> _Rival:
    request, sentence = read(transcript.text, context)
    suspect = is_suspect(request, sentence)
    weight = transcript.score
    if suspect:
        weight -= ODDITY_PENALTY
    elif context.addressed and _makes_sense(request):
        weight += SENSE_BONUS
    if context.pending and request != understand(transcript.text, replace(context, pending=None)):
        weight += ANSWER_BONUS
    return _Rival(transcript, request, weight, suspect, _telling(sentence))


def _telling(sentence: Sentence) -> Counter[object]:
    return Counter(
        (tuple(piece.senses.items()), piece.numbers)
        for piece in sentence.pieces
        if piece.among(_TELLING) or piece.numbers
    )


def _clarity(transcript: Transcript, context: Context) -> float:
    """That of the least clear passage which holds a part of the request. Other talk is nothing."""
    parts = [part for part in transcript.parts if _telling(read(part.text, context)[1])]
    return min((part.clarity for part in parts), default=transcript.clarity)


def _settle(best: _Rival, close: list[_Rival], context: Context) -> Request:
    request = best.request
    unclear = _clarity(best.transcript, context) < UNCLEAR or best.suspect
    if not context.addressed and unclear and not context.pending:
        return Chatter()
    if not (_has_effect(request) or best.suspect):
        return request
    dissent = [r.request for r in close if r.pieces != best.pieces]
    if not context.addressed and Chatter() in dissent:
        return Chatter()
    if others := [o for o in dissent if _has_effect(o) and _gist(o) != _gist(request)]:
        return question_between(request, others) or confirmation(request, best.transcript.text)
    confirmed = context.pending and request == context.pending.draft
    if (unclear or destroys(request)) and not confirmed:
        return confirmation(request, best.transcript.text)
    return request


def _makes_sense(request: Request) -> bool:
    return not isinstance(request, Question | NotUnderstood | Uncovered | Chatter | NeverMind)


def _has_effect(request: Request) -> bool:
    """An answer about the rules names its subject and changes nothing: it needs no caution."""
    return _makes_sense(request) and not isinstance(request, AskRule)


def _gist(request: Request) -> Request:
    return replace(request, label="") if isinstance(request, RollDice) else request
