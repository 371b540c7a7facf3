"""From a request to its outcome: each kind of request has one line here."""

from copy import copy
from typing import assert_never

from assistant.requests import Chatter, NeverMind, NotUnderstood, Question, Request, Several, Slot
from assistant.requests import characters as character_requests
from assistant.requests import rolls as roll_requests
from assistant.requests import rulebook as rule_requests
from assistant.requests import table as table_requests
from assistant.requests.characters import SetScores
from assistant.table.actions import (
    cast,
    fights,
    health,
    links,
    odds,
    pools,
    questions,
    rolls,
    setup,
    sheets,
    undo,
)
from assistant.table.model.outcomes import (
    Batch,
    Consulted,
    Dropped,
    Event,
    HelpShown,
    Outcome,
    Ruled,
    Then,
    WordsShown,
)
from assistant.table.turn import DoubtError, Turn
from rules.rulings import RefusedError


def play(turn: Turn, request: Request) -> Outcome:
    """A request that raises a doubt changes nothing, and becomes a question."""
    if turn.parent is None:
        questions.take_as_answer(turn, request)
    earlier = copy(turn)
    try:
        return _carry_out(turn, request)
    except DoubtError as doubt:
        turn.go_back_to(earlier)
        return questions.completed(turn, doubt.question, request)


def _carry_out(turn: Turn, request: Request) -> Outcome:
    if isinstance(request, roll_requests.RollRequest):
        return _on_dice(turn, request)
    if isinstance(request, character_requests.SheetRequest):
        return _on_sheets(turn, request)
    if isinstance(request, character_requests.StateRequest):
        return _on_state(turn, request)
    if isinstance(request, table_requests.TableRequest):
        return _on_table(turn, request)
    match request:
        case Several(requests):
            return _together([_carry_out(turn, each) for each in requests])
        case Question(Slot.WHO | Slot.OPPONENT, draft, ()) if draft:
            return questions.completed(turn, request, draft)
        case Question() | NotUnderstood():
            return request
        case NeverMind() | Chatter():
            return Dropped()
        case rule_requests.Why(number):
            entry = turn.entry(number)
            turn.secret = entry is not None and entry.deed.secret
            return Consulted(request, entry.roll if entry else None)
        case _ if isinstance(request, setup.HouseRule):
            return setup.change_house_rule(turn, request)
    return Consulted(request)


def _on_dice(turn: Turn, request: roll_requests.RollRequest) -> Outcome:
    match request:
        case roll_requests.RollDice():
            return rolls.roll_dice(turn, request)
        case roll_requests.Correct(entry, trial):
            return rolls.correct(turn, entry, trial)
        case roll_requests.Spend():
            return pools.spend(turn, request)
        case roll_requests.Odds(trial):
            return odds.of_trial(turn, trial)
        case roll_requests.DiceOdds():
            return odds.of_dice(request)
    return rolls.roll(turn, request)


def _on_sheets(turn: Turn, request: character_requests.SheetRequest) -> Outcome:
    match request:
        case character_requests.PlayAs(name):
            return cast.play_as(turn, name)
        case character_requests.StopPlaying():
            return cast.stop_playing(turn)
        case character_requests.WriteSheet():
            return sheets.write_sheet(turn, request)
        case character_requests.SetScores():
            return _set_scores(turn, request)
        case character_requests.RemoveTrait():
            return sheets.remove_trait(turn, request)
        case character_requests.ShowSheet():
            return sheets.show_sheet(turn, request)
        case character_requests.ExportSheet(who):
            return sheets.export_sheet(turn, who)
        case character_requests.RenameCharacter():
            return cast.rename(turn, request)
        case character_requests.RemoveCharacter():
            return cast.remove(turn, request)
    assert_never(request)


def _on_state(turn: Turn, request: character_requests.StateRequest) -> Outcome:
    match request:
        case character_requests.ShowCast():
            return cast.show(turn)
        case character_requests.Adjust():
            return _together([*health.adjust(turn, request)])
        case character_requests.SetCondition():
            return health.set_condition(turn, request)
        case character_requests.StartFight():
            return fights.start(turn, request)
        case character_requests.NextTurn():
            return fights.next_turn(turn)
        case character_requests.LeaveFight(who):
            return fights.leave(turn, who)
        case character_requests.EndFight():
            return fights.end(turn)
    assert_never(request)


def _on_table(turn: Turn, request: table_requests.TableRequest) -> Outcome:
    match request:
        case table_requests.SeatGameMaster() | table_requests.LeaveSeat():
            return setup.seat(turn, request)
        case table_requests.DefineWord():
            return setup.define_word(turn, request)
        case table_requests.ForgetWord():
            return setup.forget_word(turn, request)
        case table_requests.ShowSetup():
            return setup.show(turn)
        case table_requests.ListWords():
            return WordsShown(turn.table.setup.words | turn.player.words)
        case table_requests.LinkTable(code):
            return links.join(turn, code) if code else links.issue_code(turn)
        case table_requests.Undo():
            return undo.undo(turn, request)
        case table_requests.Help():
            return HelpShown()
        case _ if isinstance(request, setup.Setting):
            return setup.choose(turn, request)
    raise RefusedError("one_at_a_time")  # The record is read alone, outside any turn.


def _set_scores(turn: Turn, request: SetScores) -> Outcome:
    """A score also settles the die, or resumes the request, that was waiting for it."""
    wrote = sheets.set_scores(turn, request)
    if (asking := questions.question_awaiting(turn, wrote)) and asking.deed.question:
        turn.follow(asking)
        resumed = play(turn, asking.deed.question.draft or NeverMind())
        return _together([wrote, resumed])
    if (waiting := questions.roll_awaiting(turn, wrote)) and isinstance(waiting.roll, Ruled):
        return _together([wrote, rolls.rule_again(turn, waiting, waiting.roll.request)])
    return wrote


def _together(outcomes: list[Outcome]) -> Outcome:
    if len(outcomes) == 1:
        return outcomes[0]
    *first, last = (part for outcome in outcomes for part in _parts(outcome))
    events = tuple(outcome for outcome in first if isinstance(outcome, Event))
    if len(events) < len(first):
        raise RefusedError("one_at_a_time")
    if isinstance(last, Event):
        return Batch((*events, last))
    assert not isinstance(last, Then)
    return Then(Batch(events), last)


def _parts(outcome: Outcome) -> tuple[Outcome, ...]:
    if isinstance(outcome, Then):
        return (*outcome.changes.events, outcome.readout)
    return outcome.events if isinstance(outcome, Batch) else (outcome,)
