"""Harm, healing and points, as a request: on whom they fall, and what armour takes off them."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.requests import Question, Request, Slot, together
from assistant.requests.characters import Adjust
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.lexicon.senses import (
    NAMING,
    ORDERING,
    Sense,
)
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.common.amounts import amount_at
from assistant.understanding.readers.common.fight_phrases import damage_kind, penetration_of, said
from assistant.understanding.readers.common.names import first_named
from assistant.understanding.readers.common.spans import muted, pieces_of
from assistant.understanding.readers.fights.bearers import victims
from assistant.understanding.readers.fights.gauge_changes import (
    GaugeChange,
    amount_pieces,
    on_named_gauges,
    on_the_usual_gauge,
)
from assistant.understanding.readers.fights.offers import known_by_its_figure, replaced_by_a_figure
from assistant.understanding.readers.fights.shares import shares, with_share
from assistant.understanding.readers.fights.weapons import read_damage_of_a_hit
from rules.dice import Dice

_ARMOUR = ("with_armour", "without_armour", "penetration")


def read_harm(sentence: Sentence) -> Iterator[Candidate]:
    armour = pieces_of(said(sentence, *_ARMOUR))
    unchanged = pieces_of(said(sentence, "unchanged"))
    asides = [*armour, *pieces_of(shares(sentence)), *unchanged]
    plain = muted(asides, sentence)
    blows = [*on_named_gauges(plain)]
    cues = cues_that_hold(armour=armour, no_gauge=not blows)
    blows = blows or [*on_the_usual_gauge(plain)]
    if unchanged:
        blows = [it for blow in blows for it in _sparing(blow, unchanged, sentence)]
    if said(sentence, "puts_back"):
        blows = [_put_back(blow, sentence) for blow in blows]
    if not blows:
        return
    requests = [_request(blow, plain, sentence) for blow in blows]
    request = next((it for it in requests if isinstance(it, Question)), None) or together(requests)
    amounts = [
        piece for blow in blows if blow.amount for piece in amount_pieces(blow.amount, plain)
    ]
    used = [
        # Harm brings what the rules make of it, so the reply says that this was left aside.
        *(it for it in asides if it not in unchanged or blows[0].change == "restore"),
        *amounts,
        *_heading(blows[0].piece, sentence),
        *first_named("armours", sentence)[1],
        *(it.piece for it in blows),
    ]
    cues += cues_that_hold(
        rolled_amount=any_among(amounts, Sense.DIE),
        harm_verb=plain.has(Sense.SUFFER | Sense.HEAL | Sense.INFLICT),
    )
    yield Candidate(Intent.HARM, request, blows[0].piece, used, cues)


def _sparing(blow: GaugeChange, unchanged: list[Piece], sentence: Sentence) -> list[GaugeChange]:
    """« Guéri, mais le stress reste » heals the body; « sauf les blessures », all the rest."""
    if blow.gauge:
        return [blow]
    kept = {piece.value(Sense.GAUGE) for piece in unchanged if Sense.GAUGE in piece}
    of_the_body = sentence.definition.resleeving.gauges
    healed = of_the_body if of_the_body and kept.isdisjoint(of_the_body) else sentence.game.gauges
    return [replace(blow, gauge=gauge) for gauge in healed if gauge not in kept]


def _put_back(blow: GaugeChange, sentence: Sentence) -> GaugeChange:
    """« Remets 3 de stress à Nyx » adds to it, as « remets 3 PV » does to hit points."""
    is_had = blow.gauge in sentence.game.pools or blow.piece.among(
        Sense.HEALTH | Sense.STAT | Sense.TRAIT
    )
    return blow if is_had else replace(blow, change="suffer")


def _heading(blow: Piece, sentence: Sentence) -> list[Piece]:
    """« On a oublié la lame : … » says where the harm comes from, and asks for nothing."""
    lead = list(sentence.leftward(blow))
    colon = sentence.before(lead[-1] if lead else blow)
    heading = list(sentence.leftward(colon)) if Sense.SO in colon else []
    return [] if any(it.numbers or it.among(ORDERING | Sense.ATTACK) for it in heading) else heading


def rolled_harm(sentence: Sentence) -> Request | None:
    """« Kader prend 2d10 dégâts »: dice that are someone's harm, and not just dice."""
    if not (sentence.has(Sense.GAUGE | Sense.HEAL) or said(sentence, "penetration")):
        return None
    for hit in read_damage_of_a_hit(sentence):
        if hit.intent is Intent.DICE:
            return hit.request
    match next(read_harm(sentence), None):
        case Candidate(request=Adjust(amount=Dice()) as adjust, anchor=gauge):
            is_named = None not in adjust.who and Sense.ORDER not in sentence
            is_told = any_among(sentence.leftward(gauge), Sense.SUFFER | Sense.HEAL)
            is_theirs = any_among(sentence.leftward(gauge), Sense.I | NAMING)
            return adjust if is_named or (is_told and is_theirs) else None
    return None


def _request(blow: GaugeChange, sentence: Sentence, with_armour: Sentence) -> Request:
    piece, gauge, change = blow.piece, blow.gauge, blow.change
    who = blow.who or victims(piece, sentence, even_out=change != "suffer")
    amount: int | Dice | None = None
    if blow.amount and Sense.DIE in blow.amount:
        amount = amount_at(blow.amount, sentence)[0]
    elif blow.amount or (change == "suffer" and gauge in sentence.game.pools):
        amount = ((blow.amount and blow.amount.numbers) or (1,))[-1]
    adjust = Adjust(who or (None,), gauge, change, amount)
    if (gauge,) == sentence.game.gauges[:1] and change == "suffer":
        adjust = with_share(_against_armour(adjust, with_armour), with_armour)
        adjust = adjust if shares(with_armour) else replace(adjust, kind=damage_kind(sentence))
    some = Sense.OF in sentence.before(piece) and Sense.HEAL in sentence.before(
        sentence.before(piece)
    )
    if amount is None and (change != "restore" or (some and Sense.HEALTH in piece)):
        return Question(Slot.AMOUNT, adjust, subject=gauge or "")
    if not who:
        return Question(Slot.WHO, adjust)
    return _in_place_of_an_offer(adjust, sentence) or adjust


def _against_armour(adjust: Adjust, sentence: Sentence) -> Adjust:
    penetration = penetration_of(sentence) or 0
    if not (
        said(sentence, "with_armour") or (penetration and not said(sentence, "without_armour"))
    ):
        return adjust
    kind, _ = first_named("armours", sentence)
    return replace(adjust, before_armour=True, armour=kind, penetration=penetration)


def _in_place_of_an_offer(adjust: Adjust, sentence: Sentence) -> Request | None:
    match adjust:
        case Adjust((str(who),), str(gauge), "suffer", int(amount), before_armour=False):
            if Sense.GAUGE not in sentence and (
                known := known_by_its_figure(who, amount, sentence)
            ):
                return known
            another = sentence.has(Sense.ADDITION | Sense.PLUS)
            return None if another else replaced_by_a_figure(who, gauge, amount, sentence.context)
    return None
