"""The order of a fight, and everyone's state."""

from assistant.messages import Board, Button, Kind
from assistant.replies import offers
from assistant.replies.characters import state_line
from assistant.replies.costs import points_left
from assistant.replies.text import Text
from assistant.replies.words import Worded, Words, lines, number, quiet, strong
from assistant.requests import Request
from assistant.requests.fights import ApplyOffers, DeclineOffers
from assistant.table.model.events import Ordered, WentFirst
from assistant.table.model.fights import Copied
from assistant.table.model.outcomes import BoardShown, CastShown
from assistant.table.model.turn_order import Fight

SPOKEN_NAMES = 12
LISTED_COPIES = 3


def ordered(event: Ordered, words: Words) -> Worded:
    fight = event.fight
    now = _whose_turn(fight, words)
    if event.dying:
        now = words("fight.dying", round=fight.round, who=fight.acting)
    if not event.rolled:
        then = words("fight.then", who=event.then) if event.then else ""
        return Worded(Kind.UPDATE, lines([strong(now), quiet(then)]), now)
    totals = [f"{who} ({_total(fight, who, words)})" for who in fight.initiatives]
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


def copied(event: Copied, words: Words) -> Worded:
    copies = event.copies
    names = words.listing(copies)
    if len(copies) > LISTED_COPIES:
        names = words("copies.range", first=copies[0], last=copies[-1])
    return words.worded(
        Kind.UPDATE, "copies.made", count=len(copies), who=event.original, names=names
    )


def cast_shown(readout: CastShown, words: Words) -> Worded:
    if not readout.cast:
        return words.worded(Kind.INFO, "cast.fine" if readout.hurt_only else "cast.empty")
    hurt = [one for one in readout.cast if one.gauges or one.effects][:SPOKEN_NAMES]
    states = [state_line(one, words.spoken).plain() for one in hurt] or [words("cast.fine")]
    speech = [_whose_turn(readout.fight, words), *states, offers.reminder(readout.waiting, words)]
    return Worded(Kind.INFO, _overview(readout, words), "\n".join(filter(None, speech)))


def board(readout: BoardShown, words: Words) -> Board:
    buttons = tuple(Button(_label(it.request, words), it.token) for it in readout.buttons)
    return Board(_overview(readout.fighters, words), buttons)


def _overview(readout: CastShown, words: Words) -> Text:
    fight, states = readout.fight, {health.who: health for health in readout.cast}
    marks = {who: "▶" if who == fight.acting else "·" for who in fight.initiatives if who in states}
    rows = [
        state_line(states[who], words, f"{mark} {_total(fight, who, words)} ")
        for who, mark in marks.items()
    ]
    rows += [state_line(one, words) for who, one in states.items() if who not in marks]
    return lines(
        [strong(_whose_turn(fight, words)), *rows, offers.reminder(readout.waiting, words)]
    )


def _label(request: Request, words: Words) -> str:
    match request:
        case ApplyOffers(which):
            return words("board.apply", who=words.listing(which.who))
        case DeclineOffers(which):
            return words("board.decline", who=words.listing(which.who))
    return words("board.next")


def _total(fight: Fight, who: str, words: Words) -> str:
    return "?" if who in fight.unseen and not words.reveal else number(fight.initiatives[who])


def _whose_turn(fight: Fight, words: Words) -> str:
    if not fight.waiting:
        return words("fight.nobody_left") if fight.initiatives else ""
    action = fight.waiting[0]
    key = "fight.turn" if action.phase == 1 else "fight.turn_in_phase"
    return words(key, round=fight.round, phase=action.phase, who=action.who)
