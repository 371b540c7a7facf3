"""What an evening is remembered for: who fell, what was won and spent, and its turning points."""

from collections.abc import Iterable

from assistant.requests.fights import SetEffect
from assistant.table.model.campaign import Advanced, Counted, Resleeved
from assistant.table.model.events import Adjusted, Batch, Done, Event, Ordered, Ruled, Wrote
from assistant.table.model.outcomes import parts_of
from assistant.table.storage.entries import Entry
from rules.effects import OUT_OF_ACTION
from rules.levels import LEVEL


def fallen(oldest_first: Iterable[Entry]) -> dict[str, str]:
    """Each character that went down, with the state that it was last put in."""
    states: dict[str, str] = {}
    for part in (part for entry in oldest_first for part in parts_of(entry.body.event)):
        match part:
            case Adjusted(change="suffer" | "set", health=health):
                if any(ceiling and level >= ceiling for level, ceiling in health.gauges.values()):
                    states.setdefault(health.who, OUT_OF_ACTION[-1])
            case Done(SetEffect(who, effect)) if effect.name in OUT_OF_ACTION and not effect.hidden:
                states |= dict.fromkeys(filter(None, who), effect.name)
    return states


def gains(oldest_first: Iterable[Entry]) -> dict[str, dict[str, int]]:
    """How far each player character's counters moved in all. Stating an amount moves nothing."""
    totals: dict[str, dict[str, int]] = {}
    parts = (part for entry in oldest_first for part in parts_of(entry.body.event))
    changes = (
        it for part in parts if isinstance(part, Counted) and not part.stated for it in part.changes
    )
    for change in (it for it in changes if it.who and not it.npc):
        before, after = (it.value if it else 0 for it in (change.before, change.after))
        own = totals.setdefault(change.who, {})
        own[change.name] = own.get(change.name, 0) + after - before
    moved = {who: {name: by for name, by in own.items() if by} for who, own in totals.items()}
    return {who: own for who, own in moved.items() if own}


def is_notable(event: Event | None) -> bool:
    """A critical, the start of a fight, a clock that fills, or a character that changes."""
    match event:
        case Ruled(sides=sides):
            return any(side.verdict.critical for side in sides)
        case Ordered():
            return event.rolled
        case Counted(changes):
            return any(
                it.after and it.after.value == it.after.maximum for it in changes if not it.who
            )
        case Wrote():
            return LEVEL in event.before.scores and not event.npc
        case Batch(events):
            return any(map(is_notable, events))
    return isinstance(event, Advanced | Resleeved) and not event.npc
