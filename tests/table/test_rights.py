import re

import pytest

from assistant.messages import Kind, Standing
from assistant.requests import Several
from assistant.requests.characters import (
    Adjust,
    ExportSheet,
    PlayAs,
    RemoveCharacter,
    RenameCharacter,
    SetScores,
    ShowCast,
    ShowSheet,
    WriteSheet,
)
from assistant.requests.fights import Entrant, SetEffect, StartFight
from assistant.requests.rolls import Attempt, Contest, Correct, Odds, Roll, RollDice
from assistant.requests.rulebook import AddRuling, SetHouseSituation, Why
from assistant.requests.table import (
    ChooseGame,
    DefineWord,
    LeaveSeat,
    LinkTable,
    SeatGameMaster,
    SetOption,
    Undo,
)
from rules.check import Check, Modifier
from rules.dice import parse
from rules.sheet import LastingEffect, Sheet


def perceives(who, *, secret=False, **check):
    return Roll((Attempt(who, Check(("perception",), **check)),), secret)


def public(reply):
    return " ".join([reply.text.plain(), reply.speech, *(b.label for b in reply.buttons)])


def numbers(reply):
    return set(re.findall(r"\d+", public(reply)))


FOR_THE_GM = [
    SetScores("Kader", {"blades": 90}),
    SetScores("Garde", {"fray": 1}),
    WriteSheet("Sbire", Sheet(), npc=True),
    Adjust(("Kader",), "wounds", "suffer", 1),
    SetEffect(("Nyx", "Kader"), LastingEffect("prone")),
    Several((SetScores("Nyx", {"fray": 50}), SetScores("Kader", {"fray": 5}))),
    RenameCharacter("Kader", "Bob"),
    RemoveCharacter("Kader"),
    PlayAs("Kader"),
    PlayAs("Garde"),
    ShowSheet("Garde"),
    ShowSheet("Garde", "perception"),
    SeatGameMaster(),
    LeaveSeat(),
    ChooseGame("indecises"),
    SetOption("book", True),
    SetHouseSituation("brouillard", -20),
    AddRuling("On relance les dés cassés."),
    LinkTable(),
    Undo(),
]


@pytest.mark.parametrize("request_", FOR_THE_GM, ids=str)
def test_what_only_the_gm_may_do(party, request_):
    before = party.state
    assert party.ask("Léa", request_).kind is Kind.ERROR
    assert party.ask("Groupe", request_, standing=Standing.ANONYMOUS).kind is Kind.ERROR
    assert party.state == before
    assert party.ask("Hugo", request_).kind is not Kind.ERROR


@pytest.mark.parametrize("request_", FOR_THE_GM, ids=str)
def test_with_no_gm_all_are_equal_but_for_the_secrets_of_the_last_one(party, request_):
    party.ask("Hugo", LeaveSeat())
    reads_the_guard = request_ in (PlayAs("Garde"), LinkTable()) or isinstance(request_, ShowSheet)
    assert (party.ask("Léa", request_).kind is Kind.ERROR) == reads_the_guard


def test_the_host_has_the_gms_rights_and_takes_no_character_away(party):
    host = {"standing": Standing.HOST}
    assert party.ask("Salon", SetScores("Kader", {"blades": 90}), **host).kind is Kind.UPDATE
    party.ask("Salon", PlayAs("Kader"), **host)
    assert party.ask("Salon", perceives(None), **host).facts["tests"][0]["character"] == "Kader"
    assert party.ask("Marc", SetScores(None, {"blades": 50})).kind is Kind.UPDATE


def test_an_admin_moves_the_seat_and_nothing_else(party):
    admin = {"standing": Standing.ADMIN}
    assert party.ask("Léa", SetOption("book", True), **admin).kind is Kind.ERROR
    party.ask("Léa", SeatGameMaster("marc"), **admin)
    assert party.state.setup.game_master.id == "Marc"


def test_a_gm_who_gave_the_seat_away_cannot_undo_it(party):
    party.ask("Hugo", SeatGameMaster("Léa"))
    assert party.ask("Hugo", Undo()).kind is Kind.ERROR


