"""The harm that follows from saves, in words."""

from assistant.plain_text import capitalised
from assistant.replies.dice import faces, notation
from assistant.replies.words import Words, signed
from assistant.requests.rolls import Roll
from assistant.table.model.events import Ruled
from assistant.table.model.fights import Blow


def after_saves(event: Ruled, words: Words) -> list[str]:
    threat = event.request.threat if isinstance(event.request, Roll) else None
    if threat is None or all(side.verdict.success is None for side in event.sides):
        return []
    if not event.blows:
        return [words("threat.avoided")]
    throw = event.blows[0].hit.throw
    shares = [f"{_share(blow, words)}." for blow in event.blows]
    if words.aloud or not throw.dice.terms:
        return shares
    heading = words("test.heading", subject=capitalised(threat.name)) if threat.name else ""
    return [f"{heading}{notation(throw)} 🎲 {faces(throw)}", *shares]


def _share(blow: Blow, words: Words) -> str:
    amount = words(f"amount.{blow.hit.gauge}", count=blow.hit.amount)
    notes = [words(f"hit.{it.situation}", value=signed(it.value)) for it in blow.hit.bonuses]
    share = words("offer.for", amount=amount, who=blow.who)
    return f"{share} ({', '.join(notes)})" if notes and not words.aloud else share
