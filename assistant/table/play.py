"""From a request to its outcome: each kind of request has one line here."""

from copy import copy
from typing import assert_never

from assistant.requests import (
    Chatter,
    InTurn,
    NeverMind,
    NotUnderstood,
    Question,
    Repeat,
    Request,
    Several,
    Slot,
)
from assistant.requests import campaign as campaign_requests
from assistant.requests import characters as character_requests
from assistant.requests import fights as fight_requests
from assistant.requests import rolls as roll_requests
from assistant.requests import rulebook as rule_requests
from assistant.requests import table as table_requests
from assistant.requests.characters import SetScores
from assistant.requests.upkeep import UpkeepRequest
from assistant.table import hidden_figures
from assistant.table.actions import (
    ammunition,
    attacks,
    campaign,
    cast,
    companions,
    copies,
    dice,
    effects,
    fights,
    games,
    health,
    links,
    notes,
    offers,
    pools,
    questions,
    record,
    roles,
    rolls,
    secrets,
    setup,
    sheets,
    statistics,
    undo,
    upkeep,
)
from assistant.table.model.events import Batch, Event, Ruled
from assistant.table.model.outcomes import Dropped, HelpShown, Outcome, Then, parts_of
from assistant.table.model.result import Result
from assistant.table.results import result_of
from assistant.table.transaction import DoubtError, Transaction
from rules.rulings import RefusedError


def play(tx: Transaction, request: Request) -> Result:
    """Carry a request out on the transaction's copy of the table. `commit` then keeps it."""
    if tx.parent is None:
        questions.take_as_answer(tx, request)
    return result_of(tx, request, _outcome_or_question(tx, request))


def only_reads(request: Request) -> bool:
    """Whether it can be played on a snapshot, with no commit. These can take a while."""
    return isinstance(request, table_requests.RecordRequest)


def _outcome_or_question(tx: Transaction, request: Request) -> Outcome:
    """A request that raises a doubt changes nothing, and becomes a question."""
    earlier = copy(tx)
    try:
        companions.call_up(tx, request)
        return _carry_out(tx, request)
    except DoubtError as doubt:
        tx.go_back_to(earlier)
        return questions.completed(tx, doubt.question, request)


def _carry_out(tx: Transaction, request: Request) -> Outcome:
    if isinstance(request, roll_requests.RollRequest):
        hidden_figures.refuse_probes(tx, request)
        return _on_dice(tx, request)
    if isinstance(request, character_requests.SheetRequest):
        return _on_sheets(tx, request)
    if isinstance(request, character_requests.StateRequest):
        return _on_state(tx, request)
    if isinstance(request, fight_requests.FightRequest):
        return _on_fight(tx, request)
    if isinstance(request, campaign_requests.CampaignRequest):
        return campaign.carry_out(tx, request)
    if isinstance(request, table_requests.TableRequest):
        return _on_table(tx, request)
    match request:
        case _ if isinstance(request, UpkeepRequest):
            return _together([*upkeep.carry_out(tx, request)])
        case Several(requests) | InTurn(requests):
            return _together([_carry_out(tx, each) for each in requests])
        case Question(Slot.WHO | Slot.OPPONENT, draft, ()) if draft:
            return questions.completed(tx, request, draft)
        case Question() | NotUnderstood():
            return request
        case NeverMind() if refused := offers.refused_in(tx):
            return offers.decline(tx, refused)
        case NeverMind() | Chatter() | Repeat():
            return Dropped()
    return _on_rules(tx, request)


def _on_rules(tx: Transaction, request: rule_requests.RulebookRequest) -> Outcome:
    from assistant.table.actions import books, consulting  # Most messages need neither.

    match request:
        case rule_requests.AddBook():
            return books.add(tx, request)
        case rule_requests.RemoveBook():
            return books.remove(tx, request)
        case _ if isinstance(request, rule_requests.HouseRule):
            return setup.change_house_rule(tx, request)
    return consulting.consult(tx, request)


def _on_dice(tx: Transaction, request: roll_requests.RollRequest) -> Outcome:
    match request:
        case roll_requests.RollDice():
            return dice.roll_dice(tx, request)
        case roll_requests.Attack():
            return _attack(tx, request)
        case roll_requests.Contest():
            return _together([*rolls.contest_of_several(tx, request)])
        case roll_requests.Correct(entry, trial):
            return rolls.correct(tx, entry, trial)
        case roll_requests.Spend():
            return pools.spend(tx, request)
        case roll_requests.Odds(trial):
            return hidden_figures.odds_of(tx, trial)
        case roll_requests.DiceOdds():
            return dice.dice_odds(request)
    return rolls.roll(tx, request)


def _attack(tx: Transaction, request: roll_requests.Attack) -> Outcome:
    lifted = [effects.lift(tx, lift) for lift in request.lifts]
    each_one = attacks.one_each(tx, request)
    for attack in each_one:
        hidden_figures.refuse_probes(tx, attack)
    return _together([*lifted, *(rolls.roll(tx, attack) for attack in each_one)])


