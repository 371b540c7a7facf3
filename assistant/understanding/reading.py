"""Decide what is asked. The readers are tried in order, and the first that is sure wins."""

from msgspec.structs import replace

import locales
from assistant import limits
from assistant.requests import Chatter, Choice, NotUnderstood, Question, Request, Slot, Trouble
from assistant.requests.rolls import RollDice
from assistant.understanding.addressed import read_addressed
from assistant.understanding.context import Context
from assistant.understanding.lexicon.own_words import expanded
from assistant.understanding.lexicon.repairs import repaired
from assistant.understanding.lexicon.senses import DETAILS, NAMING, Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.lexicon.spotting import spot
from assistant.understanding.mood import unhedged
from assistant.understanding.overhearing import read_overheard
from assistant.understanding.readers import rulebook
from assistant.understanding.readers.rolls.answers import read_answer
from assistant.understanding.readers.rolls.narration import without_narration
from assistant.understanding.readers.rolls.traits import Mention, mentions
from assistant.understanding.readers.statements.definitions import read_definition
from assistant.understanding.readers.statements.harm_corrections import read_harm_correction
from assistant.understanding.secrecy import in_secret, is_secret
from rules import dice

_TELLING = DETAILS | NAMING | Sense.TRAIT | Sense.VERB | Sense.REPAIR | Sense.DIE | Sense.GAUGE
_PIVOTS = Sense.BRACKET | Sense.IF | Sense.HESITATION | Sense.SECRET | Sense.INTERROGATIVE
_WORDS_GAINED_BY_LANGUAGE = 2
_MOST_NAMESAKES = 8


def understand(text: str, context: Context) -> Request:
    """What the words ask for. It changes nothing, and never raises on what a user can write."""
    return _without_reading(text, context) or _read(_as_meant(text, context))[0]


def read(text: str, context: Context) -> tuple[Request, Sentence]:
    """The request, and the pieces that it was read from: second thoughts in place, and so on."""
    request, sentence = _read(_as_meant(text[: limits.MESSAGE_CHARACTERS], context))
    return _without_reading(text, context) or request, sentence


def _without_reading(text: str, context: Context) -> Request | None:
    if len(text) > limits.MESSAGE_CHARACTERS:
        return _too_long(context)
    notation = dice.parse(text.strip().lower())
    return RollDice(notation) if notation else None


def _read(sentence: Sentence) -> tuple[Request, Sentence]:
    context = sentence.context
    if not sentence.pieces:
        return NotUnderstood() if context.addressed else Chatter(), sentence
    if context.addressed and (
        request := rulebook.read_command(sentence.text, context) or read_definition(sentence)
    ):
        return request, sentence
    sentence = _in_plain_words(sentence)
    if _is_too_long(sentence):
        return _too_long(context), sentence
    sentence = repaired(sentence)
    traits = mentions(sentence)
    if (focused := without_narration(sentence, traits)) is not sentence:
        sentence, traits = focused, mentions(focused)
    request = _asking_which(_request(sentence, traits), sentence)
    return in_secret(request) if is_secret(sentence) else request, sentence


def _request(sentence: Sentence, traits: list[Mention]) -> Request:
    context = sentence.context
    return (
        ((context.addressed or context.fighting) and read_harm_correction(sentence))
        or (context.pending and read_answer(context.pending, sentence, traits))
        or (read_addressed if context.addressed else read_overheard)(sentence, traits)
    )


def _asking_which(request: Request, sentence: Sentence) -> Request:
    """« Le garde prend 8 dégâts », when there are two. A question, if it matters which."""
    for name in sentence.find(Sense.CHARACTER):
        fits = name.senses[Sense.CHARACTER][:_MOST_NAMESAKES]
        if len(fits) > 1 and Sense.ALL not in name and not isinstance(request, Question):
            each = (sentence.with_piece(name, name.meaning(Sense.CHARACTER, fit)) for fit in fits)
            requests = [_request(one, mentions(one)) for one in each]
            if requests[0] != requests[1]:
                return Question(Slot.WHO, None, tuple(map(Choice, fits, requests)))
    return request


def _is_too_long(sentence: Sentence) -> bool:
    """The readers look along the sentence from each of these pieces, so their number is capped."""
    return any(
        len(sentence.select(senses)) > limits.PIECES_PER_REQUEST for senses in (_TELLING, _PIVOTS)
    )


def _too_long(context: Context) -> Request:
    return NotUnderstood(Trouble.TOO_LONG) if context.addressed else Chatter()


def _as_meant(text: str, context: Context) -> Sentence:
    return _without_manners(_without_our_name(_in_its_language(spot(text, context))))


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
    """A message that begins or ends with our name is for us, and the name has then served."""
    if Sense.WAKE not in sentence:
        return sentence
    words = [piece for piece in sentence.pieces if not piece.among(Sense.PAUSE | Sense.FILLER)]
    for name in (words[0], words[-1]):
        if Sense.WAKE in name and Sense.ARTICLE not in sentence.before(name):
            rest = sentence.text[: name.start] + sentence.text[name.end :].lstrip(" ,:")
            text = rest.strip(" ,") if len(words) > 1 else sentence.text
            return spot(text, replace(sentence.context, addressed=True))
    return sentence


def _without_manners(sentence: Sentence) -> Sentence:
    """Overheard, a question stays a question: it may be put to anyone at the table."""
    return unhedged(sentence) if sentence.context.addressed else sentence


def _in_plain_words(sentence: Sentence) -> Sentence:
    context = sentence.context
    text = expanded(sentence.text, context.own_words, context.roster.language)
    return sentence if text == sentence.text else _without_manners(spot(text, context))
