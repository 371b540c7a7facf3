"""Sheets sent or pasted at a table."""

import json
import re

import pytest

from assistant.channels.terminal.typed import content_of
from assistant.messages import Document, Kind
from assistant.requests.table import ChooseGame


def sent(text, caption="", name="fiche.txt"):
    return Document(name, text.encode(), caption)


def scores(table, name):
    return table.context("Hugo", private=True).sheets[name].scores


@pytest.mark.parametrize(
    "text",
    [
        "Nom\tZed\nPerception\t62\nEsquive\t48",
        "Zed\nCompétence\tScore\nPerception\t62\nEsquive\t48",
        "Nom\tPerception\tEsquive\nZed\t62\t48",
        "Nom\tPerception\tEsquive\nZed\t62\t48\nYan\t30\t20",
    ],
)
def test_a_pasted_table_is_for_whom_it_names(party, text):
    party.say("Léa", text)
    assert scores(party, "Zed") == {"perception": 62, "fray": 48}
    assert scores(party, "Nyx")["perception"] == 55


@pytest.mark.parametrize(
    "text",
    [
        "ma muse s'appelle Ada, elle a Recherche 30, Infosec 30 et Interface 40",
        "ma fiche : Perception 55, Esquive 48, elle a Recherche 30",
    ],
)
def test_the_words_around_scores_become_nothing(party, text):
    before = scores(party, "Nyx")
    party.say("Léa", text)
    assert scores(party, "Nyx") == before


def test_a_short_file_drops_nothing(party):
    before = scores(party, "Nyx")
    party.say("Léa", sent("Perception 60\nLames 40"))
    assert scores(party, "Nyx") == before | {"perception": 60, "blades": 40}


def test_a_caption_asks_for_the_whole_sheet_to_be_replaced(party):
    party.say("Léa", sent("Perception 60", "remplace ma fiche"))
    assert scores(party, "Nyx") == {"perception": 60}


def test_in_private_a_column_still_makes_a_players_character(party):
    group = "Nom;Type;Perception\nZed;PJ;62\nEspion;;71"
    party.say("Hugo", sent(group, name="groupe.csv"), private=True)
    assert [party.state.characters[name].npc for name in ("Zed", "Espion")] == [False, True]


@pytest.mark.parametrize("mark", ["\u202e", "\u2067", "\u200b", "\x1b[31m", "\x07", "\x9b"])
def test_a_file_gives_no_control_character_to_a_name(table, mark):
    table.say("Léa", sent(f"Nom;Perception\nZ{mark}ed;62", name="a.csv"))
    export = {"souffleur": 2, "game": "eclipse_phase", "name": f"Y{mark}an", "sheet": {}}
    table.say("Léa", sent(json.dumps(export), name="a.json"))
    assert set(table.state.characters) == {"Zed", "Yan"}


@pytest.mark.parametrize("start", ["je joue", "renomme Nyx en", "nouveau PNJ"])
def test_a_long_name_is_refused_as_a_name(party, start):
    reply = party.say("Hugo", f"{start} {'Abcdef' * 10}g")
    assert reply.kind is Kind.ERROR
    assert "60" in reply.text.plain()


def test_a_huge_line_is_not_looked_at_as_a_path():
    line = "a" * 10**6 + ".csv"
    assert content_of(line, None) == line


def test_a_grid_is_refused_with_its_bad_line(party):
    party.ask("Hugo", ChooseGame("indecises"))
    grid = "0;50;70;90;-\n1;45;65;85;96\n2;40;60;80;93\n3;35;55;75;90"
    reply = party.say("Hugo", sent(grid, name="grille.csv"))
    assert reply.kind is Kind.ERROR
    assert "0;50;70;90;-" in reply.text.plain()


def plain(reply):
    return reply.text.plain().replace("\xa0", " ")


def test_a_change_shows_the_old_value(party):
    assert plain(party.say("Léa", "j'ai 60 en Perception")) == "Nyx : Perception 55 → 60"


def test_a_hidden_score_shows_neither_value(party):
    reply = party.say("Hugo", sent("Garde\nPerception 67"))
    assert scores(party, "Garde")["perception"] == 67
    assert not re.search("45|67", plain(reply) + reply.speech)


def test_a_button_drops_what_the_file_lacks_and_names_it(party):
    before = scores(party, "Nyx")
    added = party.say("Léa", sent("Perception 60"))
    assert "gardé : Cognition" in plain(added)
    assert party.press("Marc", added.buttons[0]).kind is Kind.ERROR
    assert "Retiré de la fiche : Cognition" in plain(party.press("Léa", added.buttons[0]))
    assert scores(party, "Nyx") == {"perception": 60}
    party.say("Léa", "annule")
    assert scores(party, "Nyx") == before | {"perception": 60}


def test_imported_counters_are_shown(party):
    assert "Crédits 250" in plain(party.say("Léa", sent("Perception 55\nCrédits : 250")))
    assert "Crédits 250" in plain(party.say("Léa", "montre ma fiche"))


def test_a_sentence_gives_no_control_character_to_a_name(table):
    table.say("Léa", "je joue Z\u202eed")
    table.say("Ma\u2067rc", "j'ai 40 en Perception")
    assert set(table.state.characters) == {"Zed", "Marc"}
