"""Harm, healing and points: which gauge moves, which way, and by how much."""

from collections.abc import Iterator
from typing import Literal

from assistant.requests import Question, Request, Slot
from assistant.requests.characters import Adjust
from assistant.understanding.clauses.clause import clause_of
from assistant.understanding.clauses.subjects import Person
from assistant.understanding.lexicon.senses import (
    NAMING,
    PADDING,
    SIGNED,
    Sense,
)
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.lexicon.tokens import looks_plural
from assistant.understanding.readers.rolls.drafts import unless_absurd
from assistant.understanding.readers.statements.subjects import affected

Change = Literal["suffer", "restore", "set"]
_AMOUNTS = SIGNED | Sense.NUMBER | Sense.SCORE | Sense.QUANTITY | Sense.DECLARED
_BEFORE_GAUGE = PADDING | Sense.OF | Sense.IN | Sense.TOWARD | Sense.ADDITION
_AFTER_GAUGE = _BEFORE_GAUGE | Sense.PAUSE | Sense.BE | Sense.SET | Sense.CHARACTER | Sense.FOR
_FIGURES = _AMOUNTS | Sense.TIMES | Sense.HALF | Sense.DIVIDE


def adjustments(sentence: Sentence) -> Iterator[Request]:
    gauges = [p for p in sentence.select(Sense.GAUGE | Sense.SITUATION) if _gauge_of(p, sentence)]
    amounts = [_amount(piece, sentence) for piece in gauges]
    told = set[Request]()
    for piece, amount in zip(gauges, amounts, strict=True):
        gauge = _gauge_of(piece, sentence) or ""
        change = _change(piece, gauge, amount, sentence)
        if change is None:
            continue
        others = [p for p in sentence.around(piece) if _is_a_figure(p, sentence)]
        others = [other for other in others if other not in amounts]
        if _is_not_the_amount(piece, change, others, sentence):
            amount, others = None, []
        number = (amount.numbers or (1,))[-1] if amount else None
        request = _adjustment(piece, gauge, change, number, sentence)
        # « Il est blessé, il a une blessure » says one thing twice; two blows are two.
        if Sense.GAUGE in piece or request not in told:
            told.add(request)
            yield request
        for other in others:  # « … et Nyx 5 ».
            who = sentence.before(other).value(Sense.CHARACTER)
            yield unless_absurd(Adjust((who,), gauge, change, other.number), other.numbers)


def harm_by_dice(dice: Piece, sentence: Sentence) -> Adjust | None:
    """« Kader prend 2d10 dégâts », with no amount yet."""
    gauge = sentence.after(dice, _BEFORE_GAUGE | SIGNED)
    key = _gauge_of(gauge, sentence)
    suffered = Sense.SUFFER in sentence.before(dice)
    if key is None or not suffered or clause_of(dice, sentence).subject.person is Person.STRANGER:
        return None
    return Adjust(affected(dice, sentence), key, "suffer", None)


def without_a_gauge(sentence: Sentence) -> Iterator[Request]:
    """« Kader prend 12 », « Nyx est guérie »: the game's first gauge, or every gauge."""
    if not sentence.game.gauges:
        return
    amounts = [piece for piece in sentence.pieces if piece.among(Sense.NUMBER)]
    usual = sentence.game.gauges[0]
    if verb := sentence.says(Sense.HEAL):
        if amounts:
            yield _adjustment(amounts[0], usual, "restore", amounts[0].number, sentence)
        elif sentence.has(Sense.BE | Sense.WHOLLY):
            yield _adjustment(verb, None, "restore", None, sentence)
    elif (verb := sentence.says(Sense.SUFFER, but_for=1)) and (
        amount := sentence.after(verb, Sense.ADDITION)
    ) in amounts:
        if Sense.OF in (link := sentence.after(amount)) and Sense.WORD in sentence.after(link):
            return  # « Kader perd 5 de SAN ».
        yield _adjustment(amount, usual, "suffer", amount.number, sentence)


def _gauge_of(piece: Piece, sentence: Sentence) -> str | None:
    ids = (*piece.senses.get(Sense.GAUGE, ()), *piece.senses.get(Sense.SITUATION, ()))
    return next((key for key in ids if key in (*sentence.game.gauges, *sentence.game.pools)), None)


def _is_not_the_amount(
    gauge: Piece, change: Change, others: list[Piece], sentence: Sentence
) -> bool:
    """« 8+3 dégâts », « 15 dégâts avant armure », « il me reste 5 pv », « plus une blessure »."""
    return (
        any(Sense.CHARACTER not in sentence.before(other) for other in others)
        or (change == "suffer" and Sense.BEFORE_ARMOUR in sentence)
        or (change == "set" and Sense.HEALTH in gauge)
        or (gauge.denied and not any_among(sentence.leftward(gauge), Sense.REMOVE))
    )


