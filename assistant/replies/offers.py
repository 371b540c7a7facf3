"""Damage that waits. The table learns what a blow deals, never what a hidden armour stops."""

from collections.abc import Sequence

from assistant.messages import Kind
from assistant.replies.dice import faces, notation
from assistant.replies.text import Text
from assistant.replies.words import Worded, Words, hides, lines, signed, strong
from assistant.table.model.characters import Waiting
from assistant.table.model.fights import Declined, Offered
from rules.dice import Throw

SHOWN_WAITING = 8
SPOKEN_OFFERS = 3


def amount(waiting: Waiting, words: Words) -> str:
    """« 12 dégâts », « 18 dégâts avant armure »."""
    offer = waiting.offer
    if offer.armour is not None and hides(waiting.npc, words):
        points = words(f"amount.{offer.gauge}", count=offer.points)
        return words("offer.before_armour", amount=points)
    gauge = words.rules.definition.gauges.get(offer.gauge)
    if offer.healing and (gauge is None or gauge.counts_down):
        return f"+{offer.amount} {words.term(offer.gauge)}"
    points = words(f"amount.{offer.gauge}", count=offer.amount)
    return words("offer.healing", amount=points) if offer.healing else points


def offered(event: Offered, words: Words) -> Worded:
    rows, is_new = [], not event.before
    for position, waiting in enumerate(event.waiting):
        throws = event.throws[position : position + 1] if is_new else event.throws
        notes = [_working(throw) for throw in throws if throw.dice.terms]
        if not is_new:
            notes.insert(0, words("offer.instead", amount=amount(event.before[position], words)))
        if resistance := event.resistances.get(waiting.who):
            notes.append(words(f"resistance.{resistance}"))
        if waiting.offer.armour and not hides(waiting.npc, words):
            notes.append(words("hit.armour", value=signed(-waiting.offer.armour)))
        rows.append(
            Text.of(
                strong(_for_whom(waiting, words)), f" ({', '.join(notes)})" if notes else "", "."
            )
        )
    speech = ", ".join(_for_whom(each, words.spoken) for each in event.waiting[:SPOKEN_OFFERS])
    facts: dict[str, object] = {}
    if is_new:
        facts["dice"] = {"expression": str(event.throws[0].dice), "total": event.throws[0].total}
    return Worded(Kind.DICE if is_new else Kind.UPDATE, lines(rows), f"{speech}.", facts)


def declined(event: Declined, words: Words) -> Worded:
    return words.worded(Kind.UPDATE, "offer.declined", offers=_listed(event.waiting, words))


def reminder(waiting: Sequence[Waiting], words: Words) -> str:
    return words("offer.waiting", offers=_listed(waiting, words)) if waiting else ""


def _listed(waiting: Sequence[Waiting], words: Words) -> str:
    latest = ", ".join(_for_whom(each, words) for each in waiting[-SHOWN_WAITING:])
    return f"…, {latest}" if len(waiting) > SHOWN_WAITING else latest


def _for_whom(waiting: Waiting, words: Words) -> str:
    return words("offer.for", amount=amount(waiting, words), who=waiting.who)


def _working(throw: Throw) -> str:
    return f"{notation(throw)} 🎲 {faces(throw)}"