def test_anyone_may_ask_for_a_roll_but_corrects_only_their_own(party):
    kader = party.ask("Marc", perceives(None))
    assert party.ask("Léa", Correct(kader.entry, perceives("Kader"))).kind is Kind.ERROR
    nyx, guard = perceives("Nyx").attempts[0], perceives("Garde").attempts[0]
    worse = (Modifier(value=-20),)
    entry = party.ask("Hugo", Contest((nyx, guard))).entry
    theirs = Contest((nyx, *perceives("Garde", modifiers=worse).attempts))
    assert party.ask("Léa", Correct(entry, theirs)).kind is Kind.ERROR
    hers = Contest((*perceives("Nyx", modifiers=worse).attempts, guard))
    assert party.ask("Léa", Correct(entry, hers)).kind is Kind.OPPOSED
    assert party.ask("Léa", Correct(entry, theirs)).kind is Kind.ERROR


def test_a_players_word_is_their_own(party):
    party.ask("Léa", DefineWord("scan", "Perception"))
    party.ask("Hugo", DefineWord("planque", "Infiltration"))
    known = {p: set(party.context(p).own_words) for p in ("Léa", "Marc")}
    assert known == {"Léa": {"scan", "planque"}, "Marc": {"planque"}}


@pytest.mark.parametrize("player", ["Hugo", "Léa"])
def test_a_secret_roll_goes_to_the_gm_alone(party, player):
    reply = party.ask(player, perceives("Nyx", secret=True), [67])
    assert reply.secret.to.id == "Hugo"
    assert "67" in reply.secret.text.plain()
    assert not numbers(reply)
    assert not reply.buttons
    assert party.context("Léa").last_roll("Nyx") is None


def test_a_secret_stays_one_when_corrected_explained_or_undone(party):
    entry = party.ask("Hugo", perceives("Nyx", secret=True), [67]).entry
    for player in ("Léa", "Hugo"):
        for request in (Why(entry), Correct(entry, perceives("Nyx")), Undo(2)):
            reply = party.ask(player, request)
            assert not numbers(reply) & {"67", "55", "12"}
            assert player == "Hugo" or reply.secret is None


def test_a_players_secret_roll_in_private_is_still_for_the_gm(party):
    reply = party.ask("Léa", RollDice(parse("1d100"), secret=True), [67], private=True)
    assert (reply.secret.to.id, numbers(reply)) == ("Hugo", set())


@pytest.mark.parametrize(
    "request_",
    [
        perceives("Garde", declared=12),
        perceives("Garde", declared=62, modifiers=(Modifier(value=-10),)),
        perceives("Garde", declared=90, modifiers=(Modifier("minutes", 6),)),
        Roll((Attempt("Garde", Check(("climbing",), declared=62)),)),
        Odds(perceives("Garde")),
        SetScores("Garde", {"perception": 45}),
        Adjust(("Garde",), "stress", "suffer", 7),
        ShowSheet("Garde"),
        ShowSheet("Garde", "perception"),
        ExportSheet("Garde"),
        ShowCast(),
        StartFight((Entrant("Garde"),)),
    ],
    ids=str,
)
def test_an_npcs_scores_are_never_shown(party, request_):
    hidden = {"45", "46", "35", "17", "27", "105", "18", "44", "13", "26"}
    reply = party.ask("Hugo", request_)
    assert not numbers(reply) & hidden
    assert reply.document is None
    assert not numbers(party.ask("Hugo", Undo())) & hidden


def test_in_private_the_gm_sees_an_npcs_scores(party):
    assert "45" in numbers(party.ask("Hugo", perceives("Garde"), [12], private=True))
    assert "45" not in numbers(party.ask("Léa", perceives("Garde"), [12], private=True))


def test_what_the_gm_prepares_in_private_stays_out_of_the_group(party):
    seen = party.ask("Léa", perceives(None), [70])
    party.ask("Hugo", WriteSheet("Assassin", Sheet({"perception": 80}), npc=True), private=True)
    party.ask("Hugo", perceives("Assassin"), private=True)
    assert party.context("Hugo").last_roll(None).entry == seen.entry
    for request in (ShowCast(), perceives(None), StartFight(), Undo(2)):
        assert "Assassin" not in public(party.ask("Hugo", request))
    party.ask("Hugo", perceives("Assassin"))
    assert "Assassin" in public(party.ask("Léa", ShowCast()))


def test_a_players_private_roll_is_no_preview(party):
    entry = party.ask("Léa", perceives(None), [70], private=True).entry
    assert party.context("Hugo").last_roll(None).entry == entry
