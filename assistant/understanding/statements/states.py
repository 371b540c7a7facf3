"""Statements about a character's state: harm, healing, points, and conditions that last."""

from collections.abc import Iterator
from typing import Literal

from assistant.requests import NotUnderstood, Question, Request, Several, Slot, Trouble
from assistant.requests.characters import Adjust, SetCondition
from assistant.requests.rolls import Spend
from assistant.understanding.pieces.senses import DETERMINERS, NAMING, PADDING, SIGNED, Sense
from assistant.understanding.pieces.sentence import Piece, Sentence, any_among
from assistant.understanding.rolls.drafts import unless_absurd
from assistant.understanding.rolls.people import stranger_before
from assistant.understanding.statements.subjects import affected

Change = Literal["suffer", "restore", "set"]

_AMOUNTS = SIGNED | Sense.NUMBER | Sense.SCORE | Sense.QUANTITY | Sense.DECLARED
_BEFORE_GAUGE = PADDING | Sense.OF | Sense.IN | Sense.TOWARD | Sense.ADDITION
_AFTER_GAUGE = _BEFORE_GAUGE | Sense.PAUSE | Sense.BE | Sense.SET | Sense.CHARACTER | Sense.FOR
_STATING = Sense.BE | Sense.FALL | Sense.SET | Sense.SUFFER | Sense.NOT
_SPEAKER = Sense.I | Sense.ME | Sense.MY


def read_states(sentence: Sentence) -> Request | None:
    changes = [*_adjustments(sentence), *_conditions(sentence)] or [*_without_a_gauge(sentence)]
    if doubts := [change for change in changes if isinstance(change, Question | NotUnderstood)]:
        return doubts[0]
    changes = list(dict.fromkeys(changes))
    return Several(tuple(changes)) if len(changes) > 1 else next(iter(changes), None)


def read_spending(sentence: Sentence) -> Request | None:
    """« Audace : j'inverse les dés. »"""
    uses = sentence.find(Sense.USE)
    pools = pools_named(sentence)
    if uses and (pools or _can_only_be_bought(uses[0], sentence)):
        # « Critique » is also in « mon échec critique »: the more telling words win.
        use = max(uses, key=lambda piece: piece.end - piece.start)
        return Spend(next(iter(affected(use, sentence)), None), use.value(Sense.USE))
    alone = all(p in pools or p.among(PADDING | Sense.PAUSE | Sense.OF) for p in sentence.pieces)
    if pools and sentence.game.uses and (alone or sentence.has(Sense.SPEND | Sense.ORDER)):
        refill = sentence.has(Sense.HEAL | Sense.GAIN)
        return None if refill else Spend(next(iter(affected(pools[0], sentence)), None), None)
    return None


def pools_named(sentence: Sentence) -> list[Piece]:
    gauges = sentence.affirmed(Sense.GAUGE)
    return [piece for piece in gauges if piece.value(Sense.GAUGE) in sentence.game.pools]


def _can_only_be_bought(use: Piece, sentence: Sentence) -> bool:
    """« J'inverse les dés » needs no word of the pool."""
    return Sense.I in sentence.before(use) and " " in sentence.words(use) and sentence.is_plain()


def _gauge_of(piece: Piece, sentence: Sentence) -> str | None:
    ids = (*piece.senses.get(Sense.GAUGE, ()), *piece.senses.get(Sense.SITUATION, ()))
    return next((key for key in ids if key in (*sentence.game.gauges, *sentence.game.pools)), None)


def _adjustments(sentence: Sentence) -> Iterator[Request]:
    for piece in sentence.select(Sense.GAUGE | Sense.SITUATION):
        if (gauge := _gauge_of(piece, sentence)) is None:
            continue
        amount = _amount(piece, sentence)
        if change := _change(piece, gauge, amount, sentence):
            emptied = piece.denied and not any_among(sentence.leftward(piece), Sense.REMOVE)
            number = None if emptied or amount is None else (amount.numbers or (1,))[-1]
            yield _adjustment(piece, gauge, change, number, sentence)


def _adjustment(
    piece: Piece, gauge: str | None, change: Change, amount: int | None, sentence: Sentence
) -> Request:
    verb = next((each for each in sentence.leftward(piece) if Sense.SUFFER in each), None)
    if verb and not sentence.has(NAMING) and (stranger := stranger_before(verb, sentence)):
        return NotUnderstood(Trouble.UNKNOWN_CHARACTER, sentence.words(stranger))
    who = affected(piece, sentence)
    if amount is None and change == "suffer" and gauge in sentence.game.pools:
        amount = 1
    adjust = Adjust(who or (None,), gauge, change, amount)
    if amount is None and change != "restore":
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
    singular = not sentence.words(gauge).lower().endswith("s")
    return gauge if Sense.SITUATION in gauge and singular else None


