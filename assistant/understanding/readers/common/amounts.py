"""An amount of harm or healing: dice, a number, or their sum."""

from assistant.understanding.lexicon.senses import SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from rules.dice import Dice


def amount_at(first: Piece, sentence: Sentence) -> tuple[Dice, list[Piece]]:
    """The dice, or the signed number, that begin at a piece: « 1d10/2 + 2 »."""
    if Sense.DIE not in first:
        return Dice((), first.signed), [first]
    dice, pieces = Dice.of(*(1, *first.numbers)[-2:]), [first]
    while True:
        piece = sentence.after(pieces[-1])
        following = sentence.after(piece)
        if Sense.DIVIDE in piece and piece.number:
            dice //= piece.number
        elif piece.among(SIGNED):
            dice += piece.signed
        elif Sense.SUM in piece and Sense.DIE in following:
            dice += Dice.of(*(1, *following.numbers)[-2:])
            pieces.append(piece)
            piece = following
        else:
            return dice, pieces
        pieces.append(piece)
