"""Characters' states in words. A non-player character's figures are never shown to the table."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from assistant.messages import Kind
from assistant.replies.costs import call_for
from assistant.replies.dice import faces, notation
from assistant.replies.effects import with_time_left
from assistant.replies.text import Text
from assistant.replies.words import Worded, Words, hides, lines, quiet, strong
from assistant.table.model.events import Adjusted, Health
from rules.effects import OUT_OF_ACTION


def adjusted(event: Adjusted, words: Words) -> Worded:
    health = event.health
    hidden = hides(health.npc, words)
    said = _change(event, words)
    dice = f" (🎲 {notation(event.throw)} → {faces(event.throw)})" if event.throw else ""
    calls = [call_for(consequence, words) for consequence in event.consequences]
    if hidden and _on_pool(event):
        return Worded(Kind.UPDATE, Text.of(strong(said), "."), f"{said}.")
    text = lines([Text.of(strong(said), dice, "."), *calls, quiet(_state_after(event, words))])
    return Worded(Kind.UPDATE, text, "\n".join([f"{said}.", *calls]))


def gives_no_amount(event: Adjusted, words: Words) -> bool:
    """What a non-player character recovers would tell how much they had lost."""
    return event.change == "set" or (event.change == "restore" and hides(event.health.npc, words))


def state_line(health: Health, words: Words, start: str = "") -> Text:
    fine = [] if health.is_hurt or health.effects else [words("state.fine")]
    state = ", ".join(fine + _state(health, words))
    return Text.of(start, strong(health.who), words("test.heading", subject=""), state)


def _state_after(event: Adjusted, words: Words) -> str:
    health = event.health
    touched = (
        replace(health, gauges={}, effects=()) if _on_pool(event) else replace(health, pools={})
    )
    touched = replace(touched, magazines=())
    return words(
        "state.now", state=", ".join(_state(touched, words, event.was)) or words("state.fine")
    )


def _change(event: Adjusted, words: Words) -> str:
    health = event.health
    amounts = _amounts(event, words)
    if gives_no_amount(event, words):
        return words("adjust.set", who=health.who)
    kind = "pool" if _on_pool(event) else "gauge"
    if event.change == "restore" and any(_counts_down(gauge, words) for gauge in event.moved):
        kind = "pool"
        amounts = words.listing(f"{by} {words.term(key)}" for key, by in event.moved.items() if by)
    if event.change == "restore" and not any(event.moved.values()):
        return words("adjust.nothing", who=health.who)
    rules = words.rules.definition.gauges
    if event.change == "suffer" and any(key in rules and rules[key].rolled for key in event.moved):
        kind = "loss"
    return words(f"adjust.{event.change}_{kind}", who=health.who, amounts=amounts)


def _amounts(event: Adjusted, words: Words) -> str:
    """What is left of a blow would tell a non-player character's armour."""
    amounts = [words(f"amount.{key}", count=by) for key, by in event.moved.items()]
    if event.before_armour is None:
        return words.listing(amounts)
    if hides(event.health.npc, words):
        points = words(f"amount.{next(iter(event.moved))}", count=event.before_armour)
        return words.listing([words("offer.before_armour", amount=points), *amounts[1:]])
    if event.batch:  # The attack has shown the working, as far as it may be shown.
        return words.listing(amounts)
    return words("adjust.after_armour", amounts=words.listing(amounts), points=event.before_armour)


def _on_pool(event: Adjusted) -> bool:
    return not event.moved.keys().isdisjoint(event.health.pools)


def _state(health: Health, words: Words, was: Mapping[str, int] = {}) -> list[str]:
    """`was` has the earlier levels to show. That of a pool counts the points spent."""
    # An effect such as « inconscient » says more than how hurt they look.
    tells_looks = not any(effect.name in OUT_OF_ACTION for effect in health.effects)
    state: list[str] = []
    for gauge in health.gauges:
        state += _gauge(health, gauge, words, was)
        if tells_looks:
            state += _looks(health, gauge, words)
    if tells_looks and health.is_hurt and not state:
        state.append(words("state.grazed"))
    if not hides(health.npc, words):
        state += _supplies(health, words, was)
    return [*dict.fromkeys(state), *_effects(health, words)]


def _gauge(health: Health, gauge: str, words: Words, was: Mapping[str, int]) -> list[str]:
    """Its figures, unless they would give a hidden ceiling away."""
    level, ceiling = health.gauges[gauge]
    amount = words(f"amount.{gauge}", count=level)
    if ceiling is None:
        return [amount]
    if hides(health.npc, words):
        return []
    if _counts_down(gauge, words):
        left = _moved(ceiling - was.get(gauge, level), ceiling - level)
        return [words("state.pool", pool=words.term(gauge), left=left, full=ceiling)]
    earlier = f"{was[gauge]} → " if was.get(gauge) else ""
    return [words("state.out_of", amount=earlier + amount, ceiling=ceiling)]


def _looks(health: Health, gauge: str, words: Words) -> list[str]:
    """What anyone can see of a gauge."""
    level, ceiling = health.gauges[gauge]
    if ceiling is None:
        return []
    if level >= ceiling:
        return [words("state.down")]
    is_past_half = 2 * level >= ceiling and _counts_down(gauge, words)
    return [words("state.bloodied")] if is_past_half and hides(health.npc, words) else []


def _supplies(health: Health, words: Words, was: Mapping[str, int]) -> Iterator[str]:
    for pool, (left, full) in health.pools.items():
        points = _moved(full - was.get(pool, full - left), left)
        yield words("state.pool", pool=words.term(pool), left=points, full=full)
    for it in health.magazines:
        yield words("state.magazine", weapon=it.weapon, left=it.left, capacity=it.capacity)


def _effects(health: Health, words: Words) -> Iterator[str]:
    yield from (with_time_left(effect, words) for effect in health.effects)
    for effect in health.hidden_effects if words.reveal else ():
        yield words("lasting.hidden", effect=with_time_left(effect, words))


def _moved(before: int, now: int) -> str:
    return str(now) if before == now else f"{before} → {now}"


def _counts_down(gauge: str, words: Words) -> bool:
    rules = words.rules.definition.gauges.get(gauge)
    return rules is not None and rules.counts_down
