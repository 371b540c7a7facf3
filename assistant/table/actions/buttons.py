"""What a reply offers to do next, and who may take it up."""

from msgspec.structs import replace

from assistant.requests import NeverMind, Question, Request, Slot
from assistant.requests.characters import RemoveCharacter, SetCondition
from assistant.requests.rolls import Attempt, Roll, Spend, Trial
from assistant.requests.table import Undo
from assistant.table.actions.pools import verdicts_by_use
from assistant.table.model.outcomes import (
    Adjusted,
    Batch,
    Done,
    Outcome,
    Ruled,
    Side,
    Wrote,
    roll_in,
)
from assistant.table.storage.journal import Entry, Offer, Purpose, Status
from assistant.table.turn import Turn
from rules.game import winner
from rules.rulings import RefusedError, Verdict

_UNDO = Offer(Purpose.UNDO, Undo())


def token(entry: int, position: int) -> str:
    return f"{entry}.{position}"


def offers(turn: Turn, outcome: Outcome) -> list[Offer]:
    if turn.secret and not turn.sees_hidden:
        return []
    answers = _answers(turn, turn.question) if turn.question else []
    match roll_in(outcome) or outcome:
        case Ruled() as ruled:
            return [*answers, *_spendings(turn, ruled), *_retry(ruled), _UNDO]
        case Adjusted() | Wrote() | Batch() | Done(SetCondition() | RemoveCharacter()):
            return [*answers, _UNDO]
    return answers


def take_up(turn: Turn, pressed: str) -> Request:
    """The request behind a button, if it still holds and this sender may press it."""
    number, _, position = pressed[:64].partition(".")
    entry = turn.entry(int(number)) if number.isdecimal() else None
    if entry is None or not position.isdecimal() or int(position) >= len(entry.deed.offers):
        raise RefusedError("stale_button")
    offer = entry.deed.offers[int(position)]
    if offer.purpose is Purpose.TOPIC:
        return offer.request
    if offer.purpose is Purpose.UNDO and entry.status in (Status.LIVE, Status.ANSWERED):
        turn.message = replace(turn.message, about=entry.id)
        return offer.request
    if offer.purpose is Purpose.CALL and turn.is_of_this_game(entry):
        return _answer_call(turn, entry, offer.request)
    if entry.status is not Status.LIVE or not turn.is_of_this_game(entry):
        raise RefusedError("stale_button")
    _check_presser(turn, entry, offer)
    turn.follow(entry)
    return offer.request


def call_answered(turn: Turn) -> Entry | None:
    """The GM's call for a roll, if that is what this turn answered."""
    return turn.parent if turn.parent_becomes is Status.LIVE else None


def call_revised(turn: Turn) -> Entry | None:
    """The GM's call for a roll, if this turn changed one of the results gathered under it."""
    answer = turn.first_ruling(turn.revised) if turn.revised else None
    call = turn.journal.get(answer.deed.parent or 0) if answer else None
    if call is None or answer is None or call.deed.sender.id == answer.deed.sender.id:
        return None
    return call if any(offer.purpose is Purpose.CALL for offer in call.deed.offers) else None


def answers_to(turn: Turn, call: Entry) -> list[Ruled]:
    answers = (turn.latest_ruling(entry) for entry in turn.journal.children(call.id))
    standing = (e.roll for e in answers if e.status is not Status.UNDONE and not e.deed.secret)
    return [roll for roll in standing if isinstance(roll, Ruled)]


def _check_presser(turn: Turn, entry: Entry, offer: Offer) -> None:
    allowed = turn.is_game_master or entry.deed.sender.id == turn.sender.id
    if isinstance(roll := entry.roll, Ruled):
        if offer.purpose in (Purpose.CONFIRM, Purpose.DECLINE):
            turn.require_authority()
            return
        name = str(offer.request.who) if isinstance(offer.request, Spend) else roll.sides[0].who
        last = turn.last_roll(name)
        if last is None or last.id != entry.id:
            raise RefusedError("stale_button")
        allowed = allowed or turn.plays(name)
    if not allowed:
        raise RefusedError("not_your_button")


def _answer_call(turn: Turn, call: Entry, draft: Request) -> Request:
    assert isinstance(draft, Roll)
    turn.require_name()
    if turn.is_game_master and not turn.player.character:
        raise RefusedError("call_is_for_players")
    name = turn.name(None)
    for answer in turn.journal.children(call.id):
        names = [side.who for side in answer.roll.sides] if isinstance(answer.roll, Ruled) else []
        again = answer.deed.sender.id == turn.sender.id or name in names
        if again and answer.status is not Status.UNDONE:
            raise RefusedError("already_rolled")
    turn.follow(call, Status.LIVE)
    return draft


def _answers(turn: Turn, question: Question) -> list[Offer]:
    choices = [Offer(Purpose.CHOICE, choice.request, choice.value) for choice in question.choices]
    match question:
        case Question(Slot.CONFIRM, draft) if draft:
            return [Offer(Purpose.CONFIRM, draft), Offer(Purpose.DECLINE, NeverMind())]
        case Question(Slot.WHO, Roll((Attempt(None, check),), secret=False) as draft):
            players_can_press = not (turn.message.private or turn.is_host)
            if check.declared is None and turn.is_game_master and players_can_press:
                return [Offer(Purpose.CALL, draft), *choices]
    return choices


def _retry(ruled: Ruled) -> list[Offer]:
    if not isinstance(ruled.request, Roll) or len(ruled.sides) > 1:
        return []
    (attempt,), (side,) = ruled.request.attempts, ruled.sides
    again: Trial = replace(ruled.request, attempts=(Attempt(side.who, attempt.check.retried()),))
    return [Offer(Purpose.RETRY, again)] if side.verdict.success is False else []


def _spendings(turn: Turn, ruled: Ruled) -> list[Offer]:
    """For each player's character who has a point left, the uses that would change the result."""
    uses = turn.game.terms.uses
    return [
        Offer(Purpose.SPEND, Spend(side.who, use), use)
        for side in ruled.sides
        if not side.npc and any(map(turn.sheet(side.who).points_left, turn.game.terms.pools))
        for use, verdict in verdicts_by_use(turn, side).items()
        if turn.sheet(side.who).points_left(uses[use].pool) and _improves(ruled, side, verdict)
    ]


def _improves(ruled: Ruled, side: Side, verdict: Verdict) -> bool:
    before = side.verdict
    if before.success is False and (verdict.success or (before.critical and not verdict.critical)):
        return True
    if isinstance(ruled.request, Roll):
        return False
    position = ruled.sides.index(side)
    after = [verdict if other is side else other.verdict for other in ruled.sides]
    return winner(after) == position != winner([other.verdict for other in ruled.sides])
