"""Money and gear go the way that the words say, and a gauge that is spared stays."""

import pytest

from assistant.requests.campaign import Count
from assistant.requests.characters import Adjust

PLAYERS = ("Nyx", "Kader", "Solène")


def purses(table):
    return [table.state.sheets[who].counted("credits") for who in PLAYERS]


@pytest.fixture
def rich(party):
    party.ask("Hugo", Count(PLAYERS, "credits", 1000))
    return party


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("chacun paye 400 crédits", [600, 600, 600]),
        ("vous payez 300 crédits", [900, 900, 900]),
        ("chacun donne 10 crédits à Nyx", [1020, 990, 990]),
        ("le Garde paye 10 crédits à chacun", [1010, 1010, 1010]),
        ("vous trouvez 300 crédits sur le Garde, à partager", [1100, 1100, 1100]),
    ],
)
def test_who_pays_and_who_receives(rich, words, left):
    rich.say("Hugo", words)
    assert purses(rich) == left


def test_undoing_a_counter_passes_over_a_later_roll(rich):
    rich.say("Hugo", "Nyx gagne 50 crédits")
    rich.say("Hugo", "1d100")
    rich.say("Hugo", "annule les crédits")
    assert purses(rich) == [1000, 1000, 1000]


def test_a_complaint_is_not_carried_out_again(rich):
    rich.say("Léa", "tu m'as donné 50 crédits au lieu de les enlever, je suis à 900 crédits")
    assert purses(rich)[0] == 900


def test_a_specialisation_is_paid_for(party):
    party.say("Léa", "j'ai 7 Rez")
    party.say("Léa", "je prends la spécialisation Intrusion en Infosec pour 5 Rez")
    sheet = party.state.sheets["Nyx"]
    assert (sheet.counted("rez"), sheet.specialisations) == (2, {"infosec": "Intrusion"})


def test_a_weapon_that_is_taken_changes_sheets(party):
    party.say("Marc", "ajoute une arme : monolame, compétence Lames, 2d10+2, PA -4")
    party.say("Hugo", "Nyx prend la monolame de Kader")
    assert [weapon.name for weapon in party.state.sheets["Nyx"].weapons] == ["Monolame"]
    assert not party.state.sheets["Kader"].weapons


def test_healing_spares_the_gauge_that_is_said_to_stay(party):
    for gauge in ("damage", "stress"):
        party.ask("Hugo", Adjust(("Nyx",), gauge, "suffer", 2))
    party.say("Hugo", "Nyx est guérie, mais le stress reste")
    party.say("Hugo", "remets 1 de stress à Nyx")
    assert party.state.sheets["Nyx"].gauges == {"stress": 3}


def test_an_exclamation_that_ends_a_fight_starts_none(party):
    party.say("Hugo", "initiative")
    party.say("Hugo", "Fin du combat !")
    assert not party.state.fight.initiatives


def test_a_clock_is_found_by_its_first_word(party):
    party.ask("Hugo", Count((), "Purge du ballast", 2, maximum=6))
    party.say("Hugo", "avance la Purge d'un cran")
    assert [it.counter.value for it in party.state.counters.values()] == [3]
