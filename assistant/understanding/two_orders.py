"""Two orders in one sentence are both carried out, or neither."""

from collections.abc import Sequence
from itertools import combinations

from assistant.requests import Request, Several
from assistant.understanding.candidates import Intent
from assistant.understanding.decide import decide
from assistant.understanding.lexicon.senses import SPEAKER, Sense
from assistant.understanding.lexicon.sentence import Piece
from assistant.understanding.preparation import prepared
from assistant.understanding.ranking import Ranked, ranked

_IN_PLAY = (Intent.HARM, Intent.EFFECT, Intent.OUT, Intent.SHEET, Intent.COUNTER, Intent.FIGHT)
_BEFORE_PLAY = (Intent.CAST, Intent.SETUP)
# What may come second. A reply ends with its roll, if it has one.
_FOLLOWERS = {
    **dict.fromkeys(_IN_PLAY, (*_IN_PLAY, Intent.ROLL, Intent.DICE)),
    **dict.fromkeys(_BEFORE_PLAY, _BEFORE_PLAY),
}
_PAIRED = frozenset().union(*_FOLLOWERS.values())
_MOST_RIVALS = 4
_SURE = 0.9


def both_orders(options: Sequence[Ranked], chosen: Ranked | None) -> Request | None:
    """Two rival candidates are two orders if each is surely what its own half asks for."""
    rivals = [it for it in options if it.candidate and it.intent in _PAIRED][:_MOST_RIVALS]
    for first, second in combinations(sorted(rivals, key=lambda it: _anchor(it).start), 2):
        may_follow = second.intent in _FOLLOWERS.get(first.intent, ())
        if not may_follow or first.sentence is not second.sentence:
            continue
        if chosen and not (_leaves_out(chosen, first) or _leaves_out(chosen, second)):
            continue
        # A situation said inside a request holds for that roll, and is no order of its own.
        inside = first.intent is Intent.EFFECT and second.intent is Intent.ROLL
        joints = first.sentence.select(Sense.AND | (Sense.STOP if inside else Sense.PAUSE))
        if joint := _joint(_anchor(first), _anchor(second), joints):
            text = first.sentence.text
            orders = _alone(first, text[: joint.start]), _alone(second, text[joint.end :])
            if orders[0] and orders[1]:
                return Several((orders[0], orders[1]))
    return None


def _anchor(option: Ranked) -> Piece:
    assert option.candidate is not None
    return option.candidate.anchor


def _leaves_out(chosen: Ranked, other: Ranked) -> bool:
    if chosen.intent in _BEFORE_PLAY and other.intent in _BEFORE_PLAY:
        return chosen.intent is not other.intent  # Neither takes account of the other's words.
    unexplained = chosen.account.unexplained if chosen.account else ()
    return any(piece.start == _anchor(other).start for piece in unexplained)


def _joint(first: Piece, second: Piece, joints: list[Piece]) -> Piece | None:
    return next((piece for piece in joints if first.end <= piece.start < second.start), None)


def _alone(option: Ranked, text: str) -> Request | None:
    half = prepared(text, option.sentence.context)
    if not half.pieces:
        return None
    decision = decide(ranked(half))
    own = decision.chosen
    if not (own and own.account and own.acts) or "verb" in own.cues:
        return None
    if own.intent is not option.intent or own.probability < _SURE:
        return None
    # « Kader tombe et prend 3 dégâts »: only the whole sentence says who.
    shares_a_subject = own.account.falls_on_speaker and not half.has(SPEAKER)
    if shares_a_subject and option.sentence.has(Sense.CHARACTER):
        return option.request if option.acts and decision.request == own.request else None
    return decision.request
