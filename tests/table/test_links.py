import sqlite3
from contextlib import closing

import pytest

from assistant.messages import Kind, Standing
from assistant.requests.characters import Adjust, PlayAs, SetScores, WriteSheet
from assistant.requests.rolls import RollDice
from assistant.requests.rulebook import AddRuling, SetHouseSituation
from assistant.requests.table import (
    ChooseGame,
    DefineWord,
    LeaveSeat,
    LinkTable,
    SeatGameMaster,
    SetOption,
    ShowHistory,
    UnlinkTable,
)
from assistant.table.storage import backups, migration, store
from rules.dice import parse
from rules.sheet import Sheet

ROOM = {"table": "room", "standing": Standing.HOST}


def link(table, **options):
    code = table.ask("Salon", LinkTable(), **ROOM).facts["code"]
    return table.ask("Hugo", LinkTable(code), **options)


def choose(table, question, label):
    return table.press("Hugo", next(b for b in question.buttons if b.label == label))


def state_of(table, name):
    return table.souffleur.store.load(table.souffleur.store.resolve(name))


def test_a_link_keeps_all_that_either_table_had(party):
    party.ask("Hugo", Adjust(("Nyx",), "wounds", "suffer", 1))
    party.ask("Hugo", SetHouseSituation("brouillard", -20))
    party.ask("Hugo", AddRuling("On relance les dés cassés."))
    party.ask("Hugo", SetOption("book", True))
    party.ask("Léa", RollDice(parse("1d1000")), [777])
    party.ask("Salon", WriteSheet("nyx", Sheet({"perception": 55, "swimming": 31})), **ROOM)
    party.ask("Salon", SetHouseSituation("pluie", -10), **ROOM)
    party.ask("Salon", RollDice(parse("1d1000")), [888], **ROOM)
    party.ask("Hugo", WriteSheet("Sniper", Sheet()), private=True)
    linked = link(party)
    assert (linked.kind, "Sniper" in linked.text.plain()) == (Kind.UPDATE, False)
    nyx = party.state.characters["nyx"]
    sheet = nyx.sheet("eclipse_phase")
    assert (sheet.scores["swimming"], sheet.scores["infosec"], sheet.gauge("wounds")) == (31, 70, 1)
    assert (nyx.owner, party.state.players["Léa"].character) == ("Léa", "nyx")
    assert party.state.settings.situations == {"brouillard": -20, "pluie": -10}
    assert party.state.settings.options["book"]
    assert party.state.setup.rulings
    history = party.ask("Léa", ShowHistory()).text.plain()
    assert history.index("777") < history.index("888")
    assert party.context("Léa").last_roll(None)


@pytest.fixture
def at_odds(party):
    party.ask("Hugo", DefineWord("planque", "Infiltration"))
    party.ask("Salon", DefineWord("planque", "Perception"), **ROOM)
    party.ask("Salon", WriteSheet("Nyx", Sheet({"perception": 60, "swimming": 31})), **ROOM)
    return party


def test_each_conflict_is_asked_about_before_anything_changes(at_odds):
    before, question = at_odds.state, link(at_odds)
    assert question.kind is Kind.QUESTION
    assert "Perception 55 ici et 60 là-bas" in question.text.plain()
    question = choose(at_odds, question, "Celle de là-bas")
    assert "planque" in question.text.plain()
    assert at_odds.state == before
    assert choose(at_odds, question, "Celle d’ici").kind is Kind.UPDATE
    scores = at_odds.state.sheets["Nyx"].scores
    assert (scores["perception"], scores["swimming"], scores["infosec"]) == (60, 31, 70)
    assert at_odds.state.setup.words == {"planque": "Infiltration"}


def test_one_answer_can_settle_every_conflict(at_odds):
    assert choose(at_odds, link(at_odds), "Tout d’ici").kind is Kind.UPDATE
    assert state_of(at_odds, "room").sheets["Nyx"].scores["perception"] == 55


