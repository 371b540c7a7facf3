"""Which names, numbers, dice and rule words of a sentence a request leaves unused."""

from msgspec import Struct

from assistant.understanding.candidates import Candidate
from assistant.understanding.lexicon.senses import PADDING, SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.lexicon.tokens import fold

# A piece that has several of these senses is accounted for under the first.
_MATTERING = (
    *(Sense.DIE, Sense.PLUS, Sense.MINUS, Sense.CHARACTER, Sense.SITUATION, Sense.GAUGE),
    *(Sense.TRAIT, Sense.STAT, Sense.WEAPON, Sense.USE, Sense.DECLARED, Sense.SCORE),
    *(Sense.TARGET, Sense.TIMES, Sense.NUMBER, Sense.QUANTITY, Sense.VERB),
)
_ANY_MATTERING = frozenset(_MATTERING)
FIGURES = SIGNED | Sense.DIE | Sense.DECLARED | Sense.SCORE | Sense.NUMBER | Sense.TARGET
_SMALL = PADDING | Sense.PAUSE
_SPEAKER = object()
_NOTHING_SAID = (None, ())


class Account(Struct):
    unused: list[tuple[Sense, Piece]]
    unexplained: list[Piece]  # Those, and every other piece of which nothing was made.
    explained: list[Piece]
    falls_on_speaker: bool  # The request is about a character, and names none.

    @property
    def held(self) -> list[Piece]:
        """The names, numbers, dice and rule words that it uses."""
        return [piece for piece in self.explained if piece.among(_ANY_MATTERING)]

    def explains_more_than(self, other: "Account") -> bool:
        return {it.start for it in self.unexplained} < {it.start for it in other.unexplained}


def account(candidate: Candidate, sentence: Sentence) -> Account:
    values: set[object] = set()
    _gather(candidate.request, values)
    falls_on_speaker = _SPEAKER in values
    if falls_on_speaker:
        values.add(sentence.context.speaker)
    quoted = f" {' '.join(fold(value) for value in values if isinstance(value, str))} "
    claimed = {piece.start for piece in (candidate.anchor, *candidate.used)}
    found = Account([], [], [], falls_on_speaker)
    for piece in sentence.pieces:
        if piece.start in claimed:
            found.explained.append(piece)
        elif not piece.among(_SMALL):
            sense = next(filter(piece.senses.__contains__, _MATTERING), None)
            is_held = sense and _is_held(piece, values)
            if is_held or f" {fold(sentence.words(piece))} " in quoted:
                found.explained.append(piece)
                continue
            found.unexplained.append(piece)
            if sense:
                found.unused.append((sense, piece))
    return found


def _is_held(piece: Piece, values: set[object]) -> bool:
    named = any(value and value in values for ids in piece.senses.values() for value in ids)
    return piece.denied or named or (bool(piece.numbers) and abs(piece.number) in values)


def _gather(part: object, values: set[object]) -> None:
    """Every name and number in a request. Its `who` is None where the speaker is meant."""
    match part:
        case bool():
            pass
        case int():
            values.add(abs(part))
        case str():
            values.update((part, part.partition(":")[0]))
        case Struct():
            for field in part.__struct_fields__:
                value = getattr(part, field)
                if field == "who" and (value is None or value == (None,)):
                    values.add(_SPEAKER)
                elif value not in _NOTHING_SAID:
                    _gather(value, values)
        case dict():
            _gather((*part, *part.values()), values)
        case tuple() | list():
            for each in part:
                _gather(each, values)