def _change(piece: Piece, gauge: str, amount: Piece | None, sentence: Sentence) -> Change | None:
    pool = gauge in sentence.game.pools
    if piece.denied or (amount and amount.denied):
        return ("suffer" if Sense.REMOVE in sentence else None) if pool else "restore"
    if amount and amount.among(SIGNED):
        return "restore" if (Sense.PLUS in amount) == pool else "suffer"
    nearest_first = [*sentence.leftward(piece, Sense.STOP), *sentence.rightward(piece, Sense.STOP)]
    if sentence.after(piece).among(Sense.HEAL):
        return "restore"
    for verb in nearest_first:
        if change := _said_by(verb, gauge, amount, sentence):
            return change
    stated = sentence.has(NAMING | Sense.BE | Sense.DECLARED | Sense.ME)
    return "suffer" if amount and stated and not pool else None


def _said_by(verb: Piece, gauge: str, amount: Piece | None, sentence: Sentence) -> Change | None:
    pool = gauge in sentence.game.pools
    if Sense.REMAINS in verb and amount:
        return "set"
    if verb.among(Sense.HEAL | Sense.WHOLLY if pool else Sense.HEAL):
        return "restore"
    # One loses hit points to harm, and wounds or stress to care.
    if Sense.REMOVE in verb or (Sense.LOSE in verb and gauge not in sentence.game.gauges[:1]):
        return "suffer" if pool else "restore"
    if verb.among(Sense.GAIN | Sense.INFLICT):
        return "restore" if pool else "suffer"
    if verb.among(Sense.SUFFER | Sense.SPEND | Sense.ORDER | Sense.DECLARED):
        return "suffer"
    is_auxiliary = sentence.after(verb, Sense.FILLER | Sense.GLUE).among(Sense.SUFFER | Sense.HEAL)
    states = amount and verb.index <= amount.index and not is_auxiliary
    if states and verb.among(Sense.HAVE | Sense.HAS_SCORE | Sense.AT):
        return "suffer" if Sense.ADDITION in sentence else "set"
    return None


def _without_a_gauge(sentence: Sentence) -> Iterator[Request]:
    """« Kader prend 12 », « Nyx est guérie »: the game's first gauge, or every gauge."""
    if not (sentence.has(NAMING | _SPEAKER) and sentence.game.gauges):
        return
    amounts = [piece for piece in sentence.pieces if piece.among(Sense.NUMBER)]
    usual = sentence.game.gauges[0]
    if verb := sentence.says(Sense.HEAL, 0):
        if amounts:
            yield _adjustment(amounts[0], usual, "restore", amounts[0].number, sentence)
        elif sentence.has(Sense.BE | Sense.WHOLLY):
            yield _adjustment(verb, None, "restore", None, sentence)
    elif (verb := sentence.says(Sense.SUFFER, 1)) and (
        amount := sentence.after(verb, Sense.ADDITION)
    ) in amounts:
        yield _adjustment(amount, usual, "suffer", amount.number, sentence)


def _conditions(sentence: Sentence) -> Iterator[Request]:
    if sentence.has(SIGNED) or not (sentence.has(NAMING | _SPEAKER) or sentence.is_plain()):
        return
    lasting = (*sentence.game.lasting, *sentence.context.roster.house_situations)
    for piece in sentence.select(Sense.ENDING | Sense.SITUATION):
        subject = sentence.before(piece, PADDING | Sense.ME | Sense.BE | Sense.HAVE)
        if Sense.WORD in subject and sentence.before(subject).among(DETERMINERS | Sense.OF):
            continue  # « Le vent se lève. »
        if Sense.ENDING in piece and not piece.denied:
            who = affected(piece, sentence)
            yield SetCondition(who, piece.value(Sense.ENDING), on=False)
        elif Sense.SITUATION in piece and (situation := piece.value(Sense.SITUATION)) in lasting:
            stated = sentence.has(NAMING) or any_among(sentence.leftward(piece), _STATING)
            if stated:
                yield SetCondition(affected(piece, sentence), situation, on=not piece.denied)
