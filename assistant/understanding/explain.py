"""Show why a sentence is read as it is: the pieces found, and the reading chosen."""

from msgspec import json

from assistant.understanding.context import Context
from assistant.understanding.lexicon.sentence import Piece
from assistant.understanding.reading import read


def explain(text: str, context: Context) -> str:
    request, sentence = read(text, context)
    rows = [(" ".join(sentence.words(piece).split()), _meaning(piece)) for piece in sentence.pieces]
    width = max((len(words) for words, _ in rows), default=0)
    reading = json.format(json.encode(request), indent=0).decode()
    return "\n".join([*(f"{words:{width}}  {meaning}" for words, meaning in rows), f"→ {reading}"])


def _meaning(piece: Piece) -> str:
    senses = [
        f"{sense}={'|'.join(ids)}" if ids[0] else sense for sense, ids in piece.senses.items()
    ]
    notes = [*map(str, piece.numbers), *["guessed"] * piece.guessed, *["denied"] * piece.denied]
    return ", ".join(senses) + (f" ({', '.join(notes)})" if notes else "")
