"""What a sentence says of each gauge: which way it moves, by how much, and for whom."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Literal

from msgspec import Struct

from assistant.requests.base import Who
from assistant.understanding.clauses.people import parties
from assistant.understanding.lexicon.senses import (
    DETERMINERS,
    NAMING,
    PADDING,
    SIGNED,
    SPEAKER,
    Sense,
)
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.lexicon.tokens import looks_plural
from assistant.understanding.readers.common.amounts import amount_at
from assistant.understanding.readers.common.subjects import affected

Change = Literal["suffer", "restore", "set"]
_AMOUNTS = SIGNED | Sense.NUMBER | Sense.SCORE | Sense.QUANTITY | Sense.DECLARED | Sense.DIE
_BEFORE_GAUGE = PADDING | Sense.OF | Sense.IN | Sense.TOWARD | Sense.ADDITION
_AFTER_GAUGE = _BEFORE_GAUGE | Sense.PAUSE | Sense.BE | Sense.SET | Sense.CHARACTER | Sense.FOR
_FIGURES = _AMOUNTS | Sense.TIMES | Sense.HALF | Sense.DIVIDE
_AFTER_DICE = SIGNED | Sense.DIVIDE | Sense.SUM | Sense.DIE
_ON_THE_SHEET = Sense.STAT | Sense.TRAIT  # A gauge whose maximum is a score counts down.


class GaugeChange(Struct):
    """What a sentence says of one gauge. With no `amount`, all of it, or it has to be asked."""

    piece: Piece
    gauge: str | None
    change: Change
    amount: Piece | None
    who: tuple[Who, ...] = ()  # If they are not those whom the clause is about.


def on_named_gauges(sentence: Sentence) -> Iterator[GaugeChange]:
    gauges = [p for p in sentence.select(Sense.GAUGE | Sense.SITUATION) if _gauge_of(p, sentence)]
    amounts = [_amount(piece, sentence) for piece in gauges]
    taken = [piece for it in amounts if it for piece in amount_pieces(it, sentence)]
    told: set[tuple[object, ...]] = set()
    for position, (piece, amount) in enumerate(zip(gauges, amounts, strict=True)):
        if amount and amount in amounts[:position] and amount is not piece:
            continue  # « Le drain : 4 dégâts ».
        gauge = _gauge_of(piece, sentence) or ""
        change = _change(piece, gauge, amount, sentence)
        # « Il est blessé, il a une blessure » says one thing twice; two blows are two.
        same = (gauge, change, affected(piece, sentence), amount and (amount.numbers or (1,)))
        if change is None or (Sense.GAUGE not in piece and same in told):
            continue
        told.add(same)
        others = [p for p in sentence.around(piece) if p not in taken and _is_a_figure(p, sentence)]
        if not all(
            _share_of(it, sentence) and it.index > piece.index for it in others
        ) or _is_unclear(piece, change, sentence):
            amount, others = None, []
        yield GaugeChange(piece, gauge, change, amount, _named_just_before(amount, sentence))
        yield from (GaugeChange(it, gauge, change, it, _share_of(it, sentence)) for it in others)


def on_the_usual_gauge(sentence: Sentence) -> Iterator[GaugeChange]:
    """« Kader prend 12 », « Nyx est guérie »: the game's first gauge, or every gauge."""
    others = sentence.select(Sense.GAUGE | Sense.ROLL | Sense.TRAIT)
    if Sense.SUFFER in sentence:  # « Pour la lame : Kader prend 2d10 ».
        clause = sentence.around(sentence.find(Sense.SUFFER)[0])
        others = [piece for piece in others if piece in clause or Sense.TRAIT not in piece]
    if not sentence.game.gauges or not all(piece.guessed for piece in others):
        return
    amounts = sentence.select(Sense.NUMBER | Sense.DIE | Sense.DECLARED)
    usual, verbs = (
        sentence.game.gauges[0],
        sentence.select(Sense.HEAL | Sense.SUFFER | Sense.INFLICT),
    )
    if not amounts:  # « Il en prend douze de plus ».
        amounts = [
            it for it in sentence.find(Sense.PLUS) if sentence.tokens[it.tokens.start].number
        ]
    if verbs and not amounts:
        is_a_state = any_among(sentence.leftward(verbs[-1]), Sense.BE)
        if Sense.HEAL in verbs[-1] and (is_a_state or Sense.WHOLLY in sentence):
            yield GaugeChange(verbs[-1], None, "restore", None)
        return
    for amount in amounts if verbs or (sentence.context.fighting and sentence.has(NAMING)) else ():
        link = sentence.after(amount)
        is_a_blow = Sense.DIE in amount and Sense.SUFFER in sentence and Sense.LOSE not in sentence
        if Sense.OF in link and Sense.WORD in sentence.after(link) and not is_a_blow:
            return  # « Kader perd 5 de SAN », but not « … prend 2d10 de feu ».
        if not verbs and Sense.OF in sentence.before(amount):
            return  # Only its verb could tell which way it goes.
        verb = next((it for it in reversed(verbs) if it.index < amount.index), amount)
        yield GaugeChange(
            amount,
            usual,
            "restore" if Sense.HEAL in verb else "suffer",
            amount,
            _share_of(amount, sentence),
        )


