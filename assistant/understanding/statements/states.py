"""Statements about a character's state: harm, healing, points, and conditions that last."""

from collections.abc import Iterator
from typing import Literal

from assistant.requests import NotUnderstood, Question, Request, Several, Slot
from assistant.requests.characters import Adjust, SetCondition
from assistant.requests.rolls import Spend
from assistant.understanding.pieces.senses import (
    DETERMINERS,
    NAMING,
    PADDING,
    SIGNED,
    SPEAKER,
    Sense,
)
from assistant.understanding.pieces.sentence import Piece, Sentence, any_among
from assistant.understanding.pieces.tokens import looks_plural
from assistant.understanding.rolls.drafts import unless_absurd
from assistant.understanding.statements.subjects import affected, stranger_affected
from assistant.understanding.strangers import unknown_character

Change = Literal["suffer", "restore", "set"]

_AMOUNTS = SIGNED | Sense.NUMBER | Sense.SCORE | Sense.QUANTITY | Sense.DECLARED
_BEFORE_GAUGE = PADDING | Sense.OF | Sense.IN | Sense.TOWARD | Sense.ADDITION
_AFTER_GAUGE = _BEFORE_GAUGE | Sense.PAUSE | Sense.BE | Sense.SET | Sense.CHARACTER | Sense.FOR
_STATING = Sense.BE | Sense.FALL | Sense.SET | Sense.SUFFER | Sense.NOT
_STATE_LINKS = _STATING | NAMING | Sense.PAUSE | Sense.AND | Sense.RELATIVE | Sense.THEY
_FIGURES = _AMOUNTS | Sense.TIMES | Sense.HALF | Sense.DIVIDE


def read_states(sentence: Sentence) -> Request | None:
    changes = [*_adjustments(sentence), *dict.fromkeys(_conditions(sentence))]
    if not changes and Sense.GAUGE not in sentence:
        changes = [*_without_a_gauge(sentence)]
    if doubts := [change for change in changes if isinstance(change, Question | NotUnderstood)]:
        return doubts[0]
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
        who = next(iter(affected(pools[0], sentence)), None)
        # With no roll to change, a point that is spent is only counted.
        counted = Sense.SPEND in sentence and sentence.context.last_roll(who) is None
        return None if refill or counted else Spend(who, None)
    return None


def pools_named(sentence: Sentence) -> list[Piece]:
    gauges = sentence.affirmed(Sense.GAUGE)
    return [piece for piece in gauges if piece.value(Sense.GAUGE) in sentence.game.pools]


def _can_only_be_bought(use: Piece, sentence: Sentence) -> bool:
    """« J'inverse les dés » needs no word of the pool."""
    return (
        Sense.I in sentence.before(use)
        and sentence.is_plain()
        and (" " in sentence.words(use) or len(sentence.pieces) == 2)
    )


def _gauge_of(piece: Piece, sentence: Sentence) -> str | None:
    ids = (*piece.senses.get(Sense.GAUGE, ()), *piece.senses.get(Sense.SITUATION, ()))
    return next((key for key in ids if key in (*sentence.game.gauges, *sentence.game.pools)), None)


def _adjustments(sentence: Sentence) -> Iterator[Request]:
    gauges = [p for p in sentence.select(Sense.GAUGE | Sense.SITUATION) if _gauge_of(p, sentence)]
    amounts = [_amount(piece, sentence) for piece in gauges]
    told = set[Request]()
    for piece, amount in zip(gauges, amounts, strict=True):
        gauge = _gauge_of(piece, sentence) or ""
        if _did_not_happen(piece, sentence) or not (
            change := _change(piece, gauge, amount, sentence)
        ):
            continue
        emptied = piece.denied and not any_among(sentence.leftward(piece), Sense.REMOVE)
        number = None if emptied or amount is None else (amount.numbers or (1,))[-1]
        others = [
            p for p in sentence.around(piece) if _is_a_figure(p, sentence) and p not in amounts
        ]
        if Sense.BEFORE_ARMOUR in sentence and change == "suffer":
            number, others = None, []
        elif change == "set" and Sense.HEALTH in piece:
            number = None  # What is left says nothing sure of what was taken.
        elif others and not all(Sense.CHARACTER in sentence.before(other) for other in others):
            number, others = None, []  # « 8+3 dégâts », « la moitié de 14 dégâts ».
        request = _adjustment(piece, gauge, change, number, sentence)
        # « Il est blessé, il a une blessure » says one thing twice; two blows are two.
        if Sense.GAUGE in piece or request not in told:
            told.add(request)
            yield request
        for other in others:  # « … et Nyx 5 ».
            who = sentence.before(other).value(Sense.CHARACTER)
            yield unless_absurd(Adjust((who,), gauge, change, other.number), other.numbers)


def _is_a_figure(piece: Piece, sentence: Sentence) -> bool:
    if Sense.QUANTITY in piece:
        return Sense.STAT in sentence.after(piece, _BEFORE_GAUGE)
    return piece.among(_FIGURES) and not piece.denied and Sense.AT not in piece


def _did_not_happen(piece: Piece, sentence: Sentence) -> bool:
    """« J'ai failli prendre 12 dégâts », « Kader peut prendre 30 dégâts »."""
    clause = list(sentence.leftward(piece))
    able = any(Sense.WISH in each and sentence.before(each).among(NAMING) for each in clause)
    return able or any_among(clause, Sense.NEARLY | Sense.LAST_EVENING | Sense.IF)


def _adjustment(
    piece: Piece, gauge: str | None, change: Change, amount: int | None, sentence: Sentence
) -> Request:
    if stranger := stranger_affected(piece, sentence):
        return unknown_character(stranger, sentence)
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


def _without_a_gauge(sentence: Sentence) -> Iterator[Request]:
    """« Kader prend 12 », « Nyx est guérie »: the game's first gauge, or every gauge."""
    if not (sentence.has(NAMING | SPEAKER) and sentence.game.gauges):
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


def _conditions(sentence: Sentence) -> Iterator[Request]:
    if sentence.has(SIGNED) or not (sentence.has(NAMING | SPEAKER) or sentence.is_plain()):
        return
    lasting = (*sentence.game.lasting, *sentence.context.roster.house_situations)
    for piece in sentence.select(Sense.ENDING | Sense.SITUATION):
        subject = sentence.before(piece, PADDING | Sense.ME | Sense.BE | Sense.HAVE)
        if Sense.WORD in subject and sentence.before(subject).among(DETERMINERS | Sense.OF):
            continue  # « Le vent se lève. »
        clause = sentence.around(piece)
        wonders = any_among(clause, Sense.OR) and any_among(clause, Sense.PENALTY | Sense.BONUS)
        if wonders or _did_not_happen(piece, sentence):
            continue
        if Sense.ENDING in piece and not piece.denied:
            who = affected(piece, sentence)
            yield SetCondition(who, piece.value(Sense.ENDING), on=False)
        elif Sense.SITUATION in piece and (situation := piece.value(Sense.SITUATION)) in lasting:
            stated = sentence.has(NAMING) or any_among(sentence.leftward(piece), _STATING)
            # « Kader regarde par terre » has a verb of its own.
            told = Sense.CHARACTER in sentence.before(subject) and not subject.among(_STATE_LINKS)
            if stranger := stranger_affected(piece, sentence):
                yield unknown_character(stranger, sentence)
            elif stated and not told:
                yield SetCondition(affected(piece, sentence), situation, on=not piece.denied)
