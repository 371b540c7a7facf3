"""A name that fits several characters."""

from assistant.requests import Choice, Question, Slot
from assistant.understanding.decide import Decision
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.ranking import options
from assistant.understanding.secrecy import in_secret

_MOST_NAMESAKES = 8


def asking_which(decision: Decision) -> Decision:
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
