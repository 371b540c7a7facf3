"""A skill that is resisted, used on someone: « Ilse, Assaut psi sur le garde » is opposed."""

from assistant.requests import Request
from assistant.requests.rolls import Attempt, Contest, Roll
from assistant.understanding.clauses.people import parties
from assistant.understanding.lexicon.senses import DETERMINERS, Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.common.fight_phrases import said
from assistant.understanding.readers.common.spans import pieces_of
from rules.check import Check


def with_resistance(request: Request, sentence: Sentence) -> Request:
    """The opposed test, if one character is aimed at. Otherwise the request as it is."""
    if not isinstance(request, Roll) or len(request.attempts) != 1:
        return request
    (attempt,) = request.attempts
    resistance = sentence.game.resistances.get(next(iter(attempt.check.traits), ""))
    if resistance is None:
        return request
    links = [*pieces_of(said(sentence, "aimed_at")), *sentence.find(Sense.VERSUS)]
    aimed_at = (it for it in parties(sentence) if sentence.before(it.first, DETERMINERS) in links)
    targets = {name for party in aimed_at for name in party.names}
    targets -= {None, attempt.who or sentence.context.speaker}
    if len(targets) != 1:
        return request
    trait, times = resistance
    return Contest((attempt, Attempt(targets.pop(), Check((trait,), times))), request.secret)