def _is_a_figure(piece: Piece, sentence: Sentence) -> bool:
    if Sense.QUANTITY in piece:
        return Sense.STAT in sentence.after(piece, _BEFORE_GAUGE)
    return piece.among(_FIGURES) and not piece.denied and Sense.AT not in piece


def _adjustment(
    piece: Piece, gauge: str | None, change: Change, amount: int | None, sentence: Sentence
) -> Request:
    who = affected(piece, sentence)
    if amount is None and change == "suffer" and gauge in sentence.game.pools:
        amount = 1
    adjust = Adjust(who or (None,), gauge, change, amount)
    some = Sense.OF in sentence.before(piece) and sentence.before(sentence.before(piece)).among(
        Sense.HEAL
    )
    if amount is None and (change != "restore" or (some and Sense.HEALTH in piece)):
        return Question(Slot.AMOUNT, adjust, subject=gauge or "")
    return unless_absurd(adjust if who else Question(Slot.WHO, adjust), [amount or 0])


def _amount(gauge: Piece, sentence: Sentence) -> Piece | None:
    """The piece that says how much. An article, or a state in the singular, says 1."""
    if gauge.numbers:
        return gauge
    for piece in sentence.leftward(gauge):
        if piece.among(_AMOUNTS | Sense.INDEFINITE):
            return piece
        if not piece.among(_BEFORE_GAUGE):
            break
    if (following := sentence.after(gauge, _AFTER_GAUGE)).among(_AMOUNTS):
        return following
    singular = not looks_plural(sentence.words(gauge), sentence.lexicon.language)
    return gauge if Sense.SITUATION in gauge and singular else None


def _change(piece: Piece, gauge: str, amount: Piece | None, sentence: Sentence) -> Change | None:
    # Points of a pool and hit points are had. Damage, wounds and stress are suffered.
    had = gauge in sentence.game.pools or Sense.HEALTH in piece
    clause = list(sentence.leftward(piece))
    if piece.denied or (amount and amount.denied):
        if any_among(clause, Sense.REMOVE):
            return "suffer" if had else "restore"
        # « Je n'ai plus de blessure » heals; « je ne prends pas de dégâts » does not.
        return "restore" if any_among(clause, Sense.NO_LONGER | Sense.FORBID) and not had else None
    if amount and amount.among(SIGNED):
        return "restore" if (Sense.PLUS in amount) == had else "suffer"
    if Sense.LESS_OF in sentence.after(piece):
        return "suffer" if had else "restore"
    if Sense.HEAL in sentence.after(piece):
        return "restore"
    nearest_first = [*sentence.leftward(piece, Sense.STOP), *sentence.rightward(piece, Sense.STOP)]
    for verb in nearest_first:
        if change := _said_by(verb, piece, amount, sentence, had=had):
            return change
    stated = sentence.has(NAMING | Sense.BE | Sense.DECLARED | Sense.ME)
    # An unknown verb may mean anything: « Kader évite 12 dégâts ».
    unknown_verb = amount and Sense.WORD in sentence.before(amount, PADDING)
    return "suffer" if amount and stated and not (had or unknown_verb) else None


def _said_by(
    verb: Piece, gauge: Piece, amount: Piece | None, sentence: Sentence, *, had: bool
) -> Change | None:
    if Sense.REMAINS in verb and amount:
        return "set"
    if verb.among(Sense.HEAL | Sense.WHOLLY if had else Sense.HEAL):
        return "restore"
    # One loses « points de dégâts » to harm, and wounds or stress to care.
    cared_for = Sense.LOSE in verb and _gauge_of(gauge, sentence) not in sentence.game.gauges[:1]
    if Sense.REMOVE in verb or cared_for:
        return "suffer" if had else "restore"
    if verb.among(Sense.GAIN | Sense.INFLICT):
        strikes = Sense.HEALTH in gauge and not verb.among(Sense.GAIN | Sense.SET)
        return "restore" if had and not strikes else "suffer"
    if verb.among(Sense.SUFFER | Sense.SPEND | Sense.ORDER | Sense.DECLARED):
        return "suffer"
    is_auxiliary = sentence.after(verb, Sense.FILLER | Sense.GLUE).among(Sense.SUFFER | Sense.HEAL)
    states = amount and verb.index <= amount.index and not is_auxiliary
    if states and verb.among(Sense.HAVE | Sense.HAS_SCORE | Sense.AT):
        return "suffer" if Sense.ADDITION in sentence else "set"
    return None
