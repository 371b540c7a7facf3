"""Nobody speaks their punctuation, so a model's is only a guess."""

from collections.abc import Callable, Iterator

from assistant.requests import NotUnderstood, Request
from assistant.requests.campaign import WriteNote
from assistant.requests.characters import Adjust
from assistant.requests.rulebook import AskRule
from assistant.requests.table import Whisper
from assistant.understanding.decide import Decision
from assistant.understanding.lexicon.senses import DETAILS, Sense
from assistant.understanding.lexicon.sentence import Sentence, any_among
from assistant.understanding.lexicon.tokens import fold
from assistant.understanding.preparation import prepared
from assistant.understanding.reading import read_any

_Variant = tuple[str, Callable[[Request], bool]]
"""Another punctuation, and whether what it then asks for shows that it was meant."""

_OF_A_ROLL = DETAILS | Sense.TRAIT | Sense.SAVE | Sense.DIE


def read_as_meant(sentence: Sentence) -> tuple[Sentence, Decision]:
    context = sentence.context
    decision = read_any([(sentence, 1.0)], context)
    for text, was_meant in _variants(sentence, decision.request):
        variant = prepared(text, context)
        if was_meant((other := read_any([(variant, 1.0)], context)).request):
            return variant, other
    return sentence, decision


def _variants(sentence: Sentence, request: Request) -> Iterator[_Variant]:
    text, unread = sentence.text, isinstance(request, NotUnderstood)
    if unread or Sense.INTERROGATIVE in sentence:  # Only the tone may have asked.
        yield f"{text.rstrip('.!?')} ?", lambda it: isinstance(it, AskRule)
    head, comma, tail = text.partition(",")
    if not comma or not sentence.context.addressed or _dictates(request, tail):
        return
    if not any_among((it for it in sentence.pieces if it.start < len(head)), _OF_A_ROLL):
        yield f"{head} :{tail}", lambda it: _dictates(it, tail)  # « Note, demander un jet… ».
    if unread and Sense.CHARACTER in sentence:  # « Solène prend 9, dégâts ».
        yield text.replace(",", ""), lambda it: isinstance(it, Adjust)


def _dictates(request: Request, words: str) -> bool:
    said = fold(words.strip(" .!?"))
    return isinstance(request, WriteNote | Whisper) and said in fold(request.text)
