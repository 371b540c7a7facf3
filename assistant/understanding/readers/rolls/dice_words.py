"""Cut a sentence about dice into marks: typed notation, wordings with a role, and other words."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import StrEnum, auto
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

import locales
from assistant.understanding.lexicon.patterns import places
from assistant.understanding.lexicon.phrases import Phrases, keys_of
from assistant.understanding.lexicon.senses import SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.lexicon.tokens import Token, tokenize


class Part(StrEnum):
    """What a mark does. Most have their wordings in `locales/<language>/dice.toml`."""

    DICE = auto()
    FATE = auto()
    COIN = auto()
    PLAYER = auto()
    REPEAT = auto()

    NUMBER = auto()
    SIGNED = auto()
    PLUS = auto()
    MINUS = auto()
    TIMES = auto()
    DIVIDE = auto()
    WHOLE = auto()
    HALF_OF = auto()
    DOUBLE_OF = auto()
    OPEN = auto()
    CLOSE = auto()

    KEEP_HIGH = auto()
    KEEP_LOW = auto()
    DROP_HIGH = auto()
    DROP_LOW = auto()
    BEST = auto()
    WORST = auto()
    ADVANTAGE = auto()
    DISADVANTAGE = auto()
    EXPLODE = auto()
    EXPLODE_ON = auto()
    EXPLODE_FROM = auto()
    REROLL = auto()
    REROLL_UP_TO = auto()
    AGAIN = auto()
    SUCCESS_FROM = auto()
    SUCCESS_UP_TO = auto()
    SUCCESS_ON = auto()
    SUCCESSES = auto()

    COMPARISON = auto()  # Typed: `>= 15`.
    AT_LEAST = auto()
    AT_MOST = auto()
    ABOVE = auto()
    BELOW = auto()
    UNDER = auto()
    EXACTLY = auto()
    BETWEEN = auto()
    SOME_FACES = auto()
    SOME_FACES_FROM = auto()
    DOUBLE_FACE = auto()
    NO_FACE = auto()

    NEXT = auto()
    PAUSE = auto()
    AND = auto()
    PURPOSE = auto()
    NEGATION = auto()
    STATE = auto()
    LABEL = auto()  # Between quotes, or after `#`.
    HARMLESS = auto()
    SUSPECT = auto()
    WORD = auto()


class Mark(Struct, frozen=True, eq=False):
    part: Part
    start: int
    end: int
    piece: Piece  # The one in which it begins.
    numbers: tuple[int, ...] = ()
    notation: str = ""
    length: int = 1  # In words.


TYPED_DICE = re.compile(
    r"(?:(?<![0-9])[0-9]+|(?<![^\Wx])(?<![^\W\d]x))d(?:[0-9]+|%|f(?![^\Wkx]))"
    r"(?:[\w!]|(?<=[a-z!])[<>]=?(?=[0-9])|(?<=[a-z])=(?=[0-9])"
    r"| (?:(?:k[hl]?|d[hl]|r[or]?|e|cs)(?:[<>]=?)?[0-9]|k[hl]\b|d[hl]\b))*",
    re.IGNORECASE,
)
_TYPED = re.compile(
    rf"""(?P<label> \#(?<![0-9]\#)[^;\n]* | «[^«»]*» | "[^"]*" | “[^“”]*” | \[[^\W\d][^\[\]\d]*\] )
    | (?P<repeat> (?<![\w)+*/-])(?<![-+*/]\ )[0-9]{{1,9}}(?:\#|x(?=\ +[0-9]*d))
        | ^x[0-9]{{1,9}}(?=\ ) )
    | (?P<dice> (?-x:{TYPED_DICE.pattern}) )
    | (?P<comparison> (?:[<>]=?|==?|[≤≥])\ *-?[0-9]{{1,9}}(?![0-9d]|[.,][0-9]) )
    | (?P<suspect> (?<![0-9])[0-9]+[.,][0-9]+ | [0-9]{{13,}} | !=
        | [\^{{}}|~\\$#²³½¼¾√±] )""",
    re.IGNORECASE | re.VERBOSE,
)
_RELATIONS = str.maketrans({"≤": "<=", "≥": ">=", " ": None})
_SYMBOLS = {
    "*": Part.TIMES,
    "x": Part.TIMES,
    "/": Part.DIVIDE,
    "(": Part.OPEN,
    ")": Part.CLOSE,
    "\n": Part.NEXT,
    **dict.fromkeys("<>=≤≥", Part.SUSPECT),
}
_SELECTING = (Part.KEEP_HIGH, Part.KEEP_LOW, Part.DROP_HIGH, Part.DROP_LOW)
_LINKS = Sense.SUM | Sense.LESS | Sense.AND
_STAND_IN = '"'  # For something typed, while the words around it are cut.


def marks_of(sentence: Sentence, dice: list[Piece]) -> list[Mark]:
    """In the order of the sentence's pieces, so without what the speaker took back."""
    typed = {found.start(): found for found in _TYPED.finditer(sentence.text)}
    masked = _TYPED.sub(lambda found: _STAND_IN.ljust(len(found[0])), sentence.text)
    language = sentence.lexicon.language
    placed = _placed(tokenize(masked, language), typed, sentence)
    tokens = [token for token, _ in placed]
    keys = [keys_of(token, language) for token in tokens]
    marks: list[Mark] = []
    position = 0
    while position < len(tokens):
        token, piece = placed[position]
        if token.start in typed:
            options = [_typed(typed[token.start], piece, sentence)]
        else:
            options = [
                *_known(piece, placed, position, typed, dice, sentence),
                *_worded(piece, tokens, keys, position, typed, language),
                _alone(token, piece, marks),
            ]
        mark = max(options, key=lambda option: option.length)
        position += mark.length
        marks.append(_counted(mark, marks))
    return marks


@cache
def _phrases(language: str) -> Phrases:
    data, phrases = locales.data(language, "dice"), Phrases(language)
    for part, patterns in data["roles"].items():
        for pattern in patterns:
            phrases.add(places(pattern, data["macros"]), Sense.DIE, Part(part))
    return phrases


def _placed(
    tokens: list[Token], typed: dict[int, re.Match[str]], sentence: Sentence
) -> list[tuple[Token, Piece]]:
    """Each token with its piece. A symbol that no piece holds goes with the piece before it."""
    pieces = sorted(sentence.pieces, key=lambda piece: piece.start)
    starts, placed = [piece.start for piece in pieces], []
    for token in tokens:
        piece = pieces[max(0, bisect_right(starts, token.start) - 1)]
        symbol = token.start in typed and not sentence.text[token.start].isalnum()
        if piece.start <= token.start < piece.end or symbol:
            placed.append((token, piece))
    return sorted(placed, key=lambda pair: pair[1].index)


def _typed(found: re.Match[str], piece: Piece, sentence: Sentence) -> Mark:
    mark, text = Mark(Part(str(found.lastgroup)), *found.span(), piece), found[0]
    match mark.part:
        case Part.DICE if sentence.context.heard:  # A transcript's « ! » is only a tone.
            return replace(mark, notation=text.lower().rstrip("!"))
        case Part.DICE:
            return replace(mark, notation=text.lower())
        case Part.REPEAT:
            return replace(mark, numbers=(int(text.strip("#xX")),))
        case Part.COMPARISON:
            return replace(mark, notation=text.translate(_RELATIONS))
    return mark


def _known(
    piece: Piece,
    placed: list[tuple[Token, Piece]],
    position: int,
    typed: dict[int, re.Match[str]],
    dice: list[Piece],
    sentence: Sentence,
) -> Iterator[Mark]:
    """Dice in words and signed numbers, which the common vocabulary has already read."""
    if placed[position][0].start != piece.start:
        return
    end = position
    while end < len(placed) and placed[end][1] is piece:
        end += 1
    if any(token.start in typed for token, _ in placed[position:end]):
        return
    mark = Mark(Part.DICE, piece.start, piece.end, piece, length=end - position)
    loose = Sense.LOOSE_DIE in piece and (piece in dice or sentence.before(piece).among(_LINKS))
    if Sense.DIE in piece or loose:
        count = piece.numbers[0] if len(piece.numbers) > 1 else ""
        yield replace(mark, notation=f"{count}d{piece.number}")
    elif piece.among(SIGNED) and piece.numbers:
        yield replace(mark, part=Part.SIGNED, notation=f"{piece.signed:+}")


def _worded(
    piece: Piece,
    tokens: list[Token],
    keys: list[list[str]],
    position: int,
    typed: dict[int, re.Match[str]],
    language: str,
) -> Iterator[Mark]:
    for end, entry, numbers in _phrases(language).matches(keys, tokens, position):
        following = tokens[end] if end < len(tokens) else None
        operand = following and (
            following.number is not None or following.word == "(" or following.start in typed
        )
        if numbers and operand and tokens[end - 1].word == "+":
            continue  # « 3 + 2d6 » is not « 3 or more ».
        part = Part(entry.senses[Sense.DIE][0])
        if part in _SELECTING and following and _begins_a_repeat(tokens, keys, end - 1, language):
            continue  # « Drop the lowest 6 times ».
        span = tokens[position].start, tokens[end - 1].end
        mark = Mark(part, *span, piece, numbers, length=end - position)
        if part is Part.FATE:
            mark = replace(mark, part=Part.DICE, notation=f"{numbers[0] if numbers else 4}df")
        if not (part is Part.REPEAT and following and following.word == "("):
            yield mark


def _begins_a_repeat(tokens: list[Token], keys: list[list[str]], start: int, language: str) -> bool:
    found = _phrases(language).matches(keys, tokens, start)
    return any(Part.REPEAT in entry.senses[Sense.DIE] for _, entry, _ in found)


def _alone(token: Token, piece: Piece, earlier: list[Mark]) -> Mark:
    mark = Mark(_SYMBOLS.get(token.word, Part.WORD), token.start, token.end, piece)
    calculating = earlier and earlier[-1].part in (Part.PLUS, Part.MINUS, Part.TIMES, Part.DIVIDE)
    if token.number is not None and not token.ordinal and (calculating or not token.article):
        return replace(mark, part=Part.NUMBER, numbers=(token.number,), notation=str(token.number))
    return mark


def _counted(mark: Mark, earlier: list[Mark]) -> Mark:
    """« Deux d10 », « two exploding d10 »: the number before bare dice counts them."""
    if mark.part is not Part.DICE or not mark.notation.startswith("d"):
        return mark
    place = len(earlier) - 1 - bool(earlier and earlier[-1].part is Part.EXPLODE)
    if place < 0 or earlier[place].part is not Part.NUMBER:
        return mark
    count = earlier.pop(place)
    return replace(mark, start=count.start, notation=count.notation + mark.notation)
