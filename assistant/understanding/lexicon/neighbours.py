"""Settle the senses that only a piece's neighbours can: name or word, figure or quantity."""

from itertools import pairwise

from msgspec.structs import replace

from assistant.understanding.lexicon.misspelling import SHORTEST_MISSPELT
from assistant.understanding.lexicon.senses import SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.lexicon.tokens import fold, looks_plural, tokenize
from assistant.understanding.lexicon.word_classes import classes_of, is_everyday

_REAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20)
_READ_OFF_DICE = range(10, 101)  # Too large for « j'ai fait 3 crêpes ».
_ON_A_SHEET = Sense.TRAIT | Sense.STAT | Sense.GAUGE
_SMALL_WORDS = Sense.NOT | Sense.IT | Sense.IMPERSONAL | Sense.GLUE | Sense.FOR | Sense.BECAUSE
_BEFORE_A_NAME = Sense.OF | Sense.IN | Sense.ROLL | Sense.MY | Sense.THEIR | Sense.NUMBER
_UNSIGNED = Sense.NUMBER | Sense.SCORE | Sense.DECLARED


def in_context(piece: Piece, sentence: Sentence) -> Piece:
    if Sense.CHARACTER in piece:
        return _as_name_or_word(piece, sentence)
    if Sense.TOTAL in piece:
        return piece.meaning(Sense.DECLARED, Sense.TOTAL)
    if piece.among(Sense.DECLARED | Sense.HAS_SCORE) and _holds_a_minus(piece, sentence):
        return replace(piece, numbers=(-piece.number,))
    if Sense.DIE in piece and Sense.TRAIT in sentence and _is_a_face(piece, sentence):
        return piece.meaning(Sense.DECLARED)
    if piece.among(_ON_A_SHEET) and piece.among(_SMALL_WORDS):
        return piece.without(_SMALL_WORDS if _is_the_name(piece, sentence) else _ON_A_SHEET)
    if Sense.NOT in piece and _is_penetration(piece, sentence):
        return piece.meaning(Sense.GLUE)
    inverted = Sense.INVERTED in piece and sentence.text[piece.start - 1 : piece.start] == "-"
    if inverted and Sense.ORDER not in sentence.before(piece):
        return replace(piece, senses={**piece.senses, Sense.RULE_TALK: ("",)})
    if piece.among(_UNSIGNED) and _counts_rolls(piece, sentence):
        return piece.meaning(Sense.REPEATS)
    if piece.numbers and _counts_something(piece, sentence):
        return piece.meaning(Sense.QUANTITY)
    return piece


def _as_name_or_word(piece: Piece, sentence: Sentence) -> Piece:
    """« Je garde » is not the guard, and a character called Max is not « au max »."""
    words = sentence.words(piece)
    if words[0].isupper() and not words.isupper():
        return piece.meaning(Sense.CHARACTER, *dict.fromkeys(piece.senses[Sense.CHARACTER]))
    if len(piece.senses) > 1:
        if Sense.ARTICLE in sentence.before(piece) and Sense.TRAIT not in piece:
            return piece.meaning(Sense.CHARACTER, *piece.senses[Sense.CHARACTER])
        return piece.without(Sense.CHARACTER)
    previous, cast = sentence.before(piece), sentence.context.roster.cast
    played = any(role.name == piece.value(Sense.CHARACTER) and not role.npc for role in cast)
    common = previous.among(Sense.I | Sense.THEY) or (played and Sense.INDEFINITE in previous)
    # Typed in lower case, « mer » is no slip for « Mère Gwenn ».
    is_typed_slip = piece.guessed and not sentence.context.heard and words.islower()
    common |= (
        is_typed_slip
        and len(words) < SHORTEST_MISSPELT
        and is_everyday(fold(words), sentence.lexicon.language)
    )
    return piece.meaning(Sense.WORD) if common else piece


def _holds_a_minus(piece: Piece, sentence: Sentence) -> bool:
    """« J'ai -1 en Charme », « j'ai fait moins deux »."""
    tokens = sentence.tokens[piece.tokens.start : piece.tokens.stop]
    return sentence.game.takes_target and any(
        number.number is not None and Sense.LESS in sentence.lexicon.senses_of(sign)
        for sign, number in pairwise(tokens)
    )


def _is_the_name(piece: Piece, sentence: Sentence) -> bool:
    """« SAN » is not « sans », nor « CA » « ça ». In lower case, only its place can tell."""
    words = sentence.words(piece)
    if not any(name == (words.lower(),) for name, _, _ in sentence.lexicon.names):
        return False
    before_a_figure = bool(sentence.after(piece).numbers)
    return words.isupper() or before_a_figure or sentence.before(piece).among(_BEFORE_A_NAME)


def _is_penetration(piece: Piece, sentence: Sentence) -> bool:
    """The « PA » of « 2d10 PA -4 » is not « pas »."""
    classes = classes_of(sentence.words(piece).lower(), sentence.lexicon.language)
    follows_damage = sentence.has(Sense.DIE | Sense.GAUGE | Sense.SUFFER)
    return "piercing" in classes and follows_damage and bool(sentence.after(piece).numbers)


def _is_a_face(die: Piece, sentence: Sentence) -> bool:
    """Beside a skill, « dé 24 » is what the die shows."""
    spelt = " " in sentence.words(die)
    return spelt and len(die.numbers) == 1 and die.number not in _REAL_DICE and die.number < 100


def _counts_rolls(piece: Piece, sentence: Sentence) -> bool:
    noun = sentence.after(piece, Sense.FILLER | Sense.THEIR | Sense.TRAIT)
    plural = looks_plural(sentence.words(noun).partition(" ")[0], sentence.lexicon.language)
    return Sense.ROLL in noun and plural and piece.number > 1


def _counts_something(piece: Piece, sentence: Sentence) -> bool:
    """« Dix mètres », « 3 caméras »: a number that belongs to the story."""
    following = sentence.after(piece)
    noun = sentence.words(following)
    if piece.among(SIGNED):
        return Sense.UNIT in following and noun.isalpha() and Sense.NOT not in following
    if not piece.among(_UNSIGNED) or Sense.HAS_SCORE in piece:
        return False
    if Sense.REPAIR in sentence.before(piece, Sense.PAUSE):
        return False
    last = tokenize(sentence.words(piece), sentence.lexicon.language)[-1]
    if last.number is None:
        return False
    if Sense.OF in following and Sense.THEY in sentence.after(following):
        return True
    if Sense.DIE_WORD in following and Sense.NUMBER in piece:
        return True
    if Sense.UNIT in following:
        return noun.isalpha() and Sense.NOT not in following
    if Sense.ROLL in following:
        return piece.number == 1
    if Sense.DECLARED in piece and (piece.number in _READ_OFF_DICE or Sense.VERDICT in following):
        return False
    plural = looks_plural(noun, sentence.lexicon.language) and not noun.istitle()
    return plural and (
        following.guessed or following.among(Sense.WORD | Sense.CHARACTER | Sense.NOISE)
    )