def _on_sheets(tx: Transaction, request: character_requests.SheetRequest) -> Outcome:
    match request:
        case character_requests.PlayAs(name):
            return cast.play_as(tx, name)
        case character_requests.StopPlaying():
            return cast.stop_playing(tx)
        case character_requests.WriteSheet(companion=character_requests.WriteSheet() as companion):
            wrote = sheets.write_sheet(tx, request)
            return _together([wrote, *companions.write(tx, wrote.who, companion)])
        case character_requests.WriteSheet():
            return sheets.write_sheet(tx, request)
        case character_requests.SetScores():
            return _set_scores(tx, request)
        case character_requests.RemoveTrait():
            return sheets.remove_trait(tx, request)
        case character_requests.ShowSheet():
            return sheets.show_sheet(tx, request)
        case character_requests.ExportSheet(who):
            return sheets.export_sheet(tx, who)
        case character_requests.RenameCharacter():
            return cast.rename(tx, request)
        case character_requests.RemoveCharacter():
            return cast.remove(tx, request)
        case character_requests.CopyCharacter():
            return copies.copy(tx, request)
        case character_requests.CreateGroup():
            return _together([*copies.create_group(tx, request)])
    assert_never(request)


def _on_state(tx: Transaction, request: character_requests.StateRequest) -> Outcome:
    match request:
        case character_requests.ShowCast():
            return cast.show(tx, request)
        case character_requests.Adjust():
            return _together([*health.adjust(tx, request)])
    assert_never(request)


def _on_fight(tx: Transaction, request: fight_requests.FightRequest) -> Outcome:
    match request:
        case fight_requests.SetEffect():
            return effects.set_effect(tx, request)
        case fight_requests.LiftEffects():
            return effects.lift(tx, request)
        case fight_requests.ApplyOffers():
            return _together([*health.apply_offers(tx, request)])
        case fight_requests.DeclineOffers():
            return offers.decline(tx, request)
        case fight_requests.ChangeOffers():
            return offers.change(tx, request)
        case fight_requests.Reload():
            return ammunition.reload(tx, request)
        case fight_requests.ShowAmmunition():
            return ammunition.show(tx, request)
    return _together([*_on_order(tx, request)])


def _on_order(tx: Transaction, request: fight_requests.OrderRequest) -> list[Event]:
    match request:
        case fight_requests.StartFight():
            return fights.start(tx, request)
        case fight_requests.NextTurn():
            return fights.next_turn(tx, request)
        case fight_requests.DelayTurn():
            return fights.delay(tx, request)
        case fight_requests.LeaveFight(who):
            return fights.leave(tx, who)
        case fight_requests.EndFight():
            return fights.end(tx)
    assert_never(request)


def _on_table(tx: Transaction, request: table_requests.TableRequest) -> Outcome:
    match request:
        case table_requests.SeatGameMaster() | table_requests.LeaveSeat():
            return roles.seat(tx, request)
        case table_requests.SetRole():
            return roles.set_role(tx, request)
        case table_requests.Reveal():
            return secrets.reveal(tx, request)
        case table_requests.RevealNote():
            return notes.reveal(tx, request)
        case table_requests.BringOnStage():
            return secrets.bring_on_stage(tx, request)
        case table_requests.Whisper():
            return secrets.whisper(tx, request)
        case table_requests.LinkTable():
            return links.link(tx, request)
        case table_requests.UnlinkTable():
            return links.unlink(tx, request)
        case table_requests.Redo():
            return undo.redo(tx)
        case table_requests.Undo():
            return undo.undo(tx, request)
        case table_requests.Help(subject):
            return HelpShown(subject)
        case _ if isinstance(request, table_requests.SetupRequest):
            return _on_setup(tx, request)
    return _on_record(tx, request)


def _on_setup(tx: Transaction, request: table_requests.SetupRequest) -> Outcome:
    match request:
        case table_requests.ChooseGame(game):
            return games.choose(tx, game)
        case table_requests.AddGame(source):
            return games.add(tx, source)
        case table_requests.ListGames():
            return games.show(tx)
        case table_requests.DefineWord():
            return setup.define_word(tx, request)
        case table_requests.ForgetWord():
            return setup.forget_word(tx, request)
        case table_requests.ShowSetup():
            return setup.show(tx)
        case table_requests.ListWords():
            return setup.list_words(tx)
    return setup.choose(tx, request)


def _on_record(tx: Transaction, request: table_requests.RecordRequest) -> Outcome:
    match request:
        case table_requests.ShowHistory():
            return record.history(tx, request)
        case table_requests.ShowRecap():
            return record.recap(tx, request)
        case table_requests.ExportRecord():
            return record.export(tx, request)
        case table_requests.ShowStatistics(who):
            return statistics.show(tx, who)
    assert_never(request)


def _set_scores(tx: Transaction, request: SetScores) -> Outcome:
    """A score also settles the die, or resumes the request, that was waiting for it."""
    wrote = sheets.set_scores(tx, request)
    if (asking := questions.question_awaiting(tx, wrote)) and asking.body.question:
        tx.follow(asking)
        resumed = _outcome_or_question(tx, asking.body.question.draft or NeverMind())
        return _together([wrote, resumed])
    if (waiting := questions.roll_awaiting(tx, wrote)) and isinstance(waiting.roll, Ruled):
        return _together([wrote, rolls.rule_again(tx, waiting, waiting.roll.request)])
    return wrote


def _together(outcomes: list[Outcome]) -> Outcome:
    if len(outcomes) == 1:
        return outcomes[0]
    *first, last = (part for outcome in outcomes for part in parts_of(outcome))
    events = tuple(outcome for outcome in first if isinstance(outcome, Event))
    if len(events) < len(first):
        raise RefusedError("one_at_a_time")
    if isinstance(last, Event):
        return Batch((*events, last))
    assert not isinstance(last, Then)
    return Then(Batch(events), last)
