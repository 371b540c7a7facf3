"""What the GM prepares in private: hidden effects, names that give nothing away, and revealing."""

import pytest

from assistant.requests import Several
from assistant.requests.campaign import Count, FindNotes, Give, ShowCounters, WriteNote
from assistant.requests.characters import ExportSheet, PlayAs, RenameCharacter, WriteSheet
from assistant.requests.fights import LiftEffects, SetEffect
from assistant.requests.rolls import Attempt, Roll
from assistant.requests.table import (
    BringOnStage,
    LinkTable,
    RevealNote,
    SeatGameMaster,
    SetRole,
    Undo,
)
from rules.check import Check
from rules.sheet import LastingEffect, Sheet

INFECTED = LastingEffect("infecté", -10)
PETRA = WriteSheet("Petra", Sheet({"perception": 77}), npc=True)


@pytest.mark.parametrize("bearer", ["Nyx", "Garde"])
def test_an_effect_set_in_private_is_named_to_the_gm_alone(party, bearer):
    party.say("Hugo", "initiative : Garde 15, Nyx 12")
    party.ask("Hugo", SetEffect((bearer,), INFECTED), private=True)
    asked = ["ma fiche", "où en est-on ?", "historique", "récap", "jet de Perception", "pourquoi ?"]
    replies = [party.say("Léa", it, private=private) for it in asked for private in (False, True)]
    replies += [party.ask("Léa", it) for it in (ExportSheet(None), LiftEffects(("Nyx",)))]
    replies += [party.say("Hugo", it) for it in ("Perception pour le Garde", "où en est-on ?")]
    assert "infect" not in repr([(it.text, it.speech, it.document) for it in replies])
    assert "infect" not in party.souffleur.board(party.name).text.plain()
    assert "infecté −10 (caché)" in party.say("Hugo", "où en est-on ?", private=True).text.plain()


def test_a_hidden_effect_counts_and_is_shown_once_said_in_public(party):
    party.ask("Hugo", SetEffect(("Nyx",), INFECTED), private=True)
    assert "50 > 45" in party.say("Léa", "jet de Perception", dice=[50]).text.plain()
    party.ask("Hugo", SetEffect(("Nyx",), INFECTED))
    assert party.state.sheets["Nyx"].effects == (INFECTED,)


@pytest.mark.parametrize(
    "taking",
    [PlayAs("Petra"), RenameCharacter("Nyx", "petra"), WriteSheet("Petra", Sheet({"fray": 40}))],
)
def test_a_name_taken_backstage_is_free_and_only_its_author_is_told(party, taking):
    party.ask("Hugo", PETRA, private=True)
    reply = party.ask("Léa", taking)
    assert reply.kind == "update"
    assert "Petra 2" not in reply.text.plain()
    assert (reply.secret.to.name, "Petra 2" in reply.secret.text.plain()) == ("Hugo", True)
    assert party.state.characters["Petra 2"].backstage
    assert party.state.sheets["Petra 2"].scores == {"perception": 77}
    party.ask("Léa", Undo())
    assert party.state.sheets["Petra"].scores == {"perception": 77}


@pytest.mark.parametrize(
    ("beside", "told"),
    [
        (Give(None, ("Garde",), "Corde", 1), "Corde"),
        (Roll((Attempt(None, Check(("perception",))),), secret=True), "Perception"),
    ],
)
def test_that_notice_comes_with_whatever_else_the_gm_is_told(party, beside, told):
    party.ask("Hugo", PETRA, private=True)
    party.ask("Léa", Count((None,), "Corde", 2))
    secret = party.ask("Léa", Several((RenameCharacter("Nyx", "Petra"), beside))).secret
    assert secret.to.name == "Hugo"
    assert told in secret.text.plain()
    assert "Petra 2" in secret.text.plain()


def test_with_no_gm_that_name_leads_to_nobody_else_s_sheet(table):
    table.ask("Hugo", PETRA, private=True)
    table.ask("Léa", SetRole("Petra", npc=False), private=True)
    assert not table.state.sheets["Petra"].scores
    assert table.state.characters["Petra 2"].backstage


def test_the_gm_is_told_when_a_private_change_is_one_that_players_read(party):
    def is_flagged(who):
        reply = party.ask("Hugo", Count((who,), "Corruption", 3), private=True)
        return "peuvent le lire" in reply.text.plain()

    assert is_flagged("Nyx")
    assert not is_flagged("Garde")


def test_the_muse_of_a_known_character_is_prepared_backstage(party):
    party.ask("Hugo", RenameCharacter("Muse (Garde)", "Brutus"), private=True)
    assert "Brutus" in party.state.backstage


def test_so_is_the_name_of_a_hidden_clock(party):
    party.ask("Hugo", Count((), "Alerte", 1, maximum=6), private=True)
    assert party.ask("Léa", Count((), "Alerte", 2)).text.plain() == "Alerte 2"
    assert party.state.counters["Alerte 2"].counter.maximum == 6


def test_the_gm_shares_one_note_and_keeps_the_others(party):
    for text in ("le code du labo est 4471", "le labo est piégé"):
        party.ask("Hugo", WriteNote(text), private=True)
    for player, topic in (("Léa", "code"), ("Hugo", "labo"), ("Hugo", "code coffre")):
        assert party.ask(player, RevealNote(topic), private=True).kind == "error"
    assert "4471" in party.ask("Hugo", RevealNote("code labo"), private=True).announcement.plain()
    found = party.ask("Léa", FindNotes("labo")).text.plain()
    assert "4471" in found
    assert "piégé" not in found


def test_the_gm_brings_a_clock_and_a_character_on_stage(party):
    party.ask("Hugo", Count((), "Alerte", 1, maximum=6), private=True)
    party.ask("Hugo", PETRA, private=True)
    for name in ("Alerte", "Petra"):
        assert party.ask("Léa", BringOnStage(name)).kind == "error"
        assert name in party.ask("Hugo", BringOnStage(name), private=True).announcement.plain()
    assert "1 sur 6" in party.ask("Léa", ShowCounters(())).text.plain()
    assert not party.state.backstage
    assert "77" not in party.say("Léa", "historique").text.plain()


def test_a_surname_is_enough_to_play_a_prepared_character(party):
    party.ask("Hugo", WriteSheet("Docteur Maalouf", PETRA.sheet, npc=True), private=True)
    assert "Maalouf" not in party.say("Hugo", "Perception pour le docteur").text.plain()
    assert "Docteur Maalouf" in party.say("Hugo", "Perception pour Maalouf").text.plain()


@pytest.mark.parametrize("seated", [True, False])
def test_a_link_code_goes_with_whoever_is_removed_from_the_group(table, seated):
    if seated:
        table.ask("Hugo", SeatGameMaster())
    code = table.ask("Hugo", LinkTable()).facts["code"]
    table.souffleur.unseat(table.name, "Hugo")
    assert table.ask("Hugo", LinkTable(code), table="elsewhere").kind == "error"


def test_with_no_gm_a_private_undo_of_another_s_action_is_announced(table):
    table.say("Léa", "j'ai 55 en Perception")
    assert "55" in table.ask("Marc", Undo(), private=True).announcement.plain()
