from assistant.messages import Kind
from assistant.requests.characters import SetScores
from assistant.requests.rolls import Attempt, Correct, Roll
from assistant.requests.table import Redo, Undo
from rules.check import Check, Modifier


def fray(party, *scores):
    for score in scores:
        party.ask("Léa", SetScores(None, {"fray": score}))
    return party.state.sheets["Nyx"].scores["fray"]


def test_each_redo_takes_back_one_undo(party):
    fray(party, 50, 51)
    party.ask("Léa", Undo())
    party.ask("Léa", Undo())
    assert party.ask("Léa", Redo()).text.plain().startswith("Rétabli")
    assert fray(party) == 50
    party.ask("Léa", Redo())
    assert fray(party) == 51
    assert party.ask("Léa", Redo()).kind is Kind.ERROR
    party.ask("Léa", Undo())
    assert fray(party) == 50


def test_undoing_an_undo_is_a_redo(party):
    fray(party, 50)
    undone = party.ask("Léa", Undo())
    party.ask("Léa", Undo(), about=undone.entry)
    assert fray(party) == 50
    assert party.press("Léa", undone.buttons[0]).kind is Kind.ERROR
    party.press("Léa", party.ask("Léa", Undo()).buttons[0])
    assert fray(party) == 50


def test_a_redo_overwrites_nothing_that_came_since(party):
    fray(party, 50)
    party.ask("Léa", Undo())
    party.ask("Léa", SetScores(None, {"swimming": 30}))
    assert party.ask("Léa", Redo()).kind is Kind.ERROR
    assert party.state.sheets["Nyx"].scores["swimming"] == 30


def test_a_player_cannot_redo_what_the_gm_undid(party):
    fray(party, 99)
    undone = party.ask("Hugo", Undo())
    assert party.ask("Léa", Redo()).kind is party.press("Léa", undone.buttons[0]).kind is Kind.ERROR


def test_a_correction_that_is_redone_is_the_last_roll_again(party):
    def roll(*modifiers):
        return Roll((Attempt("Nyx", Check(("fray",), modifiers=modifiers)),))

    first = party.ask("Léa", roll(), [40]).entry
    corrected = party.ask("Léa", Correct(first, roll(Modifier(value=-20)))).entry
    party.ask("Hugo", Undo(2))
    party.ask("Hugo", Redo())
    assert party.context("Léa").last_roll(None).entry == corrected
    party.ask("Hugo", Undo())
    assert party.context("Léa").last_roll(None).entry == first


def test_a_large_undo_waits_for_a_yes_and_can_be_redone(party):
    before = party.state
    question = party.ask("Hugo", Undo(50))
    assert (question.kind, party.state) == (Kind.QUESTION, before)
    assert "les 8 dernières actions" in question.text.plain()
    party.press("Hugo", question.buttons[0])
    assert not party.state.characters
    party.ask("Hugo", Redo())
    assert party.state == before


def test_a_yes_undoes_nothing_that_came_after_the_question(party):
    fray(party, 50, 51, 52, 53)
    question = party.ask("Hugo", Undo(4))
    party.ask("Marc", SetScores(None, {"fray": 10}))
    party.press("Hugo", question.buttons[0])
    assert (fray(party), party.state.sheets["Kader"].scores["fray"]) == (48, 10)
