"""The clauses of a message, each with its subject, polarity and mood."""

from collections.abc import Iterator
from enum import StrEnum, auto

from msgspec import Struct

from assistant.understanding.clauses.subjects import Subject, is_a_proper_name, subject_in
from assistant.understanding.lexicon.senses import PADDING, SUBJECTS, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among, once_per_sentence

_OPENING = PADDING | Sense.AND | Sense.SO | Sense.IF | Sense.PAUSE | Sense.REPAIR


class Mood(StrEnum):
    QUOTED = auto()
    SUPPOSED = auto()  # It holds an « si » or a threat, or follows one in its sentence.
    UNREAL = auto()  # What nearly happened, did long ago, or may one day.
    ASKED = auto()
    WISHED = auto()
    ORDERED = auto()
    STATED = auto()


NOT_FACTUAL = (Mood.QUOTED, Mood.SUPPOSED, Mood.UNREAL)


class Clause(Struct):
    pieces: list[Piece]
    sentence_number: int
    mood: Mood
    negated: bool
    subject: Subject


@once_per_sentence
def clauses(sentence: Sentence) -> list[Clause]:
    found: list[Clause] = []
    quoted = False
    for number, part in enumerate(sentence.parts()):
        asked, supposed = Sense.QUESTION_MARK in part[-1], False
        for pieces in _cut(part, sentence):
            supposed |= _supposes(pieces) or _threatens(pieces, sentence)
            mood = Mood.QUOTED if quoted else Mood.SUPPOSED if supposed else _mood(pieces, asked)
            subject = subject_in(pieces, sentence)
            found.append(Clause(pieces, number, mood, any_among(pieces, Sense.NOT), subject))
            quoted ^= Sense.QUOTE in pieces[-1]
    return found


def clause_of(piece: Piece, sentence: Sentence) -> Clause:
    """The piece may come from another reading of the same text."""
    holding = (clause for clause in clauses(sentence) if _holds(clause, piece))
    return next(holding, clauses(sentence)[0])


def _holds(clause: Clause, piece: Piece) -> bool:
    return any(each.start <= piece.start < each.end for each in clause.pieces)


def _cut(part: list[Piece], sentence: Sentence) -> Iterator[list[Piece]]:
    """After punctuation, and before an « si » or a new subject: speech has no commas."""
    clause: list[Piece] = []
    begun = False
    for piece in part:
        inverted = bool(clause) and clause[-1].among(Sense.ORDER | Sense.WISH | Sense.ME)
        new_subject = piece.among(SUBJECTS) and not inverted
        if begun and (new_subject or Sense.IF in piece):
            yield clause
            clause, begun = [], False
        clause.append(piece)
        is_taken_up = Sense.THEY in sentence.after(piece) and is_a_proper_name(piece, sentence)
        begun |= not (piece.among(_OPENING | SUBJECTS | Sense.CHARACTER) or is_taken_up)
        if Sense.PAUSE in piece:
            yield clause
            clause, begun = [], False
    if clause:
        yield clause


def _supposes(pieces: list[Piece]) -> bool:
    return any(Sense.IF in piece and Sense.PURPOSE not in piece for piece in pieces)


def _threatens(pieces: list[Piece], sentence: Sentence) -> bool:
    """« Rends-toi ou tu prends 30 dégâts »."""
    subject = next((piece for piece in pieces if piece.among(SUBJECTS)), None)
    return subject is not None and Sense.OR in sentence.before(subject)


def _mood(pieces: list[Piece], asked: bool) -> Mood:
    if any_among(pieces, Sense.NEARLY | Sense.STORY):
        return Mood.UNREAL
    if any_among(pieces, Sense.ASKS_US | Sense.SLASH):
        return Mood.ORDERED
    if asked or any_among(pieces, Sense.INTERROGATIVE):
        return Mood.ASKED
    if any_among(pieces, Sense.WISH):
        return Mood.WISHED
    return Mood.ORDERED if any_among(pieces, Sense.ORDER) else Mood.STATED
