"""The subject of a clause, who may be someone that the table does not know."""

from enum import StrEnum, auto

from msgspec import Struct

from assistant.understanding.lexicon.senses import DETERMINERS, NAMING, PADDING, Sense, Senses
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.lexicon.tokens import fold
from assistant.understanding.lexicon.word_classes import is_everyday

_VERBS = (
    (Sense.SUFFER | Sense.HAVE | Sense.HAS_SCORE | Sense.BE | Sense.FALL | Sense.SPEND)
    | (Sense.GAIN | Sense.LOSE | Sense.HEAL | Sense.SET | Sense.ENDING | Sense.ORDER)
    | (Sense.ATTACK | Sense.VERB | Sense.DECLARED | Sense.RETRY)
)
_OURS = (Sense.CHARACTER_WORD | Sense.SHEET | Sense.TRAIT | Sense.STAT | Sense.GAUGE) | (
    Sense.SCORE_WORD | Sense.GAME_MASTER | Sense.ROLL | Sense.WEAPON | Sense.DIE_WORD | Sense.ODDS
)
_OPENING = Sense.FILLER | Sense.AND | Sense.SO | Sense.REPAIR | Sense.IF


class Person(StrEnum):
    NOBODY = auto()
    SPEAKER = auto()
    HEARER = auto()
    PRONOUN = auto()
    CHARACTER = auto()
    STRANGER = auto()  # « Bob », « la porte », « mon contact ».


class Subject(Struct, frozen=True):
    person: Person = Person.NOBODY
    piece: Piece | None = None


_PERSONS: dict[Person, Senses] = {
    Person.SPEAKER: Sense.I | Sense.ME,
    Person.HEARER: Sense.YOU,
    Person.CHARACTER: NAMING,
    Person.PRONOUN: Sense.THEY,
}


def subject_in(clause: list[Piece], sentence: Sentence) -> Subject:
    """Whoever stands before the first verb."""
    head: list[Piece] = []
    for piece in clause:
        if Sense.THEY in piece and len(head) == 1 and is_a_proper_name(head[0], sentence):
            return Subject(Person.STRANGER, head[0])  # « Zora elle a 15 ».
        for person, senses in _PERSONS.items():
            if piece.among(senses):
                return Subject(person, piece)
        is_noun = bool(head) and head[-1].among(DETERMINERS) and len(head) == 1
        if piece.among(_VERBS) and not is_noun:
            return _stranger_in(head, piece, sentence)
        if head or not piece.among(_OPENING):
            head.append(piece)
    return Subject()


def is_a_name(piece: Piece, sentence: Sentence) -> bool:
    """An unknown word that is no everyday one, or has a capital that its place does not explain."""
    word = sentence.words(piece)
    if Sense.WORD not in piece or not word.isalpha():
        return False
    capitalised = word.istitle() and Sense.STOP not in sentence.before(piece)
    return capitalised or not is_everyday(fold(word), sentence.lexicon.language)


def is_a_proper_name(piece: Piece, sentence: Sentence) -> bool:
    """An unknown name, written with its capital."""
    return sentence.words(piece).istitle() and is_a_name(piece, sentence)


def _stranger_in(head: list[Piece], verb: Piece, sentence: Sentence) -> Subject:
    if not head or any_among(head, _OURS):
        return Subject()
    # Before an order, a lone word may only be an exclamation.
    alone = len(head) == 1 and Sense.WORD in head[0] and Sense.ORDER not in verb
    if alone or is_a_name(head[0], sentence):
        return Subject(Person.STRANGER, head[0])
    nouns = [piece for piece in head[1:] if not piece.among(PADDING | Sense.RELATIVE)]
    if head[0].among(DETERMINERS) and nouns and Sense.IT not in head[0]:
        return Subject(Person.STRANGER, nouns[0])
    return Subject()
