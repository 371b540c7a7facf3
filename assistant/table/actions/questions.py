"""The questions that need the table: putting them, and going on once they are answered."""

from msgspec.structs import replace

from assistant.messages import Sender
from assistant.requests import (
    Choice,
    NeverMind,
    Question,
    Request,
    Slot,
    campaign,
    characters,
    fights,
)
from assistant.requests.rolls import Attack, Contest, Move, Odds, Roll, Spend, Trial
from assistant.table.actions import aftermath, misfiled, morphs, offers
from assistant.table.actions.trials import score_question, with_attempt
from assistant.table.model.campaign import Resleeved
from assistant.table.model.characters import Character
from assistant.table.model.events import Ruled, Wrote
from assistant.table.model.outcomes import InConflict, Outcome, parts_of
from assistant.table.storage.entries import Entry
from assistant.table.transaction import Transaction
from assistant.table.view import ANSWER_SECONDS

CHOICES_OFFERED = 8


def following(tx: Transaction, outcome: Outcome) -> tuple[Question, Sender] | tuple[None, None]:
    """The question that an outcome is or leads to, and who is to answer it."""
    if offering := offers.question_after(tx, outcome):
        return offering
    match parts_of(outcome)[-1]:
        case Question() as question:
            return question, tx.sender
        case InConflict() as conflicts:
            return _which_version(conflicts), tx.sender
        case Wrote() as wrote if other_game := misfiled.question_after(tx, wrote):
            return other_game, tx.confidant
        case Resleeved() as resleeved if choice := morphs.free_choice(tx, resleeved):
            return choice, tx.sender
        case Ruled() as ruled if consequence := aftermath.question_after(outcome):
            return consequence, tx.confidant if ruled.request.secret else tx.sender
        case Ruled(request, sides):
            if side := next((one for one in sides if one.prepared.missing and one.who), None):
                asked = tx.confidant if request.secret or side.npc else tx.sender
                trait = side.prepared.missing[0]
                return score_question(tx, side.who, trait, secret=request.secret), asked
    return None, None


def completed(tx: Transaction, question: Question, request: Request) -> Question:
    """A doubt, with the request as its draft and, if it asks for a name, some to pick from."""
    choices = question.choices
    if isinstance(request, Odds):
        choices = tuple(
            Choice(choice.value, Odds(choice.request))
            for choice in choices
            if isinstance(choice.request, Trial)
        )
    if question.slot in (Slot.WHO, Slot.OPPONENT) and not choices:
        names = _likeliest_first(tx, request, question.slot)
        drafts = {name: _for(request, name, question.slot) for name in names[:CHOICES_OFFERED]}
        choices = tuple(Choice(name, draft) for name, draft in drafts.items() if draft)
    return replace(question, draft=question.draft or request, choices=choices)


def _likeliest_first(tx: Transaction, request: Request, slot: Slot) -> list[str]:
    """Those who fight and, for a target, those of the other side. The fallen come last."""
    table, cast = tx.table, tx.cast()
    first = request.attempts[0].who if isinstance(request, Attack | Contest) else None
    own = first or tx.player.character or table.fight.acting
    sides = {one.npc for one in cast if one.name == own and slot is Slot.OPPONENT}

    def rank(one: Character) -> tuple[bool, bool, bool]:
        return (
            one.name in table.out_of_action,
            one.npc in sides,
            one.name not in table.fight.initiatives,
        )

    return [one.name for one in sorted(cast, key=rank) if not (sides and one.name == own)]


def take_as_answer(tx: Transaction, request: Request) -> None:
    """An answer in words closes the question as a button would, so that it acts once."""
    entry = tx.pending()
    if entry and (question := entry.body.question):
        answers = [question.draft, *(choice.request for choice in question.choices)]
        if request in answers or (request == NeverMind() and question.slot is not Slot.SCORE):
            tx.follow(entry)


def roll_awaiting(tx: Transaction, wrote: Wrote) -> Entry | None:
    """The roll that was only waiting for one of these scores."""
    entry, pending = tx.last_roll(wrote.who), tx.pending()
    if entry is None or not isinstance(entry.roll, Ruled):
        return None
    fresh = tx.now - entry.at < ANSWER_SECONDS or (pending is not None and pending.id == entry.id)
    waiting = (side.prepared.missing for side in entry.roll.sides if side.who == wrote.who)
    given = not wrote.written.scores.keys().isdisjoint(next(waiting, ()))
    return entry if fresh and given else None


def question_awaiting(tx: Transaction, wrote: Wrote) -> Entry | None:
    """The pending question, if it asked for one of these scores before going on."""
    entry = tx.pending()
    question = entry.body.question if entry else None
    if question is None or question.slot is not Slot.SCORE or question.draft is None:
        return None
    same = (question.who or tx.player.character) == wrote.who
    return entry if same and question.subject in wrote.written.scores else None


def _which_version(found: InConflict) -> Question:
    request, key = found.request, found.conflicts[0].key
    choices = {
        "ours": replace(request, ours=(*request.ours, (key, True))),
        "theirs": replace(request, ours=(*request.ours, (key, False))),
    }
    if len(found.conflicts) > 1:
        choices["all_ours"] = replace(request, ours_otherwise=True)
        choices["all_theirs"] = replace(request, ours_otherwise=False)
    return Question(Slot.VERSION, choices=tuple(Choice(*each) for each in choices.items()))


def _for(request: Request, name: str, slot: Slot) -> Request | None:
    """The request, said of this character."""
    match request:
        case Roll() | Contest() | Attack() | Move():
            names = [attempt.who for attempt in request.attempts]
            if name in names or None not in names:
                return None
            position = 1 if slot is Slot.OPPONENT else names.index(None)
            return with_attempt(request, position, replace(request.attempts[position], who=name))
        case Odds(trial):
            named = _for(trial, name, slot)
            return Odds(named) if isinstance(named, Trial) else None
        case characters.Adjust() | fights.SetEffect() | fights.LiftEffects():
            return replace(request, who=(name,))
        case campaign.Count() | campaign.ShowCounters() | campaign.SetPresence():
            return replace(request, who=(name,))
        case campaign.Give() | campaign.Advance() | campaign.Resleeve() | campaign.Lend():
            return replace(request, who=name)
        case characters.SetScores() | characters.ShowSheet() | characters.ExportSheet() | Spend():
            return replace(request, who=name)
        case fights.Reload() | fights.ShowAmmunition() | fights.DelayTurn() | fights.LeaveFight():
            return replace(request, who=name)
    return None
