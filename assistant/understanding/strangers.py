"""An unknown name is nobody: what is said of it never falls on the speaker."""

from msgspec.structs import replace

from assistant.requests import NotUnderstood, Trouble
from assistant.requests.characters import WriteSheet
from assistant.understanding.accounting import Account
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.clause import Clause, clause_of, clauses
from assistant.understanding.clauses.subjects import Person, is_a_name
from assistant.understanding.lexicon.senses import SPEAKER, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among

_IMPERSONAL = (Intent.DICE, Intent.ANSWER, Intent.UNDO, Intent.NOTE, Intent.SETUP, Intent.RULE)


def unless_a_stranger(candidate: Candidate, sentence: Sentence) -> Candidate:
    """For a candidate that names nobody: itself, or a refusal if someone unknown is meant."""
    if candidate.intent in _IMPERSONAL:
        return candidate
    clause = clause_of(candidate.anchor, sentence)
    stranger = _owner(candidate.anchor, clause, sentence) or _subject(clause, sentence)
    stranger = stranger or _inverted_subject(clause, sentence)
    if stranger is None or any(stranger.start == piece.start for piece in candidate.used):
        return candidate
    refusal = NotUnderstood(Trouble.UNKNOWN_CHARACTER, sentence.words(stranger))
    return replace(candidate, request=refusal)


def unless_nobody(candidate: Candidate, account: Account, sentence: Sentence) -> Candidate:
    """Itself, or a refusal if it is about a copy that does not exist, and does not create it."""
    unused = [piece for _, piece in account.unused]
    meant = [piece for piece in sentence.find(Sense.NOBODY) if piece not in unused]
    creates = isinstance(candidate.request, WriteSheet)
    if not meant or creates or candidate.intent in (*_IMPERSONAL, Intent.CAST):
        return candidate
    refusal = NotUnderstood(Trouble.UNKNOWN_CHARACTER, meant[0].value(Sense.NOBODY))
    return replace(candidate, request=refusal)


def _subject(clause: Clause, sentence: Sentence) -> Piece | None:
    """« Bob prend 8 dégâts », « Bob, jet de Perception »."""
    if clause.subject.person is Person.STRANGER:
        return clause.subject.piece
    position = clauses(sentence).index(clause)
    if not position or clause.subject.person is Person.SPEAKER:
        return None
    *called, mark = clauses(sentence)[position - 1].pieces
    names = [piece for piece in called if Sense.FILLER not in piece]
    alone = len(names) == 1 and Sense.PAUSE in mark and Sense.STOP not in mark
    return names[0] if alone and is_a_name(names[0], sentence) else None


def _inverted_subject(clause: Clause, sentence: Sentence) -> Piece | None:
    """« Quelles chances a Bob ? »"""
    verbs = (sentence.after(piece) for piece in clause.pieces if Sense.ODDS in piece)
    names = (sentence.after(verb, Sense.ARTICLE) for verb in verbs if Sense.HAVE in verb)
    return next((name for name in names if is_a_name(name, sentence)), None)


def _owner(anchor: Piece, clause: Clause, sentence: Sentence) -> Piece | None:
    """« La fiche de Bob », « Perception pour Bob », « 8 dégâts à Bob »."""
    if any_among(clause.pieces, SPEAKER):
        return None
    rest = [piece for piece in clause.pieces if piece.start > anchor.start]
    rest[1:] = [piece for piece in rest[1:] if Sense.ARTICLE not in piece]
    if len(rest) < 2 or not rest[0].among(Sense.OF | Sense.FOR | Sense.ADDRESSEE):
        return None
    # « Protocole de Mars avec … » may name a field, and « pour grimper » is a purpose.
    ends = Sense.PAUSE in sentence.after(rest[1])
    proper = sentence.words(rest[1]).istitle()
    owns = (proper and Sense.FOR in rest[0]) or (ends and (proper or Sense.TRAIT not in anchor))
    return rest[1] if owns and is_a_name(rest[1], sentence) else None
