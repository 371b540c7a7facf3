"""A message as a row of pieces, and the ways to look along it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import wraps
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from assistant.understanding.context import Context
from assistant.understanding.lexicon.lexicon import Lexicon
from assistant.understanding.lexicon.senses import NOTHING, Sense, Senses
from assistant.understanding.lexicon.tokens import Token
from rules.definition import Definition
from rules.games import GAMES

Analysis = TypeVar("Analysis")


class Piece(Struct, eq=False):
    """Words that go together, with all that they may mean."""

    senses: Mapping[Sense, tuple[str, ...]]
    start: int
    end: int
    numbers: tuple[int, ...] = ()
    guessed: bool = False  # By spelling or by sound.
    denied: bool = False  # « Pas surpris », « sans le -10 ».
    index: int = -1
    tokens: range = range(0)

    def __contains__(self, sense: Sense) -> bool:
        return sense in self.senses

    def among(self, senses: Senses) -> bool:
        return not senses.isdisjoint(self.senses)

    def value(self, sense: Sense) -> str:
        return self.senses[sense][0]

    @property
    def number(self) -> int:
        return self.numbers[-1]

    @property
    def signed(self) -> int:
        return -self.number if Sense.MINUS in self else self.number

    def without(self, senses: Senses) -> "Piece":
        kept = {sense: ids for sense, ids in self.senses.items() if senses.isdisjoint((sense,))}
        return replace(self, senses=kept or {Sense.FILLER: ("",)})

    def meaning(self, sense: Sense, *values: str) -> "Piece":
        return replace(self, senses={sense: values or ("",)})


EDGE = Piece({Sense.PAUSE: ("",), Sense.STOP: ("",)}, 0, 0)
"""What lies before the first piece and after the last."""


class Sentence:
    def __init__(
        self,
        text: str,
        tokens: Sequence[Token],
        pieces: Iterable[Piece],
        context: Context,
        lexicon: Lexicon,
    ) -> None:
        self.text = text
        self.tokens = tokens
        self.as_typed: Sentence | None = None  # If the table's own words were replaced in it.
        self.worked_out: dict[object, Any] = {}
        self.pieces = list(pieces)
        self.context = context
        self.lexicon = lexicon
        self.game = lexicon.game
        self._by_sense: dict[Sense, list[Piece]] = {}
        for index, piece in enumerate(self.pieces):
            piece.index = index
            for sense in piece.senses:
                self._by_sense.setdefault(sense, []).append(piece)

    def __contains__(self, sense: Sense) -> bool:
        return sense in self._by_sense

    @property
    def definition(self) -> Definition:
        """The rules of the table's game, as its file gives them."""
        return GAMES[self.context.roster.game].definition

    def of(self, pieces: Iterable[Piece]) -> "Sentence":
        """The same message, read as other pieces."""
        return Sentence(self.text, self.tokens, map(replace, pieces), self.context, self.lexicon)

    def with_piece(self, old: Piece, new: Piece) -> "Sentence":
        return self.of(new if piece is old else piece for piece in self.pieces)

    def has(self, senses: Senses) -> bool:
        return not senses.isdisjoint(self._by_sense)

    def find(self, sense: Sense) -> list[Piece]:
        return self._by_sense.get(sense, [])

    def select(self, senses: Senses) -> list[Piece]:
        return [piece for piece in self.pieces if piece.among(senses)] if self.has(senses) else []

    def affirmed(self, sense: Sense) -> list[Piece]:
        return [piece for piece in self.find(sense) if not piece.denied]

    def words(self, first: Piece, last: Piece | None = None) -> str:
        """As they were typed."""
        return self.text[first.start : (last or first).end]

    def before(self, piece: Piece, skipping: Senses = NOTHING) -> Piece:
        for index in range(piece.index - 1, -1, -1):
            if not self.pieces[index].among(skipping):
                return self.pieces[index]
        return EDGE

    def after(self, piece: Piece, skipping: Senses = NOTHING) -> Piece:
        if piece is not EDGE:
            for index in range(piece.index + 1, len(self.pieces)):
                if not self.pieces[index].among(skipping):
                    return self.pieces[index]
        return EDGE

    def leftward(self, piece: Piece, until: Sense = Sense.PAUSE) -> Iterator[Piece]:
        """The pieces before one, nearest first, within its clause."""
        for index in range(piece.index - 1, -1, -1):
            if until in self.pieces[index]:
                return
            yield self.pieces[index]

    def rightward(self, piece: Piece, until: Sense = Sense.PAUSE) -> Iterator[Piece]:
        for index in range(piece.index + 1, len(self.pieces)):
            if until in self.pieces[index]:
                return
            yield self.pieces[index]

    def around(self, piece: Piece, until: Sense = Sense.PAUSE) -> list[Piece]:
        return [*self.leftward(piece, until), piece, *self.rightward(piece, until)]

    def between(self, first: Piece, last: Piece) -> list[Piece]:
        return self.pieces[first.index + 1 : last.index]

    def parts(self) -> Iterator[list[Piece]]:
        """Its sentences, each with the punctuation that ends it."""
        start = 0
        for stop in (*self.find(Sense.STOP), *self.pieces[-1:]):
            if stop.index >= start:
                yield self.pieces[start : stop.index + 1]
                start = stop.index + 1

    def is_plain(self, *, but_for: int = 0) -> bool:
        """Whether all its words are known, but for so many."""
        return len(self.find(Sense.WORD)) + len(self.find(Sense.NOISE)) <= but_for


def any_among(pieces: Iterable[Piece], senses: Senses) -> bool:
    return any(piece.among(senses) for piece in pieces)


def once_per_sentence(analysis: Callable[[Sentence], Analysis]) -> Callable[[Sentence], Analysis]:
    """For what several readers need. None of them may change the result."""

    @wraps(analysis)
    def remembered(sentence: Sentence) -> Analysis:
        if analysis not in sentence.worked_out:
            sentence.worked_out[analysis] = analysis(sentence)
        result: Analysis = sentence.worked_out[analysis]
        return result

    return remembered
