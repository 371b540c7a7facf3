"""From runs of tokens and set phrases to the pieces that they cover."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from msgspec.structs import replace

from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import EDGE, Piece, Sentence, once_per_sentence
from assistant.understanding.templates import Found


class Spanning(Protocol):
    @property
    def tokens(self) -> range: ...


def piece_at(position: int, sentence: Sentence) -> Piece:
    return _pieces_by_token(sentence).get(position, EDGE)


def pieces_in(sentence: Sentence, *spans: range) -> list[Piece]:
    pieces = (piece_at(position, sentence) for span in spans for position in span)
    return [piece for piece in dict.fromkeys(pieces) if piece is not EDGE]


def pieces_under(sentence: Sentence, *things: Spanning | None) -> list[Piece]:
    return pieces_in(sentence, *(thing.tokens for thing in things if thing))


def typed(span: range, sentence: Sentence) -> str:
    return sentence.text[sentence.tokens[span[0]].start : sentence.tokens[span[-1]].end]


def in_one_clause(first: int, last: int, sentence: Sentence) -> bool:
    between = range(min(first, last), max(first, last))
    return all(Sense.PAUSE not in piece for piece in pieces_in(sentence, between))


def overlap(first: range, second: range) -> bool:
    return first.start < second.stop and second.start < first.stop


@once_per_sentence
def _pieces_by_token(sentence: Sentence) -> dict[int, Piece]:
    return {position: piece for piece in sentence.pieces for position in piece.tokens}


def pieces_of(phrases: Iterable[Found]) -> list[Piece]:
    return [piece for found in phrases for piece in found.covered]


def muted(pieces: Sequence[Piece], sentence: Sentence) -> Sentence:
    """The same sentence, in which these pieces have served and mean nothing more."""
    if not pieces:
        return sentence
    starts = {piece.start for piece in pieces}
    return sentence.of(
        replace(it.meaning(Sense.GLUE), numbers=()) if it.start in starts else it
        for it in sentence.pieces
    )
