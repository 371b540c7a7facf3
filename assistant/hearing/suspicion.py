"""Signs that a request was misheard, however sure of its words the model is."""

from assistant.requests import Request
from assistant.requests.rolls import Correct, Odds, Roll, RollDice, Trial
from assistant.understanding.context import Context
from assistant.understanding.senses import Sense
from assistant.understanding.sentence import Sentence
from locales import terms
from rules.check import Check
from rules.games import GAMES
from rules.sheet import split_field

_USUAL_SIDES = {2, 3, 4, 6, 8, 10, 12, 20, 30, 100}
_MODIFIER_STEP = 5
_LARGEST_USUAL_MODIFIER = 60
_BEFORE_BYSTANDER = (
    Sense.TOWARD | Sense.OF | Sense.FOR | Sense.VERSUS | Sense.EXCEPT | Sense.ARTICLE
)


def is_odd(request: Request, context: Context) -> bool:
    """Whether it is allowed, yet more often misheard than said: « 4d28 », « moins six »."""
    match request:
        case RollDice(dice):
            return any(pool.sides not in _USUAL_SIDES for pool in dice.pools)
        case Correct(_, trial) | Odds(trial):
            return is_odd(trial, context)
    return isinstance(request, Trial) and any(
        _is_odd_check(attempt.check, context) for attempt in request.attempts
    )


def _is_odd_check(check: Check, context: Context) -> bool:
    roster = context.roster
    if GAMES[roster.game].terms.free_traits:
        return False
    known = {*terms(roster.language, roster.game, "traits"), *roster.traits}
    numbers = [modifier.value for modifier in check.modifiers if modifier.value]
    return (
        any(split_field(trait)[0] not in known for trait in check.traits)
        or any(n % _MODIFIER_STEP or abs(n) > _LARGEST_USUAL_MODIFIER for n in numbers)
        or (check.score is not None and check.score < _MODIFIER_STEP)
    )


def leaves_out(request: Request, sentence: Sentence) -> bool:
    """Whether a roll makes nothing of a word that matters: the words around it may be garbled."""
    if not isinstance(request, Roll):
        return False
    checks = [attempt.check for attempt in request.attempts]
    modifiers = [modifier for check in checks for modifier in check.modifiers]
    if (
        any(not piece.denied for piece in sentence.select(Sense.BONUS | Sense.PENALTY))
        and not modifiers
    ):
        return True
    if sentence.has(Sense.HELPS | Sense.HELPED_BY):
        return False
    rollers = {attempt.who or sentence.context.speaker for attempt in request.attempts}
    return any(
        rollers.isdisjoint(piece.senses[Sense.CHARACTER])
        and not sentence.before(piece).among(_BEFORE_BYSTANDER)
        for piece in sentence.affirmed(Sense.CHARACTER)
    )
