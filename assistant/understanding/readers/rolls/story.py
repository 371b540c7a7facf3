"""The story told around an order. It says who and how hard, and gives no orders of its own."""

import re
from itertools import takewhile

from assistant.understanding.lexicon.senses import (
    DETAILS,
    MODIFYING,
    NAMING,
    PADDING,
    UNKNOWN,
    Sense,
)
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.common.spans import muted, pieces_of
from assistant.understanding.readers.rolls.past import said
from assistant.understanding.readers.rolls.threats import words_of_failure
from assistant.understanding.readers.rolls.traits import CLEAR, mentions

_BRACKETED = re.compile(r"\[[^\[\]]*\]")
_ITALICS = re.compile(r"(?<!\S)\*[^\W\d][^*]*\*")
_WORDS_IN_A_STORY = 2
_WORDS_IN_A_REASON = 3
_TALK = Sense.STORY | Sense.IF | Sense.QUESTION_MARK | Sense.INTERROGATIVE | Sense.VERDICT
_OWN_SUBJECT = Sense.ORDER | Sense.TRAIT | Sense.CHARACTER
_OF_AN_ORDER = DETAILS | Sense.ORDER | Sense.ROLL | Sense.TRAIT | Sense.VERB | Sense.ATTACK
# What a word of the story can be mistaken for.
_MISLEADING = (
    (Sense.NUMBER | Sense.TIMES | Sense.HALF | Sense.ENDING | Sense.USE)
    | (Sense.REMOVE | Sense.SET | Sense.GAIN | Sense.LOSE | Sense.UNDO | Sense.RULE_TALK)
    | (Sense.VERSUS | Sense.EACH | Sense.INSTEAD | Sense.IF | Sense.SHEET | Sense.OTHERS)
)


def without_narration(sentence: Sentence) -> Sentence:
    """The same message, with what only looks like part of the order read as plain words."""
    # These parts of an order would pass for a story or a supposition.
    sentence = muted([*_dates(sentence), *words_of_failure(sentence)], sentence)
    traits = mentions(sentence)
    if not any(mention.strength >= CLEAR for mention in traits):
        return sentence
    ordered = {mention.first for mention in traits if mention.strength >= CLEAR}
    narrated = {*_dialogue(sentence, ordered), *_around_brackets(sentence, ordered)}
    narrated.update(_in_italics(sentence, ordered))
    for part in sentence.parts():
        told = sum(Sense.WORD in piece for piece in part) >= _WORDS_IN_A_STORY
        if told and ordered.isdisjoint(part) and not any_among(part, Sense.DECLARED):
            narrated.update(piece for piece in part if _misleads(piece, sentence))
    if not narrated:
        return sentence
    return sentence.of(p.meaning(Sense.WORD) if p in narrated else p for p in sentence.pieces)


def _dates(sentence: Sentence) -> list[Piece]:
    """« Contre le jet que Nyx vient de faire » dates the other roll, and tells no story."""
    cues = sentence.select(Sense.VERSUS | Sense.OPPOSED)
    dates = pieces_of(said(sentence, "made_earlier")) if cues else []
    return [piece for piece in dates if piece.index > cues[0].index]


def without_other_talk(anchor: Piece, sentence: Sentence) -> Sentence:
    """Overheard, a clip may hold several people's sentences. Keep the order's and its fragments."""
    if sentence.context.addressed:
        return sentence
    refers_back = any_among(sentence.around(anchor, Sense.STOP), Sense.THEY | Sense.THEIR)
    kept: list[Piece] = []
    for part in sentence.parts():
        earlier = part[-1].index < anchor.index
        unknown = sum(piece.among(UNKNOWN) for piece in part)
        modifies = any_among(part, MODIFYING) and not any_among(part, _OWN_SUBJECT)
        is_known = unknown <= (_WORDS_IN_A_REASON if modifies else 0)
        belongs = (is_known and not _sets_the_scene(part, sentence)) or (earlier and refers_back)
        if anchor in part or (belongs and not any_among(part, _TALK)):
            kept += part
        elif earlier and not any_among(part, _TALK):
            kept += _called(part, sentence) or _actor(part, anchor, sentence)
    return sentence.of(kept)


def _sets_the_scene(part: list[Piece], sentence: Sentence) -> bool:
    """« Le garde ouvre la porte »: a non-player character does something that needs no roll."""
    words = [piece for piece in part if not piece.among(PADDING | Sense.PAUSE | Sense.AND)]
    if not words or Sense.CHARACTER not in words[0] or any_among(words, _OF_AN_ORDER):
        return False
    acts = any(not piece.among(NAMING) for piece in words)
    return acts and sentence.context.is_npc(words[0].value(Sense.CHARACTER))


def _called(part: list[Piece], sentence: Sentence) -> list[Piece]:
    """The name by which a sentence calls someone, at its start or its end."""
    for piece in (part[0], *part[-2:]):
        if Sense.CHARACTER in piece and sentence.around(piece) == [piece]:
            return [piece, part[-1]]
    return []


def _actor(part: list[Piece], anchor: Piece, sentence: Sentence) -> list[Piece]:
    """The player's character of « Nyx force la porte. Somatique », if the order names no roller."""
    order, context = sentence.around(anchor, Sense.STOP), sentence.context
    own_side = takewhile(lambda piece: Sense.VERSUS not in piece, order)
    if (
        context.speaker
        or any_among(own_side, NAMING | Sense.YOU_ALL | Sense.ORDER)
        or sentence.before(order[0]) is not part[-1]
    ):
        return []
    acts = Sense.CHARACTER in part[0] and part[0].value(Sense.CHARACTER) in context.party
    return [part[0], part[-1]] if acts and not any_among(part[1:], NAMING) else []


def _misleads(piece: Piece, sentence: Sentence) -> bool:
    sized = sentence.before(piece, Sense.OF | Sense.WORD).among(Sense.BONUS | Sense.PENALTY)
    return piece.among(_MISLEADING) and not piece.among(Sense.SITUATION | Sense.SCORE) and not sized


def _around_brackets(sentence: Sentence, ordered: set[Piece]) -> list[Piece]:
    """In play by post, an order in square brackets is whole. The GM may name who rolls outside."""
    spans = [range(*found.span()) for found in _BRACKETED.finditer(sentence.text)]
    if not any(piece.start in span for piece in ordered for span in spans):
        return []
    outside = [it for it in sentence.pieces if not any(it.start in span for span in spans)]
    kept = Sense.PAUSE if sentence.context.speaker else Sense.PAUSE | NAMING
    return [piece for piece in outside if not piece.among(kept | Sense.SECRET)]


def _in_italics(sentence: Sentence, ordered: set[Piece]) -> list[Piece]:
    """« *Elle se penche sur le blessé.* » modifies no roll that is ordered beside it."""
    spans = [range(*found.span()) for found in _ITALICS.finditer(sentence.text)]
    told = [piece for piece in sentence.pieces if any(piece.start in span for span in spans)]
    return [] if ordered.issubset(told) else [piece for piece in told if piece.among(DETAILS)]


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
