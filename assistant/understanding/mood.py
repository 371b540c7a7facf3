"""Whether a sentence is an order, a question, or just talk."""

from assistant.understanding.senses import (
    DETAILS,
    DETERMINERS,
    MODIFYING,
    PADDING,
    Sense,
    senses,
)
from assistant.understanding.sentence import EDGE, Piece, Sentence, any_among

_ASKING = senses(Sense.INTERROGATIVE, Sense.RULE_TALK)
_ORDERING = senses(Sense.ORDER, Sense.ROLL, Sense.SLASH)
_NAMING = senses(Sense.CHARACTER, Sense.EVERYONE, Sense.OTHERS)
# All that may stand before the trait, in the clause of an order.
_LEAD = (
    _ORDERING
    | _NAMING
    | PADDING
    | DETAILS
    | senses(Sense.I, Sense.ME, Sense.YOU, Sense.THEY, Sense.OF, Sense.IN, Sense.FOR, Sense.AND)
    | senses(Sense.WISH, Sense.RELATIVE, Sense.SECRET, Sense.OPPOSED, Sense.EACH, Sense.EXCEPT)
    | senses(Sense.TOWARD, Sense.YES, Sense.VERSUS, Sense.POSSESSIVE, Sense.REPAIR, Sense.RETRY)
)
_WITHIN_ORDER = (
    _NAMING
    | PADDING
    | DETAILS
    | senses(Sense.OF, Sense.SECRET, Sense.TRAIT, Sense.SUM, Sense.GAUGE)
) - {Sense.GLUE}
_AFTER_ORDER = senses(
    Sense.PAUSE, Sense.FOR, Sense.PURPOSE, Sense.BECAUSE, Sense.TOWARD, Sense.VERSUS, Sense.AND
) | senses(Sense.EACH, Sense.IN, Sense.INSTEAD, Sense.EXCEPT, Sense.HELPED_BY, Sense.DIVIDE)
_UNKNOWN = senses(Sense.WORD, Sense.NOISE)


def is_question(sentence: Sentence) -> bool:
    return Sense.QUESTION_MARK in sentence or any(
        _opens_a_question(piece, sentence) for piece in sentence.pieces if piece.among(_ASKING)
    )


def asks_about(first: Piece, last: Piece, sentence: Sentence) -> bool:
    """Whether a question is about the rules of this trait, rather than a polite way to roll it."""
    if not is_question(sentence):
        return Sense.IF in sentence and _supposes(first, sentence) and Sense.ROLL not in sentence
    if sentence.has(senses(Sense.DECLARED, Sense.SLASH)) and not _supposes(first, sentence):
        return False
    own = sentence.around(first, Sense.STOP)
    asking = [p for p in own if p.among(_ASKING) and _opens_a_question(p, sentence)]
    closing = sentence.after(max(own, key=lambda piece: piece.index))
    questioned = Sense.QUESTION_MARK in closing
    ordered = any_among(sentence.leftward(first), _ORDERING)
    if not questioned:
        clause = sentence.around(first)
        asking = [p for p in asking if Sense.INTERROGATIVE in p or p in clause]
    if asking and (questioned or not ordered or asking[0].index < first.index):
        return True
    if _supposes(first, sentence):
        return True
    if not questioned:
        return not (ordered or _has_clean_lead(first, sentence))
    wished = any_among(sentence.leftward(first, Sense.STOP), senses(Sense.WISH))
    bare = not any_among(sentence.around(first), _UNKNOWN) and _has_clean_lead(first, sentence)
    doubted = any_among(own, senses(Sense.BE)) and not ordered
    return doubted or not ((ordered and (wished or _has_clean_lead(first, sentence))) or bare)


def is_secret(sentence: Sentence) -> bool:
    """« Jet secret », but not « un passage secret » nor « je me cache »."""
    for cue in sentence.affirmed(Sense.SECRET):
        previous, following = sentence.before(cue), sentence.after(cue)
        told = previous.among(DETERMINERS | _UNKNOWN | {Sense.ME, Sense.GLUE, Sense.I, Sense.THEY})
        placed = following.among(DETERMINERS | _UNKNOWN | {Sense.TOWARD})
        idiom = len(sentence.words(cue).split()) > 1
        if Sense.ROLL in previous or idiom or not (told or placed):
            return True
    return False


def is_forbidden(first: Piece, sentence: Sentence) -> bool:
    """« Ne lance pas encore l'Esquive. »"""
    lead = list(sentence.leftward(first))
    return any(
        Sense.NOT in piece
        and Sense.ORDER in sentence.before(piece, senses(Sense.ME, Sense.FILLER))
        and not any_among(lead[:position], senses(Sense.ORDER))
        for position, piece in enumerate(lead)
    )


