"""From words to a request: prepare the sentence, rank its readings, and decide."""

from collections.abc import Iterable

from msgspec.structs import replace

from assistant import limits
from assistant.requests import Chatter, Choice, NotUnderstood, Question, Request, Slot, Trouble
from assistant.requests.rolls import RollDice
from assistant.understanding.context import Context
from assistant.understanding.decide import Decision, decide
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.preparation import prepared
from assistant.understanding.ranking import options, ranked
from assistant.understanding.readers import is_too_long
from assistant.understanding.secrecy import in_secret
from assistant.understanding.splitting import in_turn
from rules import dice

_MOST_NAMESAKES = 8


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
    return _asking_which(decision)


def _refusal(trouble: Trouble, context: Context) -> Decision:
    return Decision(NotUnderstood(trouble) if context.addressed else Chatter())


def _asking_which(decision: Decision) -> Decision:
    """« Le garde prend 8 dégâts », when there are two. A question, if it matters which."""
    chosen = decision.chosen
    assert chosen is not None
    sentence = chosen.sentence
    for name in sentence.find(Sense.CHARACTER):
        fits = name.senses[Sense.CHARACTER][:_MOST_NAMESAKES]
        if len(fits) == 1 or Sense.ALL in name or isinstance(decision.request, Question):
            continue
        choices = []
        for fit in fits:
            each = options(sentence.with_piece(name, name.meaning(Sense.CHARACTER, fit)))
            alike = (option.request for option in each if option.labels == chosen.labels)
            if request := next(alike, None):
                secret = decision.request != chosen.request
                choices.append(Choice(fit, in_secret(request) if secret else request))
        if len(choices) > 1 and choices[0].request != choices[1].request:
            return Decision(Question(Slot.WHO, None, tuple(choices)), chosen)
    return decision
