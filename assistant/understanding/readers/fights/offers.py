"""What is said of damage that waits: yes, no, another figure, or something to add."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from assistant.requests import Question, Request, Slot, together
from assistant.requests.characters import ShowCast
from assistant.requests.fights import ApplyOffers, ChangeOffers, DeclineOffers, OfferChoice
from assistant.requests.rolls import Attack
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.context import Context, OpenOffer
from assistant.understanding.lexicon.senses import DETERMINERS, PADDING, SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.campaign.things import thing_from
from assistant.understanding.readers.common.amounts import amount_at
from assistant.understanding.readers.common.fight_phrases import said
from assistant.understanding.readers.common.spans import pieces_of

_FIGURES = Sense.NUMBER | Sense.DECLARED | Sense.SCORE | Sense.QUANTITY
_COUNTED = Sense.ATTACK | Sense.WEAPON | Sense.ROLL | Sense.SITUATION
_BEFORE_GAUGE = PADDING | Sense.OF | Sense.TOWARD
_PHRASES = ("apply", "drop", "later", "all_offers", "without_armour", "nothing_taken", "one_offer")


def read_offer(sentence: Sentence) -> Iterator[Candidate]:
    context = sentence.context
    asked = _asked_about(context)
    if not context.offers or not (asked or context.addressed):
        return
    if context.pending and not asked and not _speaks_of_offers(sentence):
        return  # « Laisse tomber » answers the question that is open.
    if sentence.has(Sense.ROLL) and Sense.ORDER in sentence:
        return  # « Ok, fais le jet ».
    which = _narrowed(_meant(asked, sentence), sentence)
    offers = [offer for offer in context.offers if which.covers(offer.batch, offer.who)]
    change, figures = _change(ChangeOffers(which), offers, sentence)
    is_unrelated = not (which.who or asked) and _names_a_bystander(sentence)
    if (change and is_unrelated) or (_is_stale(offers, sentence) and _is_nil(offers)):
        return
    request = (None if change else _yes_and_no(sentence)) or _request(which, change, sentence)
    if isinstance(request, ApplyOffers) and not (
        which.who or (asked and not _names_a_bystander(sentence))
    ):
        request = (
            request if _speaks_of_offers(sentence) else _after_a_bare_yes(request, offers, sentence)
        )
    used = [
        *figures,
        *sentence.find(Sense.EXCEPT),
        *pieces_of(said(sentence, *_PHRASES)),
        *sentence.select(Sense.YES | Sense.NO),
    ]
    if request and used:
        gauges = [p for p in sentence.find(Sense.GAUGE) if p.value(Sense.GAUGE) == offers[0].gauge]
        cues = cues_that_hold(offer=True, just_offered=asked, changed=change, of_damage=gauges)
        cues += [f"template {found.name}" for found in said(sentence, *_PHRASES)]
        yield Candidate(Intent.ANSWER, request, used[0], [*used, *gauges], cues)


def replaced_by_a_figure(who: str, gauge: str, amount: int, context: Context) -> Request | None:
    """« Le garde prend 12 », just after we offered him 18, is that same blow."""
    asked = _asked_about(context)
    theirs = [
        it for it in context.offers if asked and asked.covers(it.batch, it.who) and it.who == who
    ]
    if [offer.gauge for offer in theirs] != [gauge] or theirs[0].healing:
        return None
    which = OfferChoice(theirs[0].batch, (who,))
    return together([ChangeOffers(which, amount), ApplyOffers(which)])


def known_by_its_figure(who: str, amount: int, sentence: Sentence) -> Request | None:
    """« Applique les 2 points de Nyx » are those that wait, whatever their gauge."""
    waiting = [it for it in sentence.context.offers if it.who == who and amount in it.figures]
    if not (waiting and said(sentence, "apply")):
        return None
    return ApplyOffers(OfferChoice(waiting[-1].batch, (who,)))


def _asked_about(context: Context) -> OfferChoice | None:
    draft = context.pending.draft if context.pending else None
    return draft.which if isinstance(draft, ApplyOffers) else None


def _after_a_bare_yes(
    request: ApplyOffers, offers: list[OpenOffer], sentence: Sentence
) -> Request | None:
    """With other dice thrown since, the yes may be to something else."""
    if _is_nil(offers):
        return None
    is_doubtful = _is_stale(offers, sentence) or _names_a_bystander(sentence)
    return Question(Slot.CONFIRM, request) if is_doubtful else request


def _is_nil(offers: list[OpenOffer]) -> bool:
    """Armour stopped it all. It is kept only so that it can be added to."""
    return not any(offer.figures[-1] for offer in offers)


def _is_stale(offers: list[OpenOffer], sentence: Sentence) -> bool:
    last = sentence.context.table_roll()
    return last is not None and all(last.entry > offer.batch for offer in offers)


def _names_a_bystander(sentence: Sentence) -> bool:
    """Someone who had no part in the last roll."""
    last = sentence.context.table_roll()
    sides = last.request.attempts if last and isinstance(last.request, Attack) else ()
    return not {None, *(it.who for it in sides)}.issuperset(names_in(parties(sentence)))


def _speaks_of_offers(sentence: Sentence) -> bool:
    return Sense.GAUGE in sentence or bool(said(sentence, "apply", "all_offers"))


def _meant(asked: OfferChoice | None, sentence: Sentence) -> OfferChoice:
    """Those of the characters named, else all if that is said, else the latest."""
    offers = sentence.context.offers
    named = {name or sentence.context.speaker for name in names_in(parties(sentence))}
    theirs = [offer for offer in offers if offer.who in named]
    who = tuple(dict.fromkeys(offer.who for offer in theirs))
    if said(sentence, "all_offers"):
        return OfferChoice(None, who)
    if asked and not who and any(asked.covers(offer.batch, offer.who) for offer in offers):
        return asked
    return OfferChoice((theirs or offers)[-1].batch, who)


def _narrowed(which: OfferChoice, sentence: Sentence) -> OfferChoice:
    """« Sauf Nyx », « juste la première »."""
    links = (
        (sentence.before(it, DETERMINERS | Sense.FOR), it) for it in sentence.find(Sense.CHARACTER)
    )
    spared = {
        name
        for link, it in links
        if Sense.EXCEPT in link or it.denied
        for name in it.senses[Sense.CHARACTER]
    }
    covered = (it.who for it in sentence.context.offers if which.covers(it.batch, it.who))
    others = tuple(dict.fromkeys(who for who in covered if who not in spared))
    ranks = (
        it.numbers[0]
        for it in said(sentence, "one_offer")
        if Sense.CHARACTER not in sentence.after(it.covered[-1])
    )
    return replace(which, who=others if spared and others else which.who, rank=next(ranks, None))


def _yes_and_no(sentence: Sentence) -> Request | None:
    """« Oui pour Kader, et oublie les dégâts du garde »: each name goes with its own clause."""
    dropping = [*sentence.find(Sense.NO), *pieces_of(said(sentence, "drop"))]
    waiting = {offer.who for offer in sentence.context.offers}
    kept, dropped = list[str](), list[str]()
    for party in parties(sentence):
        lead = list(takewhile(lambda it: Sense.AND not in it, sentence.leftward(party.first)))
        names = [name for name in party.names if name and name in waiting]
        if any(piece in dropping for piece in lead):
            dropped += names
        elif any_among(lead, Sense.YES) and not any_among(lead, Sense.NOT | Sense.EXCEPT):
            kept += names
    if not (kept and dropped):
        return None
    yes, no = (OfferChoice(None, tuple(names)) for names in (kept, dropped))
    return together([DeclineOffers(no), ApplyOffers(yes)])


def _request(which: OfferChoice, change: ChangeOffers | None, sentence: Sentence) -> Request | None:
    if said(sentence, "later"):
        return change or ShowCast()
    denied = not change and any(
        not sentence.after(it, DETERMINERS | Sense.FOR).denied or Sense.CHARACTER not in sentence
        for it in sentence.find(Sense.NOT)
    )
    agreed = _agrees(sentence)
    if change:
        return together([change, ApplyOffers(which)]) if agreed else change
    if said(sentence, "yes_and_no"):
        return Question(Slot.CONFIRM, ApplyOffers(OfferChoice(which.batch)))
    # « Non, c'est bon » is a no, and « non, c'est bon, applique » a yes.
    orders = pieces_of(said(sentence, "apply"))
    refused = any(
        all(order.index <= no.index for order in orders) for no in sentence.find(Sense.NO)
    )
    if said(sentence, "drop", "nothing_taken") or refused or (agreed and denied):
        return DeclineOffers(which)
    return ApplyOffers(which) if agreed else None


def _agrees(sentence: Sentence) -> bool:
    return bool(said(sentence, "apply")) or Sense.YES in sentence


def _change(
    blank: ChangeOffers, offers: list[OpenOffer], sentence: Sentence
) -> tuple[ChangeOffers | None, list[Piece]]:
    halves = [*sentence.affirmed(Sense.HALF), *pieces_of(said(sentence, "halve"))]
    doubles = [] if said(sentence, "armour") else pieces_of(said(sentence, "double"))
    change = replace(
        blank,
        halved=bool(halves),
        doubled=bool(doubles) and not halves,
        without_armour=bool(said(sentence, "without_armour")),
    )
    pieces = [*halves, *doubles]
    added = next((it for it in sentence.select(Sense.DIE | SIGNED) if _adds(it, sentence)), None)
    figures = [
        piece
        for piece in sentence.select(_FIGURES)
        if _is_a_figure(piece, sentence) and piece not in pieces
    ]
    if added:
        extra, pieces = amount_at(added, sentence)
        is_taken_off = Sense.DIE in added and sentence.before(added).among(
            Sense.LESS | Sense.REMOVE
        )
        change = replace(change, extra=-extra if is_taken_off else extra)
    elif figures:
        pieces, amount = figures[-1:], figures[-1].number
        repeats = len(offers) == 1 and amount in offers[0].figures and _agrees(sentence)
        change = change if repeats else replace(change, amount=amount)
    return None if change == blank else change, pieces


def _adds(piece: Piece, sentence: Sentence) -> bool:
    """A lone « -10 » corrects the roll, and a lone « 1d10 » is another roll."""
    spelt_out = piece.among(SIGNED) and len(piece.tokens) > 1 and Sense.ADDITION in piece
    if Sense.DIE in piece:
        return sentence.before(piece).among(
            Sense.SUM | Sense.LESS | Sense.ADDITION | Sense.REMOVE
        ) or (Sense.ADDITION in sentence)
    by_a_verb = piece in pieces_of(said(sentence, "added"))
    return spelt_out or by_a_verb or sentence.has(Sense.GAUGE | Sense.YES)


def _is_a_figure(piece: Piece, sentence: Sentence) -> bool:
    counts_damage = Sense.GAUGE in sentence.after(piece, _BEFORE_GAUGE)
    is_a_die = Sense.DECLARED in piece and Sense.IT not in sentence.before(piece)
    is_a_die &= not any_among(sentence.leftward(piece), Sense.GAUGE)  # « Le stress, c'était 1 ».
    thing = thing_from(piece.tokens.stop, sentence)
    if (
        thing
        and not counts_damage
        and (thing.kind == "game" or thing.tokens[0] > piece.tokens.stop)
    ):
        return False  # « 200 crédits », « 3 points de Rez ».
    counts_another_thing = Sense.QUANTITY in piece or sentence.after(piece).among(_COUNTED)
    return not piece.denied and (counts_damage or not (counts_another_thing or is_a_die))