def _share_of(figure: Piece, sentence: Sentence) -> tuple[Who, ...]:
    """« … et Nyx 5 », « … et 5 à Nyx »."""
    link = sentence.after(figure)
    given_to = sentence.after(link, DETERMINERS) if link.among(Sense.TOWARD | Sense.FOR) else None
    for party in parties(sentence):
        if party.last is sentence.before(figure) or party.first is given_to:
            return party.names
    return ()


def _named_just_before(amount: Piece | None, sentence: Sentence) -> tuple[Who, ...]:
    """« … et Nyx 3 de stress »: the verb is understood."""
    for party in parties(sentence) if amount and Sense.DECLARED not in amount else ():
        link = sentence.before(party.first, DETERMINERS)
        if amount is sentence.after(party.last) and link.among(Sense.AND | Sense.PAUSE):
            return party.names
    return ()


def _gauge_of(piece: Piece, sentence: Sentence) -> str | None:
    ids = (*piece.senses.get(Sense.GAUGE, ()), *piece.senses.get(Sense.SITUATION, ()))
    return next((key for key in ids if key in (*sentence.game.gauges, *sentence.game.pools)), None)


def _is_unclear(gauge: Piece, change: Change, sentence: Sentence) -> bool:
    """« Il me reste 5 pv », « plus une blessure »."""
    if change == "set" and Sense.HEALTH in gauge and not gauge.among(_ON_THE_SHEET):
        return True
    return gauge.denied and not any_among(sentence.leftward(gauge), Sense.REMOVE)


def _is_a_figure(piece: Piece, sentence: Sentence) -> bool:
    if Sense.QUANTITY in piece:
        return Sense.STAT in sentence.after(piece, _BEFORE_GAUGE)
    return piece.among(_FIGURES) and not piece.denied and Sense.AT not in piece


def amount_pieces(amount: Piece, sentence: Sentence) -> list[Piece]:
    return amount_at(amount, sentence)[1] if Sense.DIE in amount else [amount]


def _amount(gauge: Piece, sentence: Sentence) -> Piece | None:
    """The piece that says how much. An article, or a state in the singular, says 1."""
    if gauge.numbers:
        return gauge
    for piece in sentence.leftward(gauge):
        if piece.among(_AMOUNTS | Sense.INDEFINITE | Sense.DIVIDE):
            run = [piece, *takewhile(lambda it: it.among(_AFTER_DICE), sentence.leftward(piece))]
            return next((it for it in reversed(run) if Sense.DIE in it), piece)
        if not piece.among(_BEFORE_GAUGE):
            break
    if Sense.REMAINS in sentence and Sense.ABOVE in (only := sentence.before(gauge, _BEFORE_GAUGE)):
        return only  # « Il ne me reste plus que 9 PV ».
    if (following := sentence.after(gauge, _AFTER_GAUGE)).among(_AMOUNTS):
        return following
    singular = not looks_plural(sentence.words(gauge), sentence.lexicon.language)
    return gauge if Sense.SITUATION in gauge and singular else None


def _change(piece: Piece, gauge: str, amount: Piece | None, sentence: Sentence) -> Change | None:
    # Points of a pool and hit points are had. Damage, wounds and stress are suffered.
    had = gauge in sentence.game.pools or piece.among(Sense.HEALTH | _ON_THE_SHEET)
    clause = list(sentence.leftward(piece))
    if piece.denied or (amount and amount.denied):
        if any_among(clause, Sense.REMOVE):
            return "suffer" if had else "restore"
        # « Je n'ai plus de blessure » heals; « je ne prends pas de dégâts » does not.
        return "restore" if any_among(clause, Sense.NO_LONGER | Sense.FORBID) and not had else None
    if amount and amount.among(SIGNED):
        return "restore" if (Sense.PLUS in amount) == had else "suffer"
    if sentence.after(piece).among(Sense.LESS_OF | Sense.TAKEN_OFF) or (
        amount and Sense.TAKEN_OFF in sentence.after(amount)
    ):
        return "suffer" if had else "restore"
    if Sense.HEAL in sentence.after(piece):
        return "restore"
    nearest_first = [*sentence.leftward(piece, Sense.STOP), *sentence.rightward(piece, Sense.STOP)]
    for verb in nearest_first:
        if change := _said_by(verb, piece, amount, sentence, had=had):
            return change
    stated = sentence.has(NAMING | Sense.BE | Sense.DECLARED | SPEAKER)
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
    if verb.among(Sense.GAIN | Sense.INFLICT) and Sense.SPEND not in verb:
        # With no amount it would restore everything, which only a word of healing may do.
        is_a_loss = Sense.HEALTH in gauge or amount is None
        strikes = is_a_loss and not verb.among(Sense.GAIN | Sense.SET)
        return "restore" if had and not strikes else "suffer"
    if verb.among(Sense.SUFFER | Sense.SPEND | Sense.ORDER | Sense.DECLARED):
        return "suffer"
    is_auxiliary = sentence.after(verb, Sense.FILLER | Sense.GLUE).among(Sense.SUFFER | Sense.HEAL)
    states = amount and verb in (amount, *sentence.leftward(amount)) and not is_auxiliary
    if states and verb.among(Sense.HAVE | Sense.HAS_SCORE | Sense.AT):
        return "suffer" if Sense.ADDITION in sentence else "set"
    return None
