"""What a reply offers to do next, and who may take it up."""

from msgspec.structs import replace

from assistant.requests import NeverMind, Question, Request, Several, Slot
from assistant.requests.characters import RemoveCharacter, WriteSheet
from assistant.requests.fights import SetEffect
from assistant.requests.rolls import Attack, Attempt, Roll, Spend, Trial
from assistant.requests.table import Undo
from assistant.rulebook.results import topics_of
from assistant.table.actions import board, morphs
from assistant.table.actions.pools import uses_open
from assistant.table.model.campaign import Advanced, Counted, Noted, NoteRemoved, Resleeved
from assistant.table.model.events import (
    Adjusted,
    Batch,
    Done,
    Improved,
    Rested,
    Ruled,
    Side,
    Undone,
    Wrote,
)
from assistant.table.model.fights import Copied, Declined, Lifted
from assistant.table.model.outcomes import Consulted, Outcome, parts_of, roll_in
from assistant.table.model.result import ButtonOffer, Purpose, RollCall
from assistant.table.storage.entries import Entry, Status
from assistant.table.transaction import Transaction
from rules.rulings import RefusedError, Verdict, winner

_UNDO = ButtonOffer(Purpose.UNDO, Undo())


def offers(tx: Transaction, outcome: Outcome, question: Question | None) -> list[ButtonOffer]:
    answers = _answers(tx, question) if question else []
    match roll_in(outcome) or outcome:
        case Consulted(finding):
            return [ButtonOffer(Purpose.TOPIC, it.request, it.title) for it in topics_of(finding)]
        case Ruled() as ruled:
            return [*answers, *_spendings(tx, ruled), *_retry(tx, ruled), _UNDO]
        case Adjusted() | Wrote() | Batch() | Done(SetEffect() | RemoveCharacter()):
            return [*answers, *_replacement(outcome), _UNDO]
        case Resleeved() as resleeved:
            return [*answers, *morphs.tests_due(tx, resleeved), _UNDO]
        case Counted() | Advanced() | Noted() | NoteRemoved():
            return [_UNDO]
        case Undone(redone=False):
            return [ButtonOffer(Purpose.REDO, Undo())]  # Said of an undo, it takes that one back.
        case Lifted() | Declined() | Copied() | Rested() | Improved():
            return [_UNDO]
    return answers


def _replacement(outcome: Outcome) -> list[ButtonOffer]:
    """A file adds to a sheet. Its sender may rather have meant it as the whole sheet."""
    added_to = (part for part in parts_of(outcome) if isinstance(part, Wrote) and part.kept)
    wholes = tuple(WriteSheet(part.who, part.written, whole=True) for part in added_to)
    return [ButtonOffer(Purpose.REPLACE, Several(wholes))] if wholes else []


def take_up(tx: Transaction, pressed: str) -> Request:
    """The request behind a button, if it still holds and this sender may press it."""
    if pressed.startswith(board.TOKEN_PREFIX):
        return board.request_behind(tx, pressed)
    number, _, position = pressed[:64].partition(".")
    entry = tx.entry(int(number)) if number.isdecimal() else None
    if entry is None or not position.isdecimal() or int(position) >= len(entry.body.offers):
        raise RefusedError("stale_button")
    offer = entry.body.offers[int(position)]
    if offer.purpose in (Purpose.TOPIC, Purpose.TEST):
        return offer.request
    if offer.purpose in (Purpose.UNDO, Purpose.REDO) and entry.status in (
        Status.LIVE,
        Status.ANSWERED,
    ):
        tx.message = replace(tx.message, about=entry.id)
        return offer.request
    if offer.purpose is Purpose.CALL and tx.is_of_this_game(entry):
        return _answer_call(tx, entry, offer.request)
    if entry.status is not Status.LIVE or not tx.is_of_this_game(entry):
        raise RefusedError("stale_button")
    _check_presser(tx, entry, offer)
    tx.follow(entry)
    return offer.request


