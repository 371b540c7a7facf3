"""What an unsigned number is for: a score, a die, a modifier, or only the story."""

from assistant.understanding.lexicon.senses import (
    DETAILS,
    DETERMINERS,
    PADDING,
    SIGNED,
    UNKNOWN,
    Sense,
)
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among

_AROUND_SCORE = PADDING | (
    Sense.PAUSE
    | Sense.TOWARD
    | Sense.OF
    | Sense.IN
    | Sense.FOR
    | Sense.CHARACTER
    | Sense.TIMES
    | Sense.ROLL
)
_NAMED_ROLES = {
    Sense.TARGET_WORD: Sense.TARGET,
    Sense.BONUS: Sense.PLUS,
    Sense.PENALTY: Sense.MINUS,
    Sense.SCORE_WORD: Sense.SCORE,
    Sense.DIE_WORD: Sense.DECLARED,
    Sense.MODIFIER_WORD: Sense.NUMBER,
}
_SMALLEST_IN_WORDS = 5  # Under this, a number in words is more often part of the story.


def role_of(piece: Piece, edges: set[int], sentence: Sentence) -> Sense | None:
    """What a number is for: NUMBER if that is not clear, None if it belongs to the story."""
    if Sense.SCORE in piece and 0 < piece.number < sentence.game.lowest_usual_score:
        return Sense.NUMBER  # « Niveau 3 » is no score, where scores run to 100.
    for sense in (Sense.DECLARED, Sense.MARGIN, Sense.SCORE):
        if sense in piece:
            return sense
    if Sense.DIVIDE in piece and piece.number != 2 and sentence.before(piece).index in edges:
        return Sense.NUMBER
    counted = sentence.after(piece, Sense.GLUE | Sense.OF)
    if Sense.NUMBER not in piece or Sense.GAUGE in counted:
        return None
    if any_among(sentence.rightward(piece), Sense.HELPS):
        return None
    if role := _named_role(piece, sentence) or _role_by_place(piece, edges, sentence):
        return role
    others = (each for each in sentence.select(SIGNED | Sense.SCORE) if each is not piece)
    repeats = any(each.numbers == piece.numbers for each in others)
    if repeats and sentence.after(piece).among(Sense.PAUSE | Sense.FOR):
        return None  # « Moins trente, oui, trente. »
    announced = Sense.INDEFINITE in sentence.before(piece) and not _is_round(piece, sentence)
    shown = (announced or Sense.THREW in sentence) and Sense.DECLARED not in sentence
    left_over = Sense.DECLARED if shown and Sense.AT not in piece else Sense.NUMBER
    return left_over if _may_matter(piece, edges, sentence) else None


def _is_round(piece: Piece, sentence: Sentence) -> bool:
    return piece.number in sentence.game.round_modifiers


def _named_role(piece: Piece, sentence: Sentence) -> Sense | None:
    """« Un malus, à cause du bruit, de 20 », « Nyx a fait 51 et le garde 27 »."""
    declared = any(each.index < piece.index for each in sentence.find(Sense.DECLARED))
    named = Sense.CHARACTER in sentence.before(piece, Sense.THEY | Sense.PAUSE)
    if declared and (named or Sense.THEY in sentence.before(piece)):
        return Sense.DECLARED
    for earlier in sentence.leftward(piece):
        if role := next((role for word, role in _NAMED_ROLES.items() if word in earlier), None):
            return None if earlier.denied else role
        if earlier.among(DETAILS | Sense.TRAIT):
            break
    return None


def _role_by_place(piece: Piece, edges: set[int], sentence: Sentence) -> Sense | None:
    previous, following = sentence.before(piece), sentence.after(piece)
    rolled_for = sentence.after(following, DETERMINERS)
    owned = rolled_for.index in edges and rolled_for is not sentence.after(following)
    on_a_roll = Sense.TOWARD in following and (owned or Sense.ROLL in rolled_for)
    if on_a_roll and not _is_round(piece, sentence) and previous.index not in edges:
        return Sense.DECLARED  # « Quarante-sept sur mon Esquive ».
    beside_trait = (
        sentence.before(piece, _AROUND_SCORE).index in edges
        or sentence.after(piece, Sense.OF | Sense.IN).index in edges
    )
    apart = following.among(Sense.WORD | Sense.QUESTION_MARK) and previous.among(
        Sense.PAUSE | Sense.FILLER
    )
    # « 15 de brouillard » and « 20 de difficulté » measure something else.
    measured = sentence.after(following) if Sense.OF in following else piece
    apart |= measured.among(Sense.WORD | Sense.MODIFIER_WORD) and measured.index not in edges
    if not beside_trait or apart:
        return None
    # Where scores are signed, « Perception 15 » may as well be a difficulty or a die.
    return Sense.NUMBER if sentence.game.signed_scores else Sense.SCORE


def _may_matter(piece: Piece, edges: set[int], sentence: Sentence) -> bool:
    """« Hangar 12 » and « à nous deux » do not; a number that stands alone, or is round, may."""
    clause = sentence.around(piece)
    if piece.number < _SMALLEST_IN_WORDS and sentence.words(piece).isalpha():
        return False
    previous, following = sentence.before(piece), sentence.after(piece)
    if Sense.NOT in following or not any_among((previous, following), UNKNOWN | Sense.UNIT):
        return piece.number >= _SMALLEST_IN_WORDS or not any_among(clause, UNKNOWN)
    in_order = any(each.index in edges for each in sentence.around(piece, Sense.STOP))
    labelled = Sense.WORD in previous and sentence.before(previous).among(DETERMINERS)
    read_out = Sense.INDEFINITE in previous
    return in_order and (read_out or (_is_round(piece, sentence) and not labelled))
