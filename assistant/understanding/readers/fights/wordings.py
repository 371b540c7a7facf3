"""What the readers of a fight share: its set phrases (`templates/fights.toml`), and amounts."""

from collections.abc import Iterable, Sequence
from functools import cache

import locales
from assistant.requests import Request, Several
from assistant.understanding import templates
from assistant.understanding.lexicon.phrases import stem
from assistant.understanding.lexicon.senses import SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.lexicon.tokens import fold
from assistant.understanding.templates import Found
from rules.dice import Dice

said = templates.SetPhrases("fights").said


def pieces_of(phrases: Iterable[Found]) -> list[Piece]:
    return [piece for found in phrases for piece in found.covered]


def is_said_of_the_target(piece: Piece, sentence: Sentence) -> bool:
    """« La cible est au sol »."""
    named = pieces_of(said(sentence, "the_target"))
    return any(each in named for each in sentence.leftward(piece))


def named_by_a_word(
    section: str, sentence: Sentence
) -> tuple[str, list[Piece]] | tuple[None, list[Piece]]:
    """The id in a section of the game's vocabulary whose single word is there, and its piece."""
    roster = sentence.context.roster
    ids = _ids_by_stem(roster.language, roster.game, section)
    for piece in sentence.pieces:
        for position in piece.tokens:
            if key := ids.get(stem(sentence.tokens[position].word)):
                return key, [piece]
    return None, []


@cache
def _ids_by_stem(language: str, game: str, section: str) -> dict[str, str]:
    listed = locales.terms(language, game, section)
    return {stem(fold(word)): key for key, words in listed.items() for word in words}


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


def together(requests: Sequence[Request]) -> Request:
    return Several(tuple(requests)) if len(requests) > 1 else requests[0]