def is_clear_order(first: Piece, last: Piece, sentence: Sentence, *, dice: bool = False) -> bool:
    """Whether overheard words can only be an order to roll, here and now."""
    own = sentence.around(first, Sense.STOP)
    if any_among(own, senses(Sense.SLASH)):
        return True
    talk = _ASKING | senses(Sense.STORY, Sense.ODDS)
    if Sense.VERDICT in sentence or _supposes(first, sentence) or _is_quoted(first, sentence):
        return False
    if any(piece.among(talk) and not _within_a_purpose(piece, sentence) for piece in own):
        return False
    if not (_has_clean_lead(first, sentence) and _has_clean_tail(last, sentence)):
        return False
    lead = list(sentence.leftward(first))
    commanded = any_among(lead, senses(Sense.ORDER))
    closing = sentence.after(max(own, key=lambda piece: piece.index))
    if Sense.QUESTION_MARK in closing and not (commanded and any_among(lead, senses(Sense.YOU))):
        return False
    if any_among(lead, senses(Sense.THEY, Sense.WISH)) and not any_among(lead, senses(Sense.ROLL)):
        return commanded and any_among(lead, senses(Sense.YOU))
    if commanded:
        return True
    if _is_commented(last, sentence):
        return False
    plain = not any_among(own, _UNKNOWN)
    modified = any_among(own, MODIFYING | {Sense.TIMES, Sense.VERSUS, Sense.SCORE})
    if announcing := next((piece for piece in lead if Sense.ROLL in piece), None):
        return plain or not _is_definite(announcing, sentence)
    named = _names_who_rolls(first, last, sentence)
    if any_among(lead, DETERMINERS):
        return plain and (modified or named)
    return (plain and (modified or dice)) or (named and (modified or plain))


def _opens_a_question(piece: Piece, sentence: Sentence) -> bool:
    """Not « pour voir combien ils sont », nor the « quoi » that ends a sentence."""
    tag = Sense.PAUSE in sentence.before(piece) and sentence.before(piece) is not EDGE
    alone = Sense.PAUSE in sentence.after(piece) and Sense.QUESTION_MARK not in sentence.after(
        piece
    )
    return not _within_a_purpose(piece, sentence) and not (tag and alone)


def _within_a_purpose(piece: Piece, sentence: Sentence) -> bool:
    return any_among(sentence.leftward(piece), senses(Sense.PURPOSE))


def _supposes(first: Piece, sentence: Sentence) -> bool:
    return any(
        Sense.IF in piece and not _within_a_purpose(piece, sentence)
        for piece in sentence.leftward(first, Sense.STOP)
    )


def _is_quoted(piece: Piece, sentence: Sentence) -> bool:
    return sum(quote.index < piece.index for quote in sentence.find(Sense.QUOTE)) % 2 == 1


def _has_clean_lead(first: Piece, sentence: Sentence) -> bool:
    """Nothing but the words of an order since the clause, or « donc », or a name, began."""
    ordered = False
    for piece in sentence.leftward(first):
        if not piece.among(_LEAD) or (
            Sense.HAVE in piece and not sentence.after(piece).among(DETAILS)
        ):
            return False
        ordered |= piece.among(_ORDERING)
        if ordered and piece.among(senses(Sense.SO, Sense.AND, Sense.CHARACTER)):
            return not any_among(sentence.leftward(piece), senses(Sense.RELATIVE, Sense.NOT)) or (
                any_among(sentence.leftward(piece), senses(Sense.WISH))
            )
    return True


def _has_clean_tail(last: Piece, sentence: Sentence) -> bool:
    """Not « une recherche d'appartement », nor « le jet d'Esquive est raté »."""
    following = sentence.after(last, _WITHIN_ORDER)
    return following.among(_AFTER_ORDER | {Sense.I, Sense.ADDITION}) or (
        Sense.BE in following and sentence.after(following).among(MODIFYING)
    )


def _is_commented(last: Piece, sentence: Sentence) -> bool:
    """« Esquive à -20, c'est abusé. »"""
    rest = list(sentence.rightward(last, Sense.STOP))
    return any(
        piece.among(senses(Sense.BE, Sense.GLUE))
        and Sense.PAUSE in sentence.before(piece, senses(Sense.FILLER))
        and not any_among(sentence.rightward(piece), MODIFYING)
        for piece in rest
    )


def _is_definite(noun: Piece, sentence: Sentence) -> bool:
    """« Le jet de… » and « ton jet de… » tell of a roll; « un jet de… » asks for one."""
    determiner = sentence.before(noun, senses(Sense.FILLER))
    return determiner.among(DETERMINERS) and Sense.INDEFINITE not in determiner


def _names_who_rolls(first: Piece, last: Piece, sentence: Sentence) -> bool:
    called = sentence.before(first, PADDING | {Sense.PAUSE} | DETAILS)
    owner = sentence.after(last, PADDING | DETAILS | {Sense.FOR, Sense.OF, Sense.TOWARD})
    narrated = called is sentence.before(first) and sentence.words(first).islower()
    return (called.among(_NAMING) and not narrated) or owner.among(_NAMING)
