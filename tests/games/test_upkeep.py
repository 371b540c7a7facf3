"""Rests, dice spent to heal, rolls to improve, and sheets written for another game."""

from assistant.requests.table import ChooseGame
from assistant.requests.upkeep import Rest


def test_a_long_rest_takes_off_one_level_of_exhaustion(fifth, table):
    fifth("Hugo", "Lyra prend 2 niveaux d'épuisement")
    fifth("Hugo", "Lyra prend 8 dégâts")
    fifth("Hugo", "repos long pour tout le monde")
    assert table.state.sheets["Lyra"].gauges == {"exhaustion": 1}


def test_a_player_does_not_grant_themselves_a_long_rest(fifth, table):
    fifth("Hugo", "Lyra prend 8 dégâts")
    table.ask("Léa", Rest((None,), "long"))
    assert table.state.sheets["Lyra"].gauges == {"hp": 8}


def test_hit_dice_add_constitution_and_their_size_is_asked_once(fifth):
    fifth("Hugo", "Lyra prend 20 dégâts")
    assert "Quel dé" in fifth("Léa", "je dépense 2 dés de vie")
    assert "+11 PV" in fifth("Léa", "d8", 3, 4)
    assert "2 → 1 sur 4" in fifth("Léa", "je dépense un dé de vie", 3)


def test_no_more_hit_dice_are_spent_than_are_left(fifth, table):
    fifth("Marc", "ma fiche : dés de vie 2d10")
    fifth("Marc", "je dépense 3 dés de vie")
    assert not table.state.waiting
    assert not table.state.sheets["Brok"].gauges


def test_a_spell_spends_the_slot_that_is_named(fifth):
    fifth("Léa", "j'ai 4 emplacements de niveau 1")
    reply = fifth("Léa", "je lance Bénédiction sur Brok avec un emplacement de niveau 1")
    assert "4 → 3" in reply
    assert "Brok : Bénédiction" in reply


def test_ticked_skills_improve_on_a_roll_over_them(horror, table):
    horror("Léa", "je coche Bibliothèque et Écouter")
    horror("Hugo", "phase de développement", 70, 21, 6)
    sheet = table.state.sheets["Lyra"]
    assert (sheet.scores["library_use"], sheet.scores["listen"], sheet.ticked) == (70, 26, ())


def test_a_skill_that_is_not_on_the_sheet_rises_from_its_base(horror, table):
    horror("Hugo", "Lyra gagne 3 en Occultisme")
    assert table.state.sheets["Lyra"].scores["occult"] == 8


def test_a_sheet_of_another_game_gets_a_question_and_follows_the_table_there(table):
    table.say("Léa", "je joue Lyra")
    asked = table.say("Léa", "ma fiche : FOR 17, DEX 12, CON 16, INT 8, SAG 13, CA 18, PV 40")
    assert "5e" in asked.text.plain()
    table.press("Léa", asked.buttons[0])
    scores = {"str": 17, "dex": 12, "con": 16, "int": 8, "wis": 13, "ac": 18, "hp": 40}
    assert table.state.sheets["Lyra"].scores == scores


def test_the_sheets_of_the_game_that_is_left_are_said_to_be_kept(party):
    assert "gardées à part" in party.ask("Hugo", ChooseGame("dnd5")).text.plain()
    assert not party.state.sheets["Nyx"].scores
