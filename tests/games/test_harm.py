"""Harm beyond a plain hit: saves, resistances, ripostes, and what a body adds to a blow."""

import pytest


def test_the_target_of_a_spell_saves_and_takes_nothing_on_a_success(fifth):
    said = "Flamme sacrée sur l'ogre, sauvegarde de Dex DD 13, 1d8 radiant"
    assert "Aucun dommage" in fifth("Léa", said, 18)
    assert "6 dégâts pour Ogre" in fifth("Léa", said, 2, 6)


def test_one_throw_serves_all_and_a_success_halves_it(fifth):
    reply = fifth("Hugo", "tout le monde JS Dex DD 14, sinon 2d6, moitié si réussi", 15, 3, 4, 5)
    assert "4 dégâts pour Lyra (moitié)" in reply
    assert "9 dégâts pour Brok" in reply


def test_a_corrected_save_keeps_the_damage_dice_and_withdraws_the_first_offer(fifth, table):
    fifth("Hugo", "Lyra, JS Dex DD 14, sinon 2d6, moitié si réussi", 2, 4, 5)
    fifth("Léa", "ah j'avais l'avantage", 19)
    assert [waiting.offer.amount for waiting in table.state.waiting] == [4]


def test_a_save_with_no_number_to_reach_is_refused(fifth, table):
    assert "DD 15" in fifth("Hugo", "Lyra, JS Dex, sinon 2d6 dégâts")
    assert not table.state.waiting


def test_a_player_heals_an_ally(fifth):
    fifth("Hugo", "Brok prend 10 dégâts")
    fifth("Léa", "mot de guérison sur Brok, 1d4+3", 2)
    assert "30 → 35" in fifth("Léa", "oui")


def test_a_player_only_offers_harm_to_another(fifth, table):
    fifth("Léa", "projectile magique sur l'ogre, 3d4+3", 1, 1, 1)
    fifth("Léa", "applique")
    assert not table.state.sheets["Ogre"].gauges
    assert "6 dégâts" in fifth("Hugo", "applique")


@pytest.mark.parametrize(
    "said",
    [
        "vulnérable aux dégâts contondants, résistant au feu, au froid, immunisé au poison",
        "\nVulnérabilités : contondant\nRésistances : feu, froid\nImmunités : poison",
    ],
)
def test_a_stat_block_gives_resistances(fifth, said):
    fifth("Hugo", f"nouveau PNJ Squelette : CA 13, PV 90, {said}")
    assert "16 dégâts" in fifth("Marc", "j'attaque le squelette", 15, 5)
    fifth("Hugo", "non")
    assert "prend 4 dégâts" in fifth("Hugo", "le squelette prend 9 dégâts de froid")
    assert "prend 0 dégât" in fifth("Hugo", "le squelette prend 9 dégâts de poison")
    assert "prend 9 dégâts" in fifth("Hugo", "le squelette prend 9 dégâts")


def test_a_resistance_counts_once_and_can_end(fifth):
    fifth("Marc", "je suis résistant au feu")
    assert "prend 4 " in fifth("Hugo", "Brok prend 8 dégâts de feu, il est résistant")
    fifth("Marc", "je ne suis plus résistant au feu")
    assert "prend 8 " in fifth("Hugo", "Brok prend 8 dégâts de feu")


def test_a_blow_reminds_its_victim_of_their_concentration(fifth):
    fifth("Léa", "je me concentre sur Bénédiction")
    assert "Concentration" in fifth("Hugo", "Lyra prend 4 dégâts")


def test_who_fights_back_and_wins_hurts_the_attacker_with_their_damage_bonus(horror):
    reply = horror("Hugo", "la goule attaque Brok, qui rend les coups", 80, 20, 2, 3)
    assert "Brok rend les coups à Goule" in reply
    assert "5 dégâts" in reply


def test_on_the_same_level_the_attacker_beats_a_riposte_and_not_a_dodge(horror):
    assert "a touché" in horror("Hugo", "la goule attaque Brok, qui rend les coups", 30, 50)
    assert "a esquivé" in horror("Hugo", "la goule attaque Lyra", 30, 25)


