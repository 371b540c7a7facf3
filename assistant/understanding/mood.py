"""Whether words said to us ask for something to be done, or ask about the rules."""

from assistant.understanding.lexicon.senses import (
    DETAILS,
    DETERMINERS,
    NAMING,
    PADDING,
    SIGNED,
    SPEAKER,
    UNKNOWN,
    Sense,
)
from assistant.understanding.lexicon.sentence import EDGE, Piece, Sentence, any_among

ASKING = Sense.INTERROGATIVE | Sense.RULE_TALK | Sense.EXPLAIN
ORDERING = Sense.ORDER | Sense.ROLL | Sense.SLASH
_OF_THE_GAME = (
    DETAILS | Sense.TRAIT | Sense.VERB | Sense.GAUGE | Sense.VERDICT | Sense.DIE | Sense.RETRY
)
_OF_THE_GAME |= Sense.BONUS | Sense.PENALTY
_WONDERING = UNKNOWN | Sense.BE | Sense.HAVE | Sense.WISH
_POLITE = Sense.ASKS_US | Sense.PLEASE | Sense.WANTS
_MOOD_MARKS = Sense.QUESTION_MARK | Sense.IF | Sense.RULE_TALK


def unhedged(sentence: Sentence) -> Sentence:
    """« Si j'ai bien compris, …, tu peux le lancer ? » is an order. Take off its question form."""
    if not sentence.has(_MOOD_MARKS) or _seeks_knowledge(sentence):
        return sentence
    wonders = Sense.QUESTION_MARK in sentence and sentence.has(Sense.RULE_TALK | Sense.IF)
    polite = sentence.has(_POLITE) and (Sense.ASKS_US in sentence or not wonders)
    if not (polite or _ends_with_an_order(sentence)):
        return sentence
    return sentence.of(piece.without(_MOOD_MARKS) for piece in sentence.pieces)


def _ends_with_an_order(sentence: Sentence) -> bool:
    """« Tu me prêtes trois d10 ? Lance-les. »"""
    *earlier, last = sentence.parts()
    ordered = last[0].among(Sense.ORDER | Sense.UNDO)
    return bool(earlier) and ordered and not any_among(last, UNKNOWN | Sense.QUESTION_MARK)


def is_question(sentence: Sentence) -> bool:
    return Sense.QUESTION_MARK in sentence or bool(_question_words(sentence.pieces, sentence))


def wonders_in_general(sentence: Sentence) -> bool:
    """« Le malus, il augmente à chaque tour, c'est ça »: said of nobody, and unsure."""
    personal = NAMING | Sense.DECLARED | Sense.SLASH | Sense.MY | Sense.ASKS_US | Sense.PLEASE
    speaks = any(Sense.IMPERSONAL not in subject for subject in sentence.find(Sense.I))
    general = Sense.IMPERSONAL in sentence and not sentence.has(personal)
    unsure = Sense.OR in sentence or any_among(sentence.pieces[-2:], Sense.TAG)
    asked = Sense.QUESTION_MARK in sentence.pieces[-1] or Sense.RULE_TALK in sentence
    return general and (unsure or (asked and not speaks))


def asks_about(first: Piece, sentence: Sentence) -> bool:
    """Whether a sentence asks about the rules of what begins at a piece, or asks to roll it."""
    supposed = _supposes_play(first, sentence)
    lead = list(sentence.leftward(first))
    ordered = any_among(lead, ORDERING) or Sense.ROLL in sentence.after(first)
    if not is_question(sentence):
        return supposed and not (ordered or Sense.ROLL in sentence)
    # « Un 6 au dé compte pour combien ? » declares no die of anyone's.
    last = sentence.around(first)[-1]
    supposed |= Sense.HOW_MUCH in last and not sentence.has(SPEAKER | NAMING)
    if sentence.has(Sense.DECLARED | Sense.SLASH) and not supposed:
        return False
    own = sentence.around(first, Sense.STOP)
    asking = _question_words(own, sentence)
    if not ends_in_a_question_mark(first, sentence):
        if ordered:
            return any(
                piece in lead or (piece is last and Sense.HOW_MUCH in piece) for piece in asking
            )
        asked = any(_asks_unmarked(piece, first, sentence) for piece in asking)
        untold = Sense.QUESTION_MARK in sentence and any_among(lead, UNKNOWN | Sense.NOT)
        return asked or supposed or untold
    if (
        asking
        or supposed
        or Sense.MOVE in first
        or (any_among(own, Sense.OR) and any_among(own, UNKNOWN))
    ):
        return True
    # « Perception ? » and « je peux faire un jet d'Esquive ? » only hesitate.
    opposed = any_among(own, Sense.VERSUS) and any_among(own, Sense.CHARACTER)
    return not (ordered or opposed) and any_among(own, _WONDERING)


