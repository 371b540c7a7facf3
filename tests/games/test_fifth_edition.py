"""What a 5e table expects beyond a d20 against a number."""

import pytest

from assistant.requests.table import ChooseGame, SeatGameMaster
from rules import levels
from rules.games import GAMES
from rules.sheet import Sheet


@pytest.fixture
def say(table):
    table.ask("Hugo", SeatGameMaster())
    table.ask("Hugo", ChooseGame("dnd5"))
    table.say("Hugo", "nouveau PNJ Ogre : PV 60, CA 11, DEX 8, massue +6 2d8+4")
    table.say("Léa", "je joue Lyra")
    table.say(
        "Léa",
        "ma fiche : niveau 5, DEX 18, CON 10, SAG 12, PV 30, CA 15, DD des sorts 15, "
        "rapière +7 1d8+4, arc court +7 1d6+4, attaque sournoise 3d6, boule de feu 8d6",
    )
    return lambda who, words, *dice: table.say(who, words, dice=list(dice))


def text(reply):
    return "".join(span.words for span in reply.text.spans).replace("\N{NO-BREAK SPACE}", " ")


def roll(reply):
    return reply.facts["tests"][0]["roll"]


def test_a_prone_target_is_easier_to_strike_and_harder_to_shoot(say):
    say("Hugo", "l'ogre est à terre")
    assert roll(say("Léa", "j'attaque l'ogre à la rapière", 2, 15, 1)) == 15
    assert roll(say("Léa", "je tire à l'arc sur l'ogre", 2, 15)) == 2


def test_poison_hinders_checks_and_spares_saves(say):
    say("Hugo", "Lyra est empoisonnée")
    assert roll(say("Léa", "jet de Discrétion DD 10", 15, 3)) == 3
    assert roll(say("Léa", "sauvegarde de Constitution DD 10", 15)) == 15


def test_a_bonus_to_armour_class_counts_against_attacks(say):
    say("Léa", "+5 à ma CA jusqu'à mon prochain tour")
    assert "raté" in text(say("Hugo", "l'ogre attaque Lyra", 13))


def test_sneak_dice_add_to_the_weapon_and_double_on_a_critical_hit(say):
    said = "j'attaque l'ogre à la rapière, avec l'attaque sournoise"
    assert "12 dégâts" in text(say("Léa", said, 20, *[1] * 8))


def test_the_targets_of_a_fireball_save_and_its_caster_rolls_no_attack(say):
    reply = text(say("Léa", "boule de feu sur l'ogre", 15, *[2] * 8))
    assert "16 dégâts pour Ogre" in reply
    assert "JS Dextérité : échec" in reply


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("Lyra prend la moitié de 27", 17),
        ("Lyra prend 9 dégâts de feu, elle est résistante", 26),
        ("Lyra prend 4 dégâts, elle est vulnérable", 22),
    ],
)
def test_a_blow_is_halved_or_doubled(say, said, left):
    assert f"30 → {left}" in text(say("Hugo", said))


def test_temporary_hit_points_go_first_and_never_add_up(say):
    say("Léa", "je gagne 5 PV temporaires")
    say("Léa", "je gagne 3 PV temporaires")
    assert "30 → 27" in text(say("Hugo", "Lyra prend 8 dégâts"))


def test_a_long_rest_gives_back_hit_points_and_slots(say):
    say("Léa", "j'ai 4 emplacements de niveau 1")
    say("Léa", "je dépense un emplacement de niveau 1")
    say("Hugo", "Lyra prend 8 dégâts")
    reply = text(say("Hugo", "repos long pour tout le monde"))
    assert "30 sur 30" in reply
    assert "4 sur 4" in reply


def test_a_weapon_typed_alone_is_written_and_not_rolled(say):
    assert "Dague (+7, 1d4+4)" in text(say("Léa", "dague +7 (1d4+4 perforant)"))


def test_passive_perception_is_worked_out(say):
    assert "11" in text(say("Hugo", "quelle est la perception passive de Lyra ?"))


@pytest.mark.parametrize(("level", "expertise"), [(1, 8), (4, 8), (5, 10), (17, 16)])
def test_expertise_counts_the_proficiency_bonus_twice(level, expertise):
    sheet = Sheet({"level": level, "dex": 18})
    assert levels.trained("stealth", sheet, GAMES["dnd5"].definition, 2) == expertise


def test_a_monster_at_half_its_hit_points_is_said_to_be_badly_hurt(say):
    assert "mal en point" in text(say("Hugo", "l'ogre prend 30 dégâts"))


def test_death_saves_are_counted_until_the_character_is_healed(say):
    say("Hugo", "Lyra prend 30 dégâts")
    assert "Première réussite" in text(say("Léa", "JS mort", 12))
    assert "Deuxième échec" in text(say("Léa", "JS mort", 1))
    assert "contre la mort" not in text(say("Hugo", "Lyra récupère 4 PV"))


def test_a_natural_20_against_death_gives_one_hit_point(say):
    say("Hugo", "Lyra prend 30 dégâts")
    say("Léa", "JS mort", 20)
    assert "PV 1 sur 30" in text(say("Léa", "ma fiche"))


def test_gold_has_several_names(say):
    say("Léa", "j'ai 35 po")
    assert "35 → 25" in text(say("Léa", "je dépense 10 pièces d'or"))


def test_a_die_added_to_an_attack_is_not_written_as_a_weapon(say):
    said = "je frappe l'ogre à la rapière, avec bénédiction +1d4"
    assert "Bénédiction +3" in text(say("Léa", said, 3, 3, 3))


def test_a_critical_hit_that_is_announced_is_not_rolled_again(say):
    assert roll(say("Hugo", "l'ogre fait un coup critique sur Lyra", 1, 1, 1, 1)) == 20


def test_arrows_are_counted_without_a_bow_and_taken_one_by_one(say):
    say("Marc", "je joue Brok")
    say("Marc", "j'ai 20 flèches")
    assert "20 → 19" in text(say("Marc", "je retire une flèche"))


def test_a_die_that_is_added_is_no_weapon(say, table):
    weapons = table.state.sheets["Lyra"].weapons
    say("Léa", "j'ajoute le d4 de Bénédiction")
    assert table.state.sheets["Lyra"].weapons == weapons
