"""At a table, turns follow one another with no pause: an order may be part of what was heard."""

from msgspec.structs import replace

from assistant.requests import Chatter, NeverMind
from assistant.understanding.clauses.clause import NOT_FACTUAL, Clause, Mood, clause_of
from assistant.understanding.clauses.subjects import Person
from assistant.understanding.lexicon.senses import DETAILS, NAMING, PADDING, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.preparation import prepared
from assistant.understanding.reading import understand

OF_AN_ORDER = Sense.TRAIT | Sense.DIE

_FEWEST_PIECES = 4  # With fewer, a sentence leans on its neighbours.
_OPENING_WORDS = 2
_TAKING_BACK = Sense.NO | Sense.REPAIR
_FIGURES = DETAILS - {Sense.NUMBER, Sense.SITUATION}  # Talk is full of those two.
_AT_THE_TABLE = (Person.SPEAKER, Person.HEARER, Person.CHARACTER)


def without_other_talk(heard: Sentence) -> Sentence:
    """Overheard, a sentence that is talk on its own must neither make an order nor change one."""
    parts, context = list(heard.parts()), heard.context
    if context.addressed or len(parts) < 2:
        return heard
    talk = [part for part in parts if _is_talk(part, heard)]
    order = [piece for part in parts if part not in talk for piece in part]
    needs_a_name = bool(order) and not any_among(order, NAMING)
    kept = [part for part in parts if part not in talk or _may_complete(part, heard, needs_a_name)]
    if len(kept) == len(parts):
        return heard
    return prepared(" ".join(_text(part, heard) for part in kept), context)


def is_taken_back(heard: Sentence) -> bool:
    """« Kader, Esquive. Ah non, laisse tomber »: its end, said alone, would call it off."""
    alone = replace(heard.context, addressed=True, pending=None)
    order = next(iter(heard.select(OF_AN_ORDER)), None)
    cues = [it for it in _words(heard.select(_TAKING_BACK)) if order and it.start > order.start]
    return bool(cues) and understand(heard.text[cues[-1].start :], alone) == NeverMind()


def _is_talk(part: list[Piece], heard: Sentence) -> bool:
    if clause_of(part[0], heard).mood is Mood.QUOTED:
        return True
    is_long = len(_words(part)) >= _FEWEST_PIECES
    return is_long and understand(_text(part, heard), heard.context) == Chatter()


def _may_complete(part: list[Piece], heard: Sentence, needs_a_name: bool) -> bool:
    """Whether it may say who rolls, or how."""
    if clause_of(part[0], heard).mood in (*NOT_FACTUAL, Mood.ASKED):
        return False
    if needs_a_name and any_among(part, NAMING):
        return True
    if any_among(part, OF_AN_ORDER):
        return False
    if any_among(_words(part)[:_OPENING_WORDS], _TAKING_BACK):
        return True
    is_past = any_among(part, Sense.WAS)
    return not is_past and any(_bears_on_a_roll(it, clause_of(it, heard)) for it in part)


def _bears_on_a_roll(piece: Piece, clause: Clause) -> bool:
    if Sense.SITUATION in piece:
        return clause.subject.person in _AT_THE_TABLE
    return piece.among(_FIGURES)


def _words(part: list[Piece]) -> list[Piece]:
    return [piece for piece in part if not piece.among(PADDING | Sense.PAUSE)]


def _text(part: list[Piece], heard: Sentence) -> str:
    return heard.words(part[0], part[-1])
