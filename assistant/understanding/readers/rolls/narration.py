"""The story told around an order. It says who and how hard, and gives no orders of its own."""

from assistant.understanding.lexicon.senses import DETAILS, NAMING, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.rolls.traits import CLEAR, Mention

_WORDS_IN_A_STORY = 2
# What a word of the story can be mistaken for.
_MISLEADING = (
    (Sense.NUMBER | Sense.TIMES | Sense.HALF | Sense.ENDING | Sense.USE)
    | (Sense.REMOVE | Sense.SET | Sense.GAIN | Sense.LOSE | Sense.UNDO | Sense.RULE_TALK)
    | (Sense.VERSUS | Sense.EACH | Sense.INSTEAD | Sense.IF | Sense.SHEET | Sense.OTHERS)
)


def without_narration(sentence: Sentence, traits: list[Mention]) -> Sentence:
    """The same message, with what only looks like part of the order read as plain words."""
    if not any(mention.strength >= CLEAR for mention in traits):
        return sentence
    ordered = {mention.first for mention in traits if mention.strength >= CLEAR}
    muted = set(_dialogue(sentence, ordered))
    for part in sentence.parts():
        told = sum(Sense.WORD in piece for piece in part) >= _WORDS_IN_A_STORY
        if told and ordered.isdisjoint(part) and not any_among(part, Sense.DECLARED):
            muted.update(piece for piece in part if _misleads(piece, sentence))
    if not muted:
        return sentence
    return sentence.of(p.meaning(Sense.WORD) if p in muted else p for p in sentence.pieces)


def _misleads(piece: Piece, sentence: Sentence) -> bool:
    if Sense.SECRET in piece:
        clause = sentence.around(piece)
        return any_among(clause, Sense.WORD) and not any_among(clause, Sense.ROLL | Sense.ORDER)
    sized = sentence.before(piece, Sense.OF | Sense.WORD).among(Sense.BONUS | Sense.PENALTY)
    return piece.among(_MISLEADING) and not piece.among(Sense.SITUATION | Sense.SCORE) and not sized


def _dialogue(sentence: Sentence, ordered: set[Piece]) -> list[Piece]:
    """What a character says between quotation marks."""
    quotes = sentence.find(Sense.QUOTE)
    spoken = (sentence.between(*pair) for pair in zip(quotes[::2], quotes[1::2], strict=False))
    return [
        piece
        for line in spoken
        if ordered.isdisjoint(line) and any_among(line, Sense.WORD)
        for piece in line
        if piece.among(DETAILS | NAMING | _MISLEADING | Sense.INTERROGATIVE | Sense.QUESTION_MARK)
    ]
