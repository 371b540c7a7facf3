"""Choose between the rival readings of a sound, or ask. A wrong roll is worse than a question."""

from msgspec import Struct
from msgspec.structs import replace

from assistant.hearing.doubts import question_between
from assistant.hearing.readings import Heard, Reading
from assistant.requests import Chatter, NeverMind, NotUnderstood, Question, Request, Slot
from assistant.requests.rolls import RollDice
from assistant.requests.rulebook import AskRule, Uncovered
from assistant.understanding import understand
from assistant.understanding.context import Context

# All are log-probabilities.
SENSE_BONUS = 2.0  # What is said to us is more likely to be a request than not.
TOO_CLOSE = 0.7  # Two requests this near each other get a question.
UNCLEAR = -1.0  # For each token. Under it, the model was guessing.


class _Rival(Struct, frozen=True):
    reading: Reading
    request: Request
    weight: float


def judge(readings: list[Reading], context: Context) -> Heard:
    if not readings:
        return Heard("", NotUnderstood() if context.addressed else Chatter())
    context = replace(context, heard=True)
    rivals = [_weigh(reading, context) for reading in readings]
    best = max(rivals, key=lambda rival: rival.weight)
    close = [rival.request for rival in rivals if rival.weight > best.weight - TOO_CLOSE]
    return Heard(best.reading.text, _settle(best, close, context))


def _weigh(reading: Reading, context: Context) -> _Rival:
    request = understand(reading.text, context)
    bonus = SENSE_BONUS if context.addressed and _makes_sense(request) else 0
    return _Rival(reading, request, reading.score + bonus)


def _settle(best: _Rival, close: list[Request], context: Context) -> Request:
    request = best.request
    if not _has_effect(request):
        return request
    unclear = best.reading.clarity < UNCLEAR
    if not context.addressed and (unclear or Chatter() in close):
        return Chatter()
    others = [other for other in close if _has_effect(other) and _gist(other) != _gist(request)]
    if others:
        return question_between(request, others)
    return Question(Slot.CONFIRM, request) if unclear else request


def _makes_sense(request: Request) -> bool:
    return not isinstance(request, Question | NotUnderstood | Uncovered | Chatter | NeverMind)


def _has_effect(request: Request) -> bool:
    """An answer about the rules names its subject and changes nothing: it needs no caution."""
    return _makes_sense(request) and not isinstance(request, AskRule)


def _gist(request: Request) -> Request:
    return replace(request, label="") if isinstance(request, RollDice) else request
