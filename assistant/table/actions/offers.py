"""Damage and healing that were rolled. They wait on their character until someone settles them."""

from collections.abc import Callable

from msgspec.structs import replace

from assistant import limits
from assistant.messages import Sender
from assistant.requests import Question, Slot
from assistant.requests.fights import ApplyOffers, ChangeOffers, DeclineOffers, OfferChoice
from assistant.table.model.characters import HarmOffer, Waiting
from assistant.table.model.events import Event, Ruled
from assistant.table.model.fights import Declined, Offered
from assistant.table.model.outcomes import Outcome, parts_of
from assistant.table.transaction import Transaction, check_number
from rules.rulings import RefusedError


def new(tx: Transaction, gauge: str, points: int, *, secret: bool) -> HarmOffer:
    """All the offers that one message makes are of the same batch."""
    batch, game = tx.journal.next_id(), tx.table.setup.game
    return HarmOffer(batch, game, tx.sender.id, gauge, points, secret=secret or tx.sees_hidden)


def put(tx: Transaction, who: str, offer: HarmOffer) -> Waiting:
    character = tx.table.characters[who]
    if offer.kind in tx.sheet(who).resistances:
        offer = replace(offer, kind="")  # Its points already count that.
    # A hit that did nothing was kept only so that it could be added to.
    earlier = [old for old in character.offers if old.amount or old.batch == offer.batch]
    if len(earlier) >= limits.OFFERS_PER_CHARACTER:
        raise RefusedError("too_many_offers", who=who, number=limits.OFFERS_PER_CHARACTER)
    tx.put(replace(character, offers=(*earlier, offer)))
    return Waiting(who, character.npc, offer)


def close(tx: Transaction, waiting: Waiting) -> None:
    character = tx.table.characters[waiting.who]
    offers = list(character.offers)
    offers.remove(waiting.offer)
    tx.put(replace(character, offers=tuple(offers)))


def question_after(tx: Transaction, outcome: Outcome) -> tuple[Question, Sender] | None:
    """Whether to apply what was just offered or changed. The GM answers for any attack."""
    batches = set()
    for part in parts_of(outcome):
        if isinstance(part, Offered):
            batches |= {each.offer.batch for each in part.waiting}
        elif isinstance(part, Ruled) and part.blows:
            batches.add(part.batch)
    made = [it for it in tx.table.waiting if it.offer.batch in batches and it.offer.amount]
    if not made:
        return None
    which = OfferChoice(max(batches) if len(batches) == 1 else None)
    theirs = any(it.offer.attacker or it.offer.secret or not _may_apply(tx, it) for it in made)
    return Question(Slot.CONFIRM, ApplyOffers(which)), tx.confidant if theirs else tx.sender


def refused_in(tx: Transaction) -> DeclineOffers | None:
    """What a plain « non » comes to, if it answers our offer."""
    question = tx.parent.body.question if tx.parent else None
    if question and question.slot is Slot.CONFIRM and isinstance(question.draft, ApplyOffers):
        return DeclineOffers(question.draft.which)
    return None


def reminder(tx: Transaction, outcome: Outcome) -> tuple[Waiting, ...]:
    """The earlier offers, when their question lapses or the fight moves on without them."""
    if isinstance(outcome, Question) and isinstance(outcome.draft, ApplyOffers):
        which = outcome.draft.which
        return tuple(it for it in tx.table.public_offers if which.covers(it.offer.batch, it.who))
    earlier = set(tx.before.waiting)
    waiting = tuple(each for each in tx.table.public_offers if each in earlier)
    events = [part for part in parts_of(outcome) if isinstance(part, Event)]
    if not (waiting and events) or any(isinstance(event, Offered) for event in events):
        return ()
    asking = tx.pending()
    question = asking.body.question if asking else None
    lapses = question is not None and isinstance(question.draft, ApplyOffers)
    return waiting if lapses or tx.table.fight != tx.before.fight else ()


def to_apply(tx: Transaction, which: OfferChoice) -> list[Waiting]:
    return _chosen(tx, which, lambda waiting: _may_apply(tx, waiting))


def _may_apply(tx: Transaction, waiting: Waiting) -> bool:
    """The GM applies any; a player, what falls on their own character, or their care of an ally."""
    tends = waiting.offer.healing and waiting.offer.asker == tx.sender.id and not waiting.npc
    return tends or tx.controls(waiting.who)


def decline(tx: Transaction, request: DeclineOffers) -> Declined:
    declined = _own(tx, request.which)
    for waiting in declined:
        close(tx, waiting)
    return Declined(tuple(declined), secret=any(each.offer.secret for each in declined))


def change(tx: Transaction, request: ChangeOffers) -> Offered:
    chosen = _own(tx, request.which)
    check_number(request.amount or 0)
    throw = tx.throw(request.extra) if request.extra else None
    changed = []
    for waiting in chosen:
        offer = _changed(waiting.offer, request, throw.total if throw else 0)
        check_number(offer.amount)
        close(tx, waiting)
        changed.append(put(tx, waiting.who, offer))
    secret = any(each.offer.secret for each in chosen)
    return Offered(tuple(changed), (throw,) if throw else (), tuple(chosen), secret)


def _changed(offer: HarmOffer, request: ChangeOffers, extra: int) -> HarmOffer:
    if request.amount is not None:
        offer = replace(offer, points=request.amount, armour=None)
    if request.without_armour:
        offer = replace(offer, armour=None)
    offer = replace(offer, points=max(0, offer.points + extra), kind="")
    # Before armour, as games have it.
    points = offer.points // 2 if request.halved else offer.points
    return replace(offer, points=points * 2 if request.doubled and not offer.doubled else points)


def _own(tx: Transaction, which: OfferChoice) -> list[Waiting]:
    """The GM changes or drops any, and a player those that they rolled."""
    return _chosen(tx, which, lambda it: tx.has_authority or it.offer.asker == tx.sender.id)


def _chosen(tx: Transaction, which: OfferChoice, may: Callable[[Waiting], bool]) -> list[Waiting]:
    tx.require_name()
    fitting = [it for it in tx.open_offers() if which.covers(it.offer.batch, it.who)]
    if not fitting:
        raise RefusedError("no_offer")
    if which.rank is not None:  # The second is the only one left once the first is settled.
        fitting = fitting[which.rank :][:1] or fitting[-1:]
    allowed = list(filter(may, fitting))
    if not allowed:
        raise RefusedError("game_master_only")
    return allowed
