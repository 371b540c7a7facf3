"""What the readers of a fight share: its set phrases (`templates/fights.toml`), and amounts."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from assistant.requests import Request, Several
from assistant.understanding import templates
from assistant.understanding.lexicon.senses import SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.readers.campaign.wordings import game_names, pieces_under
from assistant.understanding.templates import Found
from rules.dice import Dice

said = templates.SetPhrases("fights").said


def pieces_of(phrases: Iterable[Found]) -> list[Piece]:
    return [piece for found in phrases for piece in found.covered]


def is_said_of_the_target(piece: Piece, sentence: Sentence) -> bool:
    """« La cible est au sol »."""
    named = pieces_of(said(sentence, "the_target"))
    return any(each in named for each in sentence.leftward(piece))


def first_named(section: str, sentence: Sentence) -> tuple[str | None, list[Piece]]:
    """The first id of a section of the game's vocabulary that is named, and its pieces."""
    name = next(iter(game_names(section, sentence)), None)
    return name.key if name else None, pieces_under(sentence, name)


def muted(pieces: Sequence[Piece], sentence: Sentence) -> Sentence:
    """The same sentence, in which these pieces have served and mean nothing more."""
    if not pieces:
        return sentence
    starts = {piece.start for piece in pieces}
    return sentence.of(
        replace(it.meaning(Sense.GLUE), numbers=()) if it.start in starts else it
        for it in sentence.pieces
    )


def penetration_of(sentence: Sentence) -> int | None:
    return next((found.numbers[0] for found in said(sentence, "penetration")), None)


def damage_kind(sentence: Sentence) -> str:
    return first_named("damage_kinds", sentence)[0] or ""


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