def roll_call(tx: Transaction, outcome: Outcome) -> RollCall | None:
    """The GM's call for a roll, if this request answers it or changes one of its results."""
    roll = roll_in(outcome)
    just_answered = roll is not None and tx.parent_becomes is Status.LIVE
    call = tx.parent if just_answered else _call_revised(tx)
    if call is None:
        return None
    replaced = {entry.id for entry in tx.revised}
    latest = map(tx.latest_ruling, tx.journal.children(call.id))
    standing = (entry for entry in latest if entry.status is not Status.UNDONE)
    answers = [roll if roll and entry.id in replaced else entry.roll for entry in standing]
    if just_answered:
        answers.append(roll)
    public = tuple(one for one in answers if isinstance(one, Ruled) and not one.request.secret)
    return RollCall(call.id, call.body.offers[0], public, just_answered)


def _call_revised(tx: Transaction) -> Entry | None:
    if not tx.revised or tx.message.private:
        return None
    answer = tx.first_ruling(tx.revised[0])
    call = tx.journal.get(answer.body.parent or 0)
    if call is None or call.body.sender.id == answer.body.sender.id:
        return None
    return call if any(offer.purpose is Purpose.CALL for offer in call.body.offers) else None


def _check_presser(tx: Transaction, entry: Entry, offer: ButtonOffer) -> None:
    allowed = tx.is_game_master or entry.body.sender.id == tx.sender.id
    if isinstance(roll := entry.roll, Ruled):
        if offer.purpose in (Purpose.CONFIRM, Purpose.DECLINE) and isinstance(roll.request, Attack):
            tx.require_authority()
            return
        name = str(offer.request.who) if isinstance(offer.request, Spend) else roll.sides[0].who
        last = tx.last_roll(name)
        if last is None or last.id != entry.id:
            raise RefusedError("stale_button")
        allowed = allowed or tx.plays(name)
    if not allowed:
        raise RefusedError("not_your_button")


def _answer_call(tx: Transaction, call: Entry, draft: Request) -> Request:
    assert isinstance(draft, Roll)
    tx.require_name()
    if tx.is_game_master and not tx.player.character:
        raise RefusedError("call_is_for_players")
    name = tx.name(None)
    for answer in tx.journal.children(call.id):
        names = [side.who for side in answer.roll.sides] if isinstance(answer.roll, Ruled) else []
        again = answer.body.sender.id == tx.sender.id or name in names
        if again and answer.status is not Status.UNDONE:
            raise RefusedError("already_rolled")
    tx.follow(call, Status.LIVE)
    return draft


def _answers(tx: Transaction, question: Question) -> list[ButtonOffer]:
    choices = [
        ButtonOffer(Purpose.CHOICE, choice.request, choice.value) for choice in question.choices
    ]
    match question:
        case Question(Slot.CONFIRM, draft) if draft:
            return [ButtonOffer(Purpose.CONFIRM, draft), ButtonOffer(Purpose.DECLINE, NeverMind())]
        case Question(Slot.WHO, Roll((Attempt(None, check),), secret=False) as draft):
            players_can_press = not (tx.message.private or tx.is_host)
            npcs = {character.name for character in tx.cast() if character.npc}
            among_npcs = bool(choices) and all(choice.value in npcs for choice in choices)
            is_a_call = check.declared is None and tx.is_game_master and not among_npcs
            if is_a_call and players_can_press:
                return [ButtonOffer(Purpose.CALL, draft), *choices]
    return choices


def _retry(tx: Transaction, ruled: Ruled) -> list[ButtonOffer]:
    if not isinstance(ruled.request, Roll) or len(ruled.sides) > 1 or ruled.request.threat:
        return []
    (attempt,), (side,) = ruled.request.attempts, ruled.sides
    again: Trial = replace(ruled.request, attempts=(Attempt(side.who, attempt.check.retried()),))
    is_open = side.verdict.success is False and tx.game.may_retry(side.prepared.check)
    return [ButtonOffer(Purpose.RETRY, again)] if is_open else []


def _spendings(tx: Transaction, ruled: Ruled) -> list[ButtonOffer]:
    """For each player's character who has a point left, the uses that would change the result."""
    return [
        ButtonOffer(Purpose.SPEND, Spend(side.who, use), use)
        for side in ruled.sides
        if not side.npc and any(map(tx.sheet(side.who).points_left, tx.game.terms.pools))
        for use, verdict in uses_open(tx, side).items()
        if _improves(ruled, side, verdict)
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
