import csv
import io

import pytest

from assistant.replies.chart import chart_png
from assistant.requests import InTurn
from assistant.requests.characters import PlayAs, RenameCharacter
from assistant.requests.table import ExportRecord, ShowHistory, ShowRecap, ShowStatistics
from assistant.table.model.luck import Bin, Luck

DAY = 24 * 3600
EVERY_VIEW = [
    ShowHistory(),
    ShowHistory("Nyx"),
    ShowHistory(evenings_ago=0),
    ShowRecap(),
    ExportRecord("markdown"),
    ExportRecord("csv"),
    ShowStatistics(),
]


def shown(table, request, player="Léa", **options):
    reply = table.ask(player, request, **options)
    assert reply.kind == "info"
    document = reply.document.content.decode("utf-8-sig") if reply.document else ""
    return f"{reply.text.plain()}\n{reply.speech}\n{document}".replace("\xa0", " ")


def rows(table):
    content = table.ask("Léa", ExportRecord("csv")).document.content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(content), delimiter=";"))


@pytest.mark.parametrize("request_", EVERY_VIEW)
def test_an_empty_record_says_so(table, request_):
    assert "\n" not in table.ask("Léa", request_).text.plain()


@pytest.mark.parametrize("request_", EVERY_VIEW)
@pytest.mark.parametrize("reader", [("Léa", False), ("Hugo", True)])
def test_no_view_shows_a_secret(party, request_, reader):
    party.say("Hugo", "nouveau PNJ Drone : Perception 83", private=True)
    party.say("Hugo", "nouveau PNJ Chien : Perception 79")
    party.say("Hugo", "jet de Perception pour Chien", [12])
    party.say("Hugo", "jet secret de Kinésique pour Nyx", [67])
    party.say("Hugo", "non, à -10")
    party.say("Hugo", "annule")
    party.say("Hugo", "jet d'Esquive pour Garde", [91], private=True)
    player, private = reader
    text = shown(party, request_, player, private=private)
    assert not [word for word in ("67", "Kinésique", "Drone", "83", "79", "91") if word in text]
    assert party.ask("Léa", ShowStatistics()).facts["statistics"]["dice"] == 1


def test_the_history_says_who_asked_and_keeps_a_trace(party):
    party.say("Marc", "jet de Perception pour Nyx", [33])
    party.say("Hugo", "annule")
    roll = next(line for line in shown(party, ShowHistory()).splitlines() if "33" in line)
    assert "Marc › Nyx" in roll
    assert roll.endswith("annulé")


def test_a_characters_history_follows_a_change_of_name(party):
    party.say("Léa", "jet d'Esquive", [31])
    party.say("Marc", "jet de Lames", [42])
    party.ask("Léa", RenameCharacter(None, "Ombre"))
    text = shown(party, ShowHistory("Ombre"))
    assert "Esquive" in text
    assert "Lames" not in text


def test_the_recap_has_one_tally_for_a_renamed_character(party):
    party.say("Léa", "jet d'Esquive", [31])
    party.ask("Léa", RenameCharacter(None, "Ombre"))
    party.say("Léa", "jet d'Esquive", [90])
    assert "Ombre : 1 réussite sur 2 tests" in shown(party, ShowRecap())


def test_the_history_says_what_a_level_was_set_to(party):
    party.say("Hugo", "Nyx a 3 blessures")
    assert "Hugo › Nyx : 3 blessures." in shown(party, ShowHistory())


def test_evenings(party):
    party.say("Léa", "jet d'Esquive", [31])
    party.now += 7 * DAY
    party.say("Léa", "jet d'Infosec", [44])
    party.now += 5 * 3600
    party.say("Léa", "jet d'Infosec", [98])
    party.say("Hugo", "annule")
    party.say("Léa", "jet d'Infosec", [80])
    party.now += 7 * DAY
    assert "Rien" in shown(party, ShowHistory(evenings_ago=0))
    assert "Esquive" not in shown(party, ShowHistory(evenings_ago=1))
    assert "Esquive" in shown(party, ShowHistory(evenings_ago=2))
    party.say("Léa", "j'ai 60 en Perception")
    recap = shown(party, ShowRecap())
    assert "2 jets" in recap
    assert "Nyx : 1 réussite sur 2 tests" in recap
    assert "réussite critique" in recap


def test_the_csv_has_a_row_for_each_side(party):
    party.say("Hugo", "Infiltration de Nyx contre Perception du garde", [51, 27])
    sides = [(row["personnage"], row["score"], row["dé"]) for row in rows(party) if row["dé"]]
    assert sides == [("Nyx", "58", "51"), ("Garde", "", "27")]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "a,=1", 'a;"=1', "a\n=1"])
def test_no_cell_can_become_a_formula(table, name):
    table.ask(name, PlayAs(name))
    table.say(name, "1d4-9")
    content = table.ask("Léa", ExportRecord("csv")).document.content.decode("utf-8-sig")
    for separator in ";,":
        cells = [c for row in csv.reader(io.StringIO(content), delimiter=separator) for c in row]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_a_name_is_no_markup_in_markdown(table):
    table.ask("Léa", PlayAs("<b>[a](b)*"))
    assert r"\<b>\[a\](b)\*" in shown(table, ExportRecord("markdown"))


def test_each_die_that_we_rolled_counts_once(party):
    party.say("Léa", "jet de Perception", [12])
    party.say("Léa", "non, à -50")
    party.say("Marc", "jet d'Esquive", [95])
    party.say("Hugo", "annule")
    party.say("Marc", "jet d'Esquive, j'ai fait 40")
    party.say("Marc", "2d6", [6, 5])
    reply = party.ask("Léa", ShowStatistics())
    expected = pytest.approx(0.56 + 0.61)
    assert reply.facts["statistics"] == {
        "dice": 2,
        "tests": 2,
        "successes": 1,
        "expected": expected,
    }
    assert [(bar.label, bar.count) for bar in reply.chart if bar.count] == [
        ("10–19", 1),
        ("90–99", 1),
    ]
    assert "totalisent 11" in reply.text.plain()
    assert party.ask("Léa", ShowStatistics("Nyx")).facts["statistics"]["dice"] == 1
    assert chart_png(reply.chart, "fr").startswith(b"\x89PNG")


@pytest.mark.parametrize(("faces", "verdict"), [(range(0, 100, 2), "100 %"), ([7] * 50, "rare")])
def test_the_spread_is_judged(party, faces, verdict):
    for face in faces:
        party.say("Léa", "jet de Perception", [face])
    assert verdict in shown(party, ShowStatistics())


@pytest.mark.parametrize(("distance", "chance"), [(8.343, 0.5), (16.919, 0.05), (21.666, 0.01)])
def test_the_chi_squared_tail_matches_the_tables(distance, chance):
    gap = (distance * 100 / 2) ** 0.5
    luck = Luck([Bin(0, 0, 0.1, count) for count in (100 + gap, 100 - gap, *[100] * 8)])
    assert luck.chance_of_as_uneven() == pytest.approx(chance, abs=1e-4)


def test_the_chart_stays_when_another_request_follows(party):
    party.say("Léa", "jet de Perception")
    chart = party.ask("Léa", ShowStatistics()).chart
    assert chart
    assert party.ask("Léa", InTurn((ShowStatistics(), ShowHistory()))).chart == chart