def test_an_extreme_shot_impales(horror):
    assert "14 dégâts" in horror("Léa", "je tire sur la goule", 5, 4)


def test_a_bow_is_shot_with_the_ranged_attack(chronicles):
    chronicles("Léa", "ma fiche : attaque à distance +4, arc court 1d6")
    assert "2 + 4 = 6" in chronicles("Léa", "je tire à l'arc sur l'orc", 2)


def test_a_stated_initiative_replaces_the_one_that_is_worked_out(chronicles):
    chronicles("Hugo", "nouveau PNJ Loup : DEF 13, PV 9, Initiative 15")
    assert "Loup (15)" in chronicles("Hugo", "initiative")


def test_a_spell_with_no_damage_is_saved_against_by_its_target_at_the_casters_dc(fifth):
    reply = fifth("Léa", "je lance immobilisation sur Brok, JS de Sagesse", 12)
    assert reply.startswith("Brok · JS Sagesse : échec")


def test_a_hit_on_the_paralysed_is_critical(fifth):
    fifth("Hugo", "l'ogre est paralysé")
    assert "coup critique" in fifth("Marc", "je frappe l'ogre", 2, 10, 1, 1)


def test_a_blow_on_the_dying_is_a_failed_save(fifth):
    fifth("Hugo", "Lyra prend 30 dégâts")
    assert "Premier échec" in fifth("Hugo", "Lyra prend 3 dégâts")


def test_who_deals_damage_does_not_take_it(fifth):
    assert fifth("Hugo", "l'ogre fait 9 dégâts à Lyra").startswith("Lyra prend 9")


def test_a_fixed_cure_on_an_ally_is_offered(fifth):
    fifth("Hugo", "Brok prend 10 dégâts")
    assert "+5 PV pour Brok." in fifth("Léa", "je soigne Brok de 5 PV")


def test_sanity_can_rise_past_its_starting_figure(horror):
    horror("Hugo", "Lyra perd 2 SAN")
    assert "58 → 66 sur 66" in horror("Hugo", "Lyra récupère 8 SAN")


def test_a_spell_attack_needs_only_its_bonus_and_its_dice(fifth):
    reply = fifth("Léa", "rayon de givre sur l'ogre, +7, 2d8 de froid", 10, 3, 4)
    assert "10 + 7 = 17" in reply
    assert "Rayon de givre : 7 dégâts" in reply


def test_a_failed_save_can_cost_a_fixed_amount_of_another_gauge(fifth):
    reply = fifth("Hugo", "Lyra, JS Con DD 15, sinon un niveau d'épuisement", 2)
    assert "1 niveau d’épuisement pour Lyra" in reply


def test_damage_reduction_is_taken_off_a_hit(chronicles):
    chronicles("Hugo", "fiche de Brok : RD 2")
    assert "Hache : 5 DM" in chronicles("Hugo", "l'orc attaque Brok", 15, 5)


def test_a_vulnerability_on_the_sheet_is_not_doubled_again(fifth, table):
    fifth("Hugo", "l'ogre est vulnérable aux dégâts contondants")
    fifth("Marc", "j'attaque l'ogre", 15, 5)
    fifth("Hugo", "double les dégâts, il est vulnérable")
    assert [waiting.offer.amount for waiting in table.state.waiting] == [16]


def test_a_weapon_is_given_to_a_character_by_name(fifth, table):
    fifth("Hugo", "Ogre : javeline +6 2d6+4 perforant")
    assert table.state.sheets["Ogre"].weapons[-1].kind == "piercing"


def test_sneak_dice_said_apart_from_their_name_add_to_the_damage(fifth):
    reply = fifth("Léa", "sournoise sur l'ogre à la rapière, +2d6", 10, 1, 2, 3)
    assert "10 + 6 = 16" in reply
    assert "10 dégâts" in reply
