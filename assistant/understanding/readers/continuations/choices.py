"""The answer to « lequel ? »: a weapon, a kind of armour, or a degree of cover."""

from assistant.requests import Question, Request
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.common.names import first_named

_NAMING_A_CHOICE = (Sense.WEAPON, Sense.SITUATION, Sense.STAT)


def chosen(question: Question, sentence: Sentence) -> Request | None:
    named: set[object] = {first_named(it, sentence)[0] for it in ("armours", "degrees")}
    for sense in _NAMING_A_CHOICE:
        named.update(value for piece in sentence.find(sense) for value in piece.senses[sense])
    fitting = [choice.request for choice in question.choices if choice.value in named]
    return fitting[0] if len(fitting) == 1 else None