def test_a_code_that_the_group_has_seen_serves_nobody_else(at_odds):
    code = at_odds.ask("Salon", LinkTable(), **ROOM).facts["code"]
    assert at_odds.ask("Hugo", LinkTable(code)).kind is Kind.QUESTION
    assert at_odds.ask("Léa", LinkTable(code), table="hers").kind is Kind.ERROR


def test_a_code_ends_with_its_gms_seat(party):
    code = party.ask("Hugo", LinkTable()).facts["code"]
    party.souffleur.unseat(party.name, "Hugo")
    assert party.ask("Hugo", LinkTable(code), table="his").kind is Kind.ERROR


def test_a_game_that_was_chosen_is_not_dropped(table):
    table.ask("Hugo", ChooseGame("indecises"))
    table.ask("Salon", PlayAs("Nyx"), **ROOM)
    assert "Indécises" in link(table).text.plain()


def test_a_conflict_gives_no_secret_away(party):
    party.ask("Hugo", WriteSheet("Sniper", Sheet({"fray": 66})), private=True)
    party.ask("Salon", WriteSheet("Sniper", Sheet({"fray": 77}), npc=True), **ROOM)
    party.ask("Salon", WriteSheet("Garde", Sheet({"perception": 88}), npc=True), **ROOM)
    question = link(party)
    assert "Garde" in question.text.plain()
    assert not any(secret in question.text.plain() for secret in ("45", "88", "Sniper"))
    choose(party, question, "Celle d’ici")
    assert party.state.sheets["Sniper"].scores == {"fray": 77}
    assert party.state.sheets["Sniper 2"].scores == {"fray": 66}
    assert party.state.characters["Sniper 2"].backstage


def test_a_member_cannot_carry_the_secrets_off_to_a_table_that_they_lead(party):
    party.ask("Hugo", LeaveSeat())
    party.ask("Léa", SeatGameMaster(), table="hers")
    code = party.ask("Léa", LinkTable(), table="hers").facts["code"]
    assert party.ask("Léa", LinkTable(code), private=True).kind is Kind.ERROR
    assert party.ask("Léa", LinkTable()).kind is Kind.ERROR


@pytest.mark.parametrize("asker", [{"player": "Hugo"}, {"player": "Salon", **ROOM}])
def test_unlinking_leaves_everything_on_both_sides(party, asker):
    party.ask("Salon", WriteSheet("Ilan", Sheet({"fray": 40})), **ROOM)
    party.ask("Léa", RollDice(parse("1d1000")), [777])
    link(party)
    whole = party.state
    assert party.ask(request=UnlinkTable(), **asker).kind is Kind.UPDATE
    assert party.state == state_of(party, "room") == whole
    party.ask("Léa", SetScores(None, {"fray": 1}))
    assert state_of(party, "room") == whole
    for side in ({}, ROOM):
        assert "777" in party.ask("Hugo", ShowHistory(), **side).text.plain()
    assert party.ask("Hugo", UnlinkTable()).kind is Kind.ERROR


def test_what_a_link_of_format_1_left_out_of_reach_comes_back(party):
    party.ask("Léa", RollDice(parse("1d1000")), [777])
    party.ask("Salon", WriteSheet("Nyx", Sheet({"perception": 60})), **ROOM)
    party.souffleur.close()
    with closing(sqlite3.connect(party.home / store.FILE_NAME, isolation_level=None)) as old:
        old.execute("INSERT INTO aliases VALUES ('table', 'room')")
        for statement in migration.RECOVER_LINKED:
            old.execute(statement)
    assert "777" in party.ask("Hugo", ShowHistory()).text.plain()
    assert backups.tables(party.souffleur.store) == ["room", "table~before-link"]
    question = party.ask("Hugo", LinkTable(former=True))
    assert choose(party, question, "Celle de là-bas").kind is Kind.UPDATE
    assert party.state.sheets["Nyx"].scores["perception"] == 55
    assert "Kader" in party.state.characters
    assert backups.tables(party.souffleur.store) == ["room"]
