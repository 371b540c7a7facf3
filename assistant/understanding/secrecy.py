"""Whether a roll is for the GM's eyes alone. In doubt it is: a leak cannot be taken back."""

from msgspec.structs import replace

from assistant.requests import Choice, Question, Request
from assistant.requests.rolls import RollDice, Trial
from assistant.understanding.lexicon.senses import DETAILS, DETERMINERS, SUBJECTS, UNKNOWN, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among

_ROLLED = Sense.ROLL | Sense.TRAIT | Sense.DIE


def is_secret(sentence: Sentence) -> bool:
    return not all(_belongs_to_the_story(cue, sentence) for cue in sentence.affirmed(Sense.SECRET))


def in_secret(request: Request) -> Request:
    """The same request, and whatever it may lead to, kept from the table."""
    match request:
        case Question(_, draft, choices):
            choices = tuple(Choice(each.value, in_secret(each.request)) for each in choices)
            return replace(request, draft=draft and in_secret(draft), choices=choices)
    return replace(request, secret=True) if isinstance(request, Trial | RollDice) else request


def _belongs_to_the_story(cue: Piece, sentence: Sentence) -> bool:
    """« Un passage secret », « je me cache », « caché derrière la caisse »."""
    previous, following = sentence.before(cue), sentence.after(cue)
    idiom = len(sentence.words(cue).split()) > 1
    if idiom or any_among((previous, sentence.after(cue, Sense.TOWARD)), DETAILS):
        return False
    if any_among((previous, following), _ROLLED):
        return False
    told = previous.among(DETERMINERS | UNKNOWN | (SUBJECTS - {Sense.YOU}) | Sense.ME | Sense.GLUE)
    return told or following.among(DETERMINERS | UNKNOWN | Sense.TOWARD)
