"""Choose between the transcripts of a sound, or ask. A wrong roll is worse than a question."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from assistant.requests import Chatter, NotUnderstood, Question, Remarks, Request, Slot
from assistant.requests.characters import SetScores
from assistant.requests.rolls import Attack, Contest, Correct, Roll
from assistant.transcripts import Heard, Transcript
from assistant.understanding.context import Context
from assistant.understanding.heard.plausibility import destroys, has_strange_words, is_foreign
from assistant.understanding.heard.questions import confirmation, question_between
from assistant.understanding.heard.rivals import Rival, has_effect, makes_sense, rivals_of, telling
from assistant.understanding.heard.turns import OF_AN_ORDER
from assistant.understanding.preparation import prepared
from assistant.understanding.reading import read_any
from assistant.understanding.secrecy import in_secret

# Shares of the probability.
SURE = 0.95  # Under it, a second hearing is worth its time.
ENOUGH = 0.75  # Under it, we ask.
ENOUGH_FOR_A_SCORE = 0.9  # It stays on the sheet, and both models lean to the same round numbers.
WORTH_OFFERING = 0.1
MAYBE_SECRET = 0.1
# Mean log-probabilities of a token.
CLEAR = -0.4
GUESSED = -0.5


def choose(hearings: Iterable[Sequence[Transcript]], context: Context) -> Heard:
    """Each hearing is one model's transcripts. The next is taken only while there is a doubt."""
    context = replace(context, heard=True)
    taken, heard = [], _chosen([], context)
    for transcripts in hearings:
        taken.append(transcripts)
        rivals = rivals_of(taken, context)
        heard = _chosen(rivals, context)
        doubtful = _is_doubtful(rivals) if rivals else context.addressed
        if not (doubtful or isinstance(heard.request, Question)):
            break
    return heard


def _chosen(rivals: list[Rival], context: Context) -> Heard:
    if not rivals:
        return Heard("", NotUnderstood() if context.addressed else Chatter())
    decision = read_any([(rival.sentence, rival.probability) for rival in rivals], context)
    decided = decision.request
    best = next((rival for rival in rivals if rival.asks_for(decided)), None)
    if best is None:  # Their disagreement left no request with enough support.
        best = rivals[0]
        decided = best.request if context.addressed else Chatter()
    if sum(rival.probability for rival in rivals if rival.secret) >= MAYBE_SECRET:
        decided = in_secret(decided)
    request = _settled(decided, best, rivals)
    if getattr(decided, "secret", False):
        request = in_secret(request)
    remarks = decision.remarks if request == decision.request else Remarks()
    return Heard(best.transcript.text, request, _is_whole(request, context), remarks)


def _settled(request: Request, best: Rival, rivals: list[Rival]) -> Request:
    context = best.sentence.context
    unclear = _is_unsure(best, rivals) or _is_suspect(best, rivals)
    if not context.addressed and unclear and not context.pending:
        return Chatter()
    if not (makes_sense(request) or best.suspect):
        return request
    dissent = [it for it in _dissent(best, rivals) if _is_an_order(it.request)]
    support = _support(best, rivals)
    enough = ENOUGH_FOR_A_SCORE if isinstance(request, SetScores) else ENOUGH
    if support < enough * (support + sum(it.probability for it in dissent)):
        if isinstance(request, Correct) and not context.addressed:
            return Chatter()  # Talk about a roll is too like its correction to ask which it was.
        question = question_between([request, *_likeliest(dissent, rivals)], context.pending)
        asked_already = question and context.pending and _offers_the_same(question, context.pending)
        if question and not asked_already:
            return question
        return confirmation(request, best.transcript.text)
    confirmed = context.pending and request == context.pending.draft
    if (unclear or destroys(request)) and not confirmed:
        return confirmation(request, best.transcript.text)
    return request


def _is_doubtful(rivals: list[Rival]) -> bool:
    best = rivals[0]
    if all(isinstance(rival.request, Chatter) for rival in rivals):
        near_an_order = best.sentence.has(OF_AN_ORDER)
        return is_foreign(best.sentence) or (near_an_order and has_strange_words(best.sentence))
    return (
        not makes_sense(best.request)
        or _support(best, rivals) < SURE
        or _clarity(best) < CLEAR
        or (best.leaves_a_word and has_effect(best.request))
        or _is_suspect(best, rivals)
        or has_strange_words(best.sentence)
    )


def _is_whole(request: Request, context: Context) -> bool:
    """A bare roll often goes on, after a breath, with its modifier."""
    if isinstance(request, Roll | Contest | Attack) and not context.pending:
        return any(attempt.check.modifiers for attempt in request.attempts)
    return has_effect(request)


def _support(best: Rival, rivals: list[Rival]) -> float:
    return sum(rival.probability for rival in rivals if rival.asks_for(best.request))


def _is_an_order(request: Request) -> bool:
    """Even one that lacks something, which would be asked for."""
    lacks_something = isinstance(request, Question) and request.slot is not Slot.INTENT
    return lacks_something or has_effect(request)


def _is_unsure(best: Rival, rivals: list[Rival]) -> bool:
    """Whether the model was guessing. A stray word tells, if the other heard something else."""
    backers = [it for it in rivals if it is best or _seconds(it, best)]
    is_alone = all(rival.alone for rival in backers)
    return max(map(_clarity, backers)) < GUESSED or (is_alone and best.leaves_a_word)


def _seconds(rival: Rival, best: Rival) -> bool:
    return rival.probability >= WORTH_OFFERING and rival.asks_for(best.request)


def _dissent(best: Rival, rivals: list[Rival]) -> list[Rival]:
    return [rival for rival in rivals if not rival.asks_for(best.request)]


def _likeliest(dissent: list[Rival], rivals: list[Rival]) -> list[Request]:
    """The other requests that are worth offering, and at least one."""
    ranked = sorted(dissent, key=lambda rival: -_support(rival, rivals))
    kept = [ranked[0], *(it for it in ranked if _support(it, rivals) >= WORTH_OFFERING)]
    return [rival.request for rival in kept]


def _is_suspect(best: Rival, rivals: list[Rival]) -> bool:
    """Another spelling of the same request does not clear it of the likeliest one's fault."""
    likeliest = max(rivals, key=lambda rival: rival.heard)
    return best.suspect or (likeliest.suspect and likeliest.asks_for(best.request))


def _clarity(rival: Rival) -> float:
    """That of the least clear passage which holds a part of the request. Other talk is nothing."""
    context = rival.sentence.context
    parts = [part for part in rival.transcript.parts if telling(prepared(part.text, context))]
    return min((part.clarity for part in parts), default=rival.transcript.clarity)


def _offers_the_same(first: Question, second: Question) -> bool:
    return {it.value for it in first.choices} == {it.value for it in second.choices}
