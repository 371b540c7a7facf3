"""Characters' states in words. A non-player character's figures are never shown to the table."""

from collections.abc import Mapping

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
    hidden, state = hides(health.npc, words), []
    for gauge, (level, ceiling) in health.gauges.items():
        amount = words(f"amount.{gauge}", count=level)
        if ceiling is None:
            state.append(amount)
        elif _counts_down(gauge, words):
            now = _moved(ceiling - was.get(gauge, level), ceiling - level)
            left = words("state.pool", pool=words.term(gauge), left=now, full=ceiling)
            is_bloodied = ceiling <= 2 * level < 2 * ceiling
            state += [words("state.bloodied")] * is_bloodied if hidden else [left]
        elif not hidden:
            earlier = f"{was[gauge]} → " if was.get(gauge) else ""
            state.append(words("state.out_of", amount=earlier + amount, ceiling=ceiling))
        if ceiling is not None and level >= ceiling:
            state.append(words("state.down"))
    if not state and health.is_hurt:
        state.append(words("state.grazed"))
    if not hidden:
        state += [
            words(
                "state.pool",
                pool=words.term(pool),
                left=_moved(full - was.get(pool, full - left), left),
                full=full,
            )
            for pool, (left, full) in health.pools.items()
        ]
        state += [
            words("state.magazine", weapon=it.weapon, left=it.left, capacity=it.capacity)
            for it in health.magazines
        ]
    if any(effect.name in OUT_OF_ACTION for effect in health.effects):
        outdated = [words(f"state.{key}") for key in ("down", "grazed", "bloodied")]
        state = [each for each in state if each not in outdated]
    borne = [with_time_left(effect, words) for effect in health.effects]
    if words.reveal:
        unseen = (with_time_left(effect, words) for effect in health.hidden_effects)
        borne += [words("lasting.hidden", effect=effect) for effect in unseen]
    return [*dict.fromkeys(state), *borne]


def _moved(before: int, now: int) -> str:
    return str(now) if before == now else f"{before} → {now}"


def _counts_down(gauge: str, words: Words) -> bool:
    rules = words.rules.definition.gauges.get(gauge)
    return rules is not None and rules.counts_down
