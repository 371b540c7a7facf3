"""From words to a request: prepare the sentence, rank its readings, and decide."""

from collections.abc import Iterable

from msgspec.structs import replace

from assistant import limits
from assistant.requests import Chatter, NotUnderstood, Request, Trouble
from assistant.requests.rolls import RollDice
from assistant.understanding.context import Context
from assistant.understanding.decide import Decision, decide
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.namesakes import asking_which
from assistant.understanding.preparation import prepared
from assistant.understanding.ranking import ranked
from assistant.understanding.readers import is_too_long
from assistant.understanding.splitting import in_turn
from rules import dice


def understand(text: str, context: Context) -> Request:
    """What the words ask for. It changes nothing, and never raises on what a user can write."""
    return read(text, context).request


def read(text: str, context: Context) -> Decision:
    if len(text) > limits.MESSAGE_CHARACTERS:
        return _refusal(Trouble.TOO_LONG, context)
    if notation := dice.parse(text.strip().lower()):
        offered = context.pending.choices if context.pending else ()
        answers = (it.request for it in offered if it.value == text.strip().lower())
        return Decision(next(answers, RollDice(notation)))
    return read_any([(prepared(text, context), 1.0)], context)


def read_any(sentences: Iterable[tuple[Sentence, float]], context: Context) -> Decision:
    """One of these was said, each with this probability: the transcripts of a sound."""
    found = [
        replace(option, probability=option.probability * probability)
        for sentence, probability in sentences
        if sentence.pieces
        for option in ranked(sentence)
    ]
    if not found:
        return _refusal(Trouble.NO_REQUEST, context)
    decision = decide(found)
    if several := in_turn(found, decision):
        return several
    if decision.chosen is None or decision.chosen.candidate is None:
        too_long = is_too_long(found[0].sentence)
        return _refusal(Trouble.TOO_LONG, context) if too_long else decision
    return asking_which(decision)


def _refusal(trouble: Trouble, context: Context) -> Decision:
    return Decision(NotUnderstood(trouble) if context.addressed else Chatter())
