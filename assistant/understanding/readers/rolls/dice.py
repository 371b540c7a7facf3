"""Plain dice, written out or said: « 2d10+6 », « deux dés dix plus six »."""

from typing import Literal

from msgspec.structs import replace

from assistant.requests import NotUnderstood, Request, Trouble
from assistant.requests.rolls import DiceOdds, RollDice
from assistant.understanding.lexicon.senses import KEEPING, PADDING, SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.lexicon.tokens import tokenize
from assistant.understanding.mood import ORDERING
from rules.dice import Dice, Pool

_DICE = Sense.DIE | Sense.LOOSE_DIE
_LINKS = Sense.SUM | Sense.LESS | Sense.AND
_BEFORE_LABEL = PADDING | (
    Sense.PAUSE
    | Sense.SLASH
    | Sense.ORDER
    | Sense.WISH
    | Sense.ME
    | Sense.I
    | Sense.YOU
    | Sense.ROLL
)
_AROUND_LABEL = _BEFORE_LABEL | Sense.OF | Sense.FOR | Sense.SECRET | Sense.WAKE | Sense.REPAIR
_AROUND_LABEL |= Sense.AND
_STATING = Sense.BE | Sense.HAVE | Sense.SET
_LONGEST_LABEL = 40
_GOALS: dict[Sense, tuple[Literal["at_least", "at_most", "exactly"], int]] = {
    Sense.AT_LEAST: ("at_least", 0),
    Sense.ABOVE: ("at_least", 1),
    Sense.AT_MOST: ("at_most", 0),
    Sense.BELOW: ("at_most", -1),
    Sense.DECLARED: ("exactly", 0),
    Sense.NUMBER: ("exactly", 0),
}


def dice_pieces(sentence: Sentence) -> list[Piece]:
    """Without its accent, « un de 10 » is a die only in an order that names no trait."""
    loose = Sense.TRAIT not in sentence and sentence.has(Sense.ORDER | Sense.SLASH)
    found = sentence.affirmed(Sense.DIE) or (sentence.affirmed(Sense.LOOSE_DIE) if loose else [])
    # « J'ai perdu mon d20, lance un d20 »: an order outranks a story.
    ordered = [piece for piece in found if any_among(sentence.leftward(piece), ORDERING)]
    return found[found.index(ordered[0]) :] if ordered else found


def read_dice(sentence: Sentence) -> Request:
    found = dice_pieces(sentence)
    dice, used = _sum_from(found[0], sentence)
    first, last = min(used, key=lambda piece: piece.index), max(used, key=lambda piece: piece.index)
    rest = [piece for piece in sentence.pieces if piece not in used]
    if _is_cut_short(first, last, rest, sentence):
        return NotUnderstood(Trouble.BAD_DICE, sentence.text.strip()[:_LONGEST_LABEL])
    if sentence.affirmed(Sense.ODDS):
        negated = any_among(sentence.around(first), Sense.NOT) or any(p.denied for p in rest)
        return NotUnderstood() if negated else _odds(dice, rest)
    label = _label(sentence.pieces[last.index + 1 :], used, sentence) or _label(
        sentence.pieces[: first.index], used, sentence
    )
    return RollDice(dice, label)


def _is_cut_short(first: Piece, last: Piece, rest: list[Piece], sentence: Sentence) -> bool:
    """Whether some arithmetic was left out of the sum. All of it is rolled, or none."""
    previous, following = sentence.before(first), sentence.after(last)
    glued = following.start == last.end and Sense.PAUSE not in following
    led = Sense.TIMES in previous or (Sense.LESS in previous and sentence.before(previous).numbers)
    added = following.among(Sense.SUM | Sense.LESS) and Sense.TRAIT in sentence.after(following)
    later = (piece for piece in rest if piece.index > first.index and not piece.denied)
    return bool(glued or led or added or any_among(later, _DICE | Sense.DIVIDE | Sense.TIMES))


def _odds(dice: Dice, rest: list[Piece]) -> Request:
    for piece in rest:
        if Sense.BETWEEN in piece:
            return DiceOdds(dice, "between", min(piece.numbers), max(piece.numbers))
    goals = [
        next(
            DiceOdds(dice, comparison, piece.number + offset)
            for sense, (comparison, offset) in _GOALS.items()
            if sense in piece
        )
        for piece in rest
        if piece.among(frozenset(_GOALS))
    ]
    return NotUnderstood() if len(goals) > 1 else next(iter(goals), DiceOdds(dice))


def _sum_from(first: Piece, sentence: Sentence) -> tuple[Dice, list[Piece]]:
    """The dice that begin at a piece, and the pieces that they take up."""
    pools, bonus, used = [_pool(first, 1)], 0, [first]
    scaled: dict[int, Dice] = {}
    if Sense.SUM in (link := sentence.before(first)) and Sense.NUMBER in sentence.before(link):
        bonus = sentence.before(link).number
        used += (link, sentence.before(link))
    previous = first
    for piece in sentence.pieces[first.index + 1 :]:
        adjacent = sentence.before(piece) is previous
        link = sentence.before(piece)
        if piece.denied:
            continue
        joined = Sense.AND not in link or sentence.before(link) is previous
        if piece.among(_DICE) and link.among(_LINKS) and joined:
            pools.append(_pool(piece, -1 if Sense.LESS in link else 1))
            used.append(link)
        elif Sense.CHARACTER in piece and sentence.after(piece).among(_STATING):
            break  # « 2d10, Kader est à -10 ».
        elif piece.among(SIGNED):
            bonus += piece.signed
        elif piece.among(KEEPING):
            kept = piece.number if piece.numbers else 1
            pools[-1] = replace(pools[-1], keep=-kept if Sense.KEEP_LOW in piece else kept)
        elif adjacent and not bonus and _scales(piece, sentence):
            last = scaled.get(len(pools) - 1, Dice((replace(pools[-1], negative=False),)))
            scaled[len(pools) - 1] = (
                last // piece.number if Sense.DIVIDE in piece else last * piece.number
            )
        else:
            continue
        used.append(previous := piece)
    terms = (
        replace(scaled[i].terms[0], negative=p.negative) if i in scaled else p
        for i, p in enumerate(pools)
    )
    return Dice(tuple(terms), bonus), used


def _scales(piece: Piece, sentence: Sentence) -> bool:
    """« 2d10 fois 3 » is one throw; « 2d10 trois fois » would be three."""
    operator_first = tokenize(sentence.words(piece), sentence.lexicon.language)[0].number is None
    return piece.among(Sense.DIVIDE | Sense.TIMES) and operator_first


def _pool(piece: Piece, sign: int) -> Pool:
    count = piece.numbers[0] if len(piece.numbers) > 1 else 1
    return Pool(count, piece.number, negative=sign < 0)


def _label(pieces: list[Piece], used: list[Piece], sentence: Sentence) -> str:
    telling = [piece for piece in pieces if not piece.among(_AROUND_LABEL) and piece not in used]
    label = sentence.words(telling[0], telling[-1]) if telling else ""
    return label if len(label) <= _LONGEST_LABEL else ""