def _asks_unmarked(cue: Piece, first: Piece, sentence: Sentence) -> bool:
    """With no question mark, a question word in another clause may be only an aside."""
    clause = sentence.around(cue)
    if first in clause or (Sense.EXPLAIN in cue and cue.index < first.index):
        return True
    if Sense.INTERROGATIVE not in cue:
        return False
    pointed = Sense.PAUSE in sentence.after(cue) or any_among(clause, _OF_THE_GAME)
    embedded = sentence.before(cue).among(Sense.WORD | Sense.SHOW)
    # Who ends with a full stop would have ended a question with its mark.
    stated = Sense.STOP in sentence.pieces[-1]
    return pointed or not (embedded or stated or sentence.has(SIGNED | Sense.ROLL))


def ends_in_a_question_mark(piece: Piece, sentence: Sentence) -> bool:
    rest = sentence.pieces[piece.index :]
    return Sense.QUESTION_MARK in next((each for each in rest if Sense.STOP in each), EDGE)


def is_negated(cue: Piece, sentence: Sentence) -> bool:
    """« Ne supprime pas Kader », « ce n'est pas la fin du combat », « on ne joue pas aux … »."""
    between = PADDING | Sense.TOWARD | Sense.IN | Sense.ME | Sense.ADDITION | Sense.CHOOSE
    return Sense.NOT in sentence.before(cue, between) or Sense.NOT in sentence.after(cue, Sense.ME)


def is_forbidden(first: Piece, sentence: Sentence) -> bool:
    """« Ne lance pas encore l'Esquive. »"""
    for piece in sentence.leftward(first):
        if Sense.NOT in piece:
            verbs = sentence.before(piece, Sense.ME | Sense.FILLER), sentence.after(piece)
            return any_among(verbs, Sense.ORDER)
        if Sense.ORDER in piece and Sense.NOT not in sentence.before(piece):
            return False
    return False


def states_a_purpose(piece: Piece, sentence: Sentence) -> bool:
    """Within « pour voir combien ils sont », nothing is asked or supposed."""
    return any_among(sentence.leftward(piece), Sense.PURPOSE)


def suppositions(first: Piece, sentence: Sentence) -> list[Piece]:
    earlier = sentence.leftward(first, Sense.STOP)
    return [p for p in earlier if Sense.IF in p and not states_a_purpose(p, sentence)]


def _supposes_play(first: Piece, sentence: Sentence) -> bool:
    """« Si je rate », and not « si j'ai bien compris »."""
    clauses = (sentence.rightward(cue) for cue in suppositions(first, sentence))
    return any(any_among(clause, _OF_THE_GAME) for clause in clauses)


def _seeks_knowledge(sentence: Sentence) -> bool:
    asking = _question_words(sentence.pieces, sentence)
    return any(Sense.RULE_TALK not in piece for piece in asking)


def _question_words(pieces: list[Piece], sentence: Sentence) -> list[Piece]:
    return [
        piece
        for piece in pieces
        if piece.among(ASKING)
        and not states_a_purpose(piece, sentence)
        and not _is_a_tic(piece, sentence)
    ]


def _is_a_tic(piece: Piece, sentence: Sentence) -> bool:
    """The « quoi » that ends a sentence, and the « comment » of « je ne sais pas comment »."""
    previous, following = sentence.before(piece), sentence.after(piece)
    if Sense.WHAT_OF_IT in piece and Sense.PAUSE in following:
        return any_among(sentence.pieces[: piece.index], Sense.TRAIT | Sense.DIE)
    if (
        Sense.RULE_TALK in piece
        and Sense.CHARACTER in previous
        and Sense.BE in sentence.before(previous, DETERMINERS)
    ):
        return True  # « C'est Nyx qui lance. »
    trails = (
        previous.among(DETAILS | Sense.PAUSE | Sense.TRAIT | Sense.NOT) and previous is not EDGE
    )
    alone = trails and Sense.PAUSE in following and " " not in sentence.words(piece)
    shrug = Sense.SHRUG in sentence.before(piece, Sense.GLUE | Sense.FILLER)
    return (alone and Sense.QUESTION_MARK not in following) or (shrug and sentence.has(ORDERING))


def did_not_happen(piece: Piece, sentence: Sentence) -> bool:
    """« J'ai failli prendre 12 dégâts », « Kader peut prendre 30 dégâts »."""
    clause = list(sentence.leftward(piece))
    able = any(Sense.WISH in each and sentence.before(each).among(NAMING) for each in clause)
    return able or any_among(clause, Sense.NEARLY | Sense.LAST_EVENING | Sense.IF)
