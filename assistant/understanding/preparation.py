"""From a text to the sentence that the readers get: in its language, and in plain words."""

from msgspec.structs import replace

import locales
from assistant.understanding.context import Context
from assistant.understanding.lexicon.own_words import expanded
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.lexicon.spotting import spot

_WORDS_GAINED_BY_LANGUAGE = 2


def prepared(text: str, context: Context) -> Sentence:
    return _in_plain_words(_without_our_name(_in_its_language(spot(text, context))))


def _in_its_language(sentence: Sentence) -> Sentence:
    """A guest's sentence in another language is read in that language."""
    unknown = sentence.find(Sense.WORD)
    context, own = sentence.context, sentence.context.roster.language
    if len(unknown) < _WORDS_GAINED_BY_LANGUAGE:
        return sentence
    words = {sentence.words(piece).lower() for piece in unknown}
    for language in locales.LANGUAGES:
        if language != own and words.intersection(locales.data(language, "choice")["giveaways"]):
            roster = replace(context.roster, language=language)
            other = spot(sentence.text, replace(context, roster=roster))
            if len(other.find(Sense.WORD)) <= len(unknown) - _WORDS_GAINED_BY_LANGUAGE:
                return other
    return sentence


def _without_our_name(sentence: Sentence) -> Sentence:
    """A message that calls us by name is for us, and the name has then served."""
    if Sense.WAKE not in sentence:
        return sentence
    words = [piece for piece in sentence.pieces if not piece.among(Sense.PAUSE | Sense.FILLER)]
    for name in sentence.find(Sense.WAKE):
        at_an_end = name in (words[0], words[-1]) and Sense.ARTICLE not in sentence.before(name)
        if at_an_end or _is_a_call(name, sentence):
            rest = sentence.text[: name.start] + sentence.text[name.end :].lstrip(" ,:")
            text = rest.strip(" ,") if len(words) > 1 else sentence.text
            return spot(text, replace(sentence.context, addressed=True))
    return sentence


def _is_a_call(name: Piece, sentence: Sentence) -> bool:
    """Set off by punctuation: « Trois jours passent. Souffleur, Kader est soigné »."""
    after = sentence.after(name)
    goes_on = Sense.PAUSE in after and Sense.STOP not in after
    return goes_on and Sense.PAUSE in sentence.before(name, Sense.FILLER)


def _in_plain_words(sentence: Sentence) -> Sentence:
    """With the table's own words replaced by what they stand for."""
    context = sentence.context
    text = expanded(sentence.text, context.own_words, context.roster.language)
    if text == sentence.text:
        return sentence
    plain = spot(text, context)
    plain.as_typed = sentence
    return plain
