"""The number of a copy, as it is said aloud: « le sbire un », « le sbire numéro deux »."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.understanding.context import split_number
from assistant.understanding.lexicon.senses import DETERMINERS, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.lexicon.tokens import is_a_number_sign, is_a_numeral

# After these, « un » is an article: « pour le sbire un jet de Perception ».
_COUNTED = Sense.ROLL | Sense.GAUGE | Sense.UNIT | Sense.PENALTY | Sense.BONUS | Sense.DIE_WORD


def with_copy_numbers(sentence: Sentence) -> list[Piece]:
    """Each such number as a bare figure, straight after the name."""
    return list(_pieces(sentence)) if Sense.CHARACTER in sentence else sentence.pieces


def _pieces(sentence: Sentence) -> Iterator[Piece]:
    for piece in sentence.pieces:
        if _is_a_sign(piece, sentence):
            continue
        if _is_a_sign(sentence.before(piece), sentence) or _is_number_one(piece, sentence):
            number = sentence.tokens[piece.tokens.start].number or 0
            yield replace(piece.meaning(Sense.NUMBER), numbers=(number,))
        else:
            yield piece


def _is_a_sign(piece: Piece, sentence: Sentence) -> bool:
    """The « numéro » between a group's name and a number."""
    following = sentence.after(piece).tokens
    return (
        _follows_a_group(piece, sentence)
        and is_a_number_sign(sentence.tokens[piece.tokens.start], sentence.lexicon.language)
        and len(following) == 1
        and sentence.tokens[following.start].number is not None
    )


def _is_number_one(piece: Piece, sentence: Sentence) -> bool:
    if Sense.INDEFINITE not in piece or not _follows_a_group(piece, sentence):
        return False
    link = sentence.before(sentence.before(piece), DETERMINERS)
    following = sentence.after(piece)
    # « Donne au sbire un couteau ».
    is_given = Sense.ADDRESSEE in link and following.among(Sense.WORD | Sense.WEAPON)
    is_an_article = is_given or following.among(_COUNTED)
    token = sentence.tokens[piece.tokens.start]
    return is_a_numeral(token, sentence.lexicon.language) and not is_an_article


def _follows_a_group(piece: Piece, sentence: Sentence) -> bool:
    name = sentence.before(piece)
    if Sense.CHARACTER not in name or sentence.tokens[name.tokens[-1]].number is not None:
        return False
    return any(split_number(each)[1] for each in name.senses[Sense.CHARACTER])
