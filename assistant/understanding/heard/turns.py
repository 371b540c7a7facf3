"""At a table, turns follow one another with no pause: an order may be part of what was heard."""

from msgspec.structs import replace

from assistant.requests import Chatter, NeverMind
from assistant.understanding.clauses.clause import NOT_FACTUAL, Mood, clause_of
from assistant.understanding.lexicon.senses import DETAILS, NAMING, PADDING, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.preparation import prepared
from assistant.understanding.reading import understand
from assistant.understanding.secrecy import secrecy

_FEWEST_PIECES = 4  # With fewer, a sentence leans on its neighbours.
_MAYBE_SECRET = 0.25  # Any talk beside an order makes it seem a little secret.
_OF_AN_ORDER = Sense.TRAIT | Sense.DIE
_TAKING_BACK = Sense.NO | Sense.REPAIR


def without_other_talk(heard: Sentence) -> Sentence:
    """Overheard, a sentence that is talk on its own must neither make an order nor change one."""
    parts, context = list(heard.parts()), heard.context
    if context.addressed or len(parts) < 2:
        return heard
    kept = [part for part in parts if not _is_other_talk(part, heard)]
    if len(kept) == len(parts):
        return heard
    rest = prepared(" ".join(heard.words(part[0], part[-1]) for part in kept), context)
    loses_a_secret = secrecy(rest) < _MAYBE_SECRET <= secrecy(heard)
    return heard if loses_a_secret and understand(rest.text, context) != Chatter() else rest


def is_taken_back(heard: Sentence) -> bool:
    """« Kader, Esquive. Ah non, laisse tomber »: its end, said alone, would call it off."""
    alone = replace(heard.context, addressed=True, pending=None)
    order = next(iter(heard.select(_OF_AN_ORDER)), None)
    cues = [cue for cue in heard.select(_TAKING_BACK) if order and cue.start > order.start]
    return bool(cues) and understand(heard.text[cues[-1].start :], alone) == NeverMind()


def _is_other_talk(part: list[Piece], heard: Sentence) -> bool:
    mood = clause_of(part[0], heard).mood
    if mood is Mood.QUOTED:
        return True
    words = [piece for piece in part if not piece.among(PADDING | Sense.PAUSE)]
    if len(words) < _FEWEST_PIECES:
        return False
    may_complete_an_order = (
        any_among(words, DETAILS | NAMING | _TAKING_BACK)
        and not any_among(words, _OF_AN_ORDER)
        and mood not in (*NOT_FACTUAL, Mood.ASKED)
    )
    alone = heard.words(part[0], part[-1])
    return not may_complete_an_order and understand(alone, heard.context) == Chatter()
