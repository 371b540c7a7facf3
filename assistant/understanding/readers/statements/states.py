"""Statements about a character's state: harm, healing, points, and conditions that last."""

from collections.abc import Iterator

from assistant.requests import NotUnderstood, Question, Request, Several
from assistant.requests.characters import SetCondition
from assistant.requests.rolls import Spend
from assistant.understanding.lexicon.senses import (
    DETERMINERS,
    NAMING,
    PADDING,
    SIGNED,
    SPEAKER,
    Sense,
)
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.mood import did_not_happen
from assistant.understanding.readers.statements.gauges import adjustments, without_a_gauge
from assistant.understanding.readers.statements.subjects import affected, stranger_affected
from assistant.understanding.strangers import unknown_character

_STATING = Sense.BE | Sense.FALL | Sense.SET | Sense.SUFFER | Sense.NOT
_STATE_LINKS = _STATING | NAMING | Sense.PAUSE | Sense.AND | Sense.RELATIVE | Sense.THEY


def read_states(sentence: Sentence) -> Request | None:
    changes = [*adjustments(sentence), *dict.fromkeys(_conditions(sentence))]
    if not changes and Sense.GAUGE not in sentence:
        changes = [*without_a_gauge(sentence)]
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
        if wonders or did_not_happen(piece, sentence):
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
