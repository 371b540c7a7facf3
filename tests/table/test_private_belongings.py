"""What is noted in private stays between its holder and the GM, until it is used in public."""

import pytest

from assistant.requests import Several
from assistant.requests.campaign import Count, Give, ShowCounters
from assistant.requests.characters import ExportSheet, ShowSheet
from assistant.requests.table import ExportRecord, ShowHistory, ShowRecap

KEY = Count((None,), "Clé verdie", 1, relative=True)
OUTPUTS = [
    ShowRecap(),
    ShowHistory(),
    ShowHistory(who="Nyx"),
    ExportRecord("csv"),
    ExportRecord("md"),
    ShowSheet("Nyx"),
    ExportSheet("Nyx"),
    ShowCounters(()),
    ShowCounters(("Nyx",)),
    ShowCounters((), ("Clé verdie",)),
]


def told(reply):
    file = reply.document.content.decode() if reply.document else ""
    return f"{reply.text.plain()} {reply.speech} {reply.buttons} {reply.facts} {file}"


@pytest.fixture
def thief(party):
    party.say("Léa", "jet de Perception")
    party.ask("Léa", KEY, private=True)
    return party


@pytest.mark.parametrize("output", OUTPUTS, ids=repr)
def test_no_output_tells_the_table_or_another_player(thief, output):
    for player, private in (("Hugo", False), ("Léa", False), ("Marc", False), ("Marc", True)):
        assert "verdie" not in told(thief.ask(player, output, private=private))


@pytest.mark.parametrize("words", ["qui a la clé ?", "je ramasse la clé", "Kader ramasse la clé"])
@pytest.mark.parametrize("player", ["Marc", "Hugo"])
def test_no_guess_finds_it(thief, player, words):
    assert "verdie" not in told(thief.say(player, words))
    assert thief.state.sheets["Nyx"].counted("Clé verdie") == 1


@pytest.mark.parametrize("player", ["Léa", "Hugo"])
def test_its_holder_and_the_game_master_read_it_in_private(thief, player):
    assert "verdie" in told(thief.ask(player, ShowSheet("Nyx"), private=True))
    copy = thief.ask(player, ShowCounters(("Nyx",))).secret
    assert copy.to.id == player
    assert "verdie" in copy.text.plain()


def test_handing_it_over_in_public_makes_it_known(thief):
    thief.say("Léa", "je donne la clé à Kader")
    assert "Kader\xa0: Clé verdie 1" in told(thief.ask("Chloé", ShowCounters(())))


def test_a_gift_in_public_does_not_tell_how_many_were_there(thief):
    thief.ask("Marc", KEY)
    assert "2" not in thief.ask("Marc", Give(None, ("Nyx",), "Clé verdie", 1)).text.plain()
    assert thief.state.sheets["Nyx"].counted("Clé verdie") == 2


def test_nothing_is_left_of_it_once_dropped_in_private(thief):
    thief.ask("Léa", Count((None,), "Clé verdie", -1, relative=True), private=True)
    assert "verdie" not in told(thief.ask("Marc", ShowSheet("Nyx")))


def test_it_stays_out_of_the_record_beside_a_public_change(thief):
    thief.ask("Léa", Several((KEY, Count((), "Cagnotte", 5))), private=True)
    assert "verdie" not in told(thief.ask("Marc", ShowHistory()))


def test_money_gained_in_private_is_not_in_the_recap(thief):
    thief.ask("Léa", Count((None,), "credits", 777, relative=True), private=True)
    assert "777" not in thief.ask("Marc", ShowRecap()).text.plain()
