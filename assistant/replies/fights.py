"""The order of a fight, and everyone's state."""

from assistant.messages import Kind
from assistant.replies.characters import state_line
from assistant.replies.sums import points_left
from assistant.replies.words import Worded, Words, lines, number, quiet, strong
from assistant.table.model.outcomes import CastShown, Ordered, WentFirst
from assistant.table.model.state import Fight

SPOKEN_NAMES = 12


def ordered(event: Ordered, words: Words) -> Worded:
    fight = event.fight
    now = _whose_turn(fight, words)
    if not event.rolled:
        following = fight.waiting[1:2]
        then = words("fight.then", who=following[0].who) if following else ""
        return Worded(Kind.UPDATE, lines([strong(now), quiet(then)]), now)
    totals = [f"{who} ({number(total)})" for who, total in fight.initiatives.items()]
    key = "fight.order_again" if event.again else "fight.order"
    text = lines([words(key, order=", ".join(totals)), strong(now)])
    names = ", ".join(list(fight.initiatives)[:SPOKEN_NAMES])
    facts: dict[str, object] = {"initiative": fight.initiatives}
    return Worded(Kind.UPDATE, text, f"{words(key, order=names)} {now}", facts)


def went_first(event: WentFirst, words: Words) -> Worded:
    health = event.health
    key = "fight.first_now" if event.now else "fight.first_next"
    said = words(key, who=health.who, pool=words.term(event.pool))
    left, _ = health.pools[event.pool]
    rest = points_left(left, health.npc, words)
    return Worded(Kind.UPDATE, lines([said, quiet(rest)]), f"{said} {rest}")


def cast_shown(readout: CastShown, words: Words) -> Worded:
    fight, states = readout.fight, {health.who: health for health in readout.cast}
    if not states:
        return words.draft(Kind.INFO, "cast.empty")
    acting = fight.waiting[0].who if fight.waiting else None
    rows = [
        state_line(states[who], words, f"{'▶' if who == acting else '·'} {number(total)} ")
        for who, total in fight.initiatives.items()
        if who in states
    ]
    rows += [state_line(one, words) for who, one in states.items() if who not in fight.initiatives]
    now = _whose_turn(fight, words) if fight.initiatives else ""
    hurt = [one for one in states.values() if one.gauges or one.conditions][:SPOKEN_NAMES]
    speech = [now, *(state_line(one, words.spoken).plain() for one in hurt)]
    if not hurt:
        speech.append(words("cast.fine"))
    return Worded(Kind.INFO, lines([strong(now), *rows]), "\n".join(speech))


def _whose_turn(fight: Fight, words: Words) -> str:
    if not fight.waiting:
        return words("fight.nobody_left")
    action = fight.waiting[0]
    key = "fight.turn" if action.phase == 1 else "fight.turn_in_phase"
    return words(key, round=fight.round, phase=action.phase, who=action.who)
