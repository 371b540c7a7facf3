"""Show why a sentence is read as it is: its pieces, the rival readings, and the one chosen."""

from msgspec import json

from assistant import limits
from assistant.requests import Request
from assistant.understanding.clauses.repairs import repaired
from assistant.understanding.context import Context
from assistant.understanding.lexicon.sentence import Piece
from assistant.understanding.preparation import prepared
from assistant.understanding.ranking import Ranked, ranked
from assistant.understanding.readers import is_too_long
from assistant.understanding.reading import understand
from assistant.understanding.secrecy import secrecy

_LEAST_SHOWN = 0.02  # Of an intent that nothing was read for. Every candidate is shown.


def explain(text: str, context: Context) -> str:
    sentence = prepared(text[: limits.MESSAGE_CHARACTERS], context)
    pieces = sentence.pieces if is_too_long(sentence) else repaired(sentence).pieces
    rows = [(" ".join(sentence.words(piece).split()), _meaning(piece)) for piece in pieces]
    width = max((len(words) for words, _ in rows), default=0)
    lines = [f"{words:{width}}  {meaning}" for words, meaning in rows]
    if sentence.pieces:
        rivals = [it for it in ranked(sentence) if it.candidate or it.probability >= _LEAST_SHOWN]
        lines += ["", *map(_rival, rivals), f"{secrecy(sentence):4.0%} secret"]
    return "\n".join([*lines, f"→ {_as_json(understand(text, context))}"])


def _meaning(piece: Piece) -> str:
    senses = [
        f"{sense}={'|'.join(ids)}" if ids[0] else sense for sense, ids in piece.senses.items()
    ]
    notes = [*map(str, piece.numbers), *["guessed"] * piece.guessed, *["denied"] * piece.denied]
    return ", ".join(senses) + (f" ({', '.join(notes)})" if notes else "")


def _rival(option: Ranked) -> str:
    line = f"{option.probability:4.0%} {option.intent}"
    if option.request is None or option.account is None:
        return line
    unused = ", ".join(option.sentence.words(piece) for _, piece in option.account.unused)
    return f"{line} {_as_json(option.request)}" + (f"\n       unused: {unused}" if unused else "")


def _as_json(request: Request) -> str:
    return json.format(json.encode(request), indent=0).decode()
