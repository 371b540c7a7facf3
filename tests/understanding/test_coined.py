"""Names made up at the table are cut at small words, whatever they name."""

import pytest

from assistant.understanding.lexicon.coined import coined_name


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("pour Tancrède", "Tancrède"),
        ("Il a un pistolet lourd", "Pistolet lourd"),
        ("Et un couteau de tranchée", "Couteau de tranchée"),
        ("j'ai aussi une lampe tempête et", "Lampe tempête"),
        ("fusil de chasse qui fait", "Fusil de chasse"),
        ("Yvon a une arme", ""),
        ("et le", ""),
    ],
)
def test_small_words_are_cut_and_a_sentence_is_no_name(words, name):
    assert coined_name(words, "fr") == name


@pytest.mark.parametrize(
    "name",
    ["La Noyée", "Ma Dalton", "N'golo", "Gaspard Le Goff", "Épée à une main", "Petra (fork)", "Tu"],
)
def test_a_clean_name_stays_whole(name):
    assert coined_name(name, "fr") == name


def test_a_sheet_for_someone_makes_no_second_character(party):
    party.say("Léa", "pour Nyx : COG 10, COO 20, INT 15, RÉF 25, AST 10, SOM 30, VOL 15")
    assert party.state.sheets["Nyx"].scores["som"] == 30


def test_a_weapon_is_named_without_its_verb(party):
    party.say("Léa", "je porte une armure 10/10 et j'ai un pistolet lourd (2d10+4, PA -4)")
    assert "Pistolet lourd" in [it.name for it in party.state.sheets["Nyx"].weapons]


def test_a_hidden_clock_is_found_by_a_word_of_its_name(party):
    party.say("Hugo", "crée une horloge cachée Départ du cargo à 6 segments")
    party.say("Hugo", "avance l'horloge du cargo de 2")
    assert list(party.state.counters) == ["Départ du cargo"]


def test_a_weapon_is_renamed(party):
    party.say("Léa", "j'ai un pistolet lourd, 2d10+4")
    party.say("Léa", "renomme mon pistolet lourd en Vieux Joe")
    names = [it.name for it in party.state.sheets["Nyx"].weapons]
    assert "Vieux Joe" in names
    assert "Pistolet lourd" not in names
