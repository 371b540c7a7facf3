"""What a table of d100 horror says of its weapons, shots and rewards."""


def test_anything_can_be_a_brawling_weapon(horror):
    assert "Louchet (Corps à corps, 1d8)" in horror("Marc", "j'ai un louchet 1d8")


def test_a_loss_of_sanity_is_no_weapon(horror):
    reply = horror("Hugo", "nouveau PNJ Noyée : FOR 90, PV 16, perte de SAN 1/1d8")
    assert "Corps à corps" not in reply


def test_each_of_several_shots_has_a_penalty_die(horror):
    reply = horror("Léa", "je tire deux fois sur la Goule avec mon revolver", 90, 9, 90, 9)
    assert reply.count("1 dé malus") == 2


def test_a_knife_impales(horror):
    horror("Léa", "j'ai un couteau 1d4")
    assert "1d4+4" in horror("Léa", "j'attaque la Goule au couteau", 2, 90, 3)


def test_each_is_the_party_after_a_foe_is_named(horror):
    reply = horror("Hugo", "pour avoir détruit la Goule, chacun regagne 2 SAN")
    assert ("Lyra" in reply, "Brok" in reply, "Goule" in reply) == (True, True, False)


def test_naming_the_round_under_way_skips_nobody(horror):
    horror("Hugo", "initiative")
    assert "Tour 2" in horror("Hugo", "allez round 2")
    assert "Tour 2" in horror("Hugo", "allez round 2")


def test_a_list_of_scores_is_for_whoever_has_them(horror):
    reply = horror("Hugo", "Lyra a FOR 75, CON 70, TAI 70, APP 60, INT 55, POU 45, ÉDU 45")
    assert "Lyra" in reply
    assert "Force 75" in reply


def test_a_gun_put_aside_is_not_rolled(horror):
    horror("Marc", "j'ai un fusil 4d6")
    horror("Marc", "j'ai un couteau 1d4")
    reply = horror("Marc", "fusil vide, je frappe la Goule au couteau", 90, 90)
    assert "Brok · Corps à corps" in reply


def test_one_blow_is_applied_and_another_dropped(horror):
    horror("Hugo", "Lyra prend 1d6 dégâts", 4)
    horror("Hugo", "Brok prend 1d6 dégâts", 3)
    reply = horror("Hugo", "oui pour Brok, et oublie les dégâts en attente sur Lyra")
    assert "Brok prend 3" in reply
    assert "Lyra prend" not in reply


def test_the_first_score_is_read_past_its_lead_in(horror):
    assert "pas su lire" not in horror("Léa", "rajoute FOR 40, CON 50, TAI 65")
    assert "Force 40" in horror("Léa", "montre ma fiche")
    assert "Apparence 35" in horror("Marc", "Brok, ancien docker. APP 35, POU 45, INT 50")


def test_an_investigator_is_introduced_by_a_title(horror):
    reply = horror("Zoé", "mon investigateur c'est le docteur Roux : FOR 40, CON 50, TAI 65")
    assert "Roux" in reply
    assert "Force 40" in reply


def test_a_denied_name_is_not_taken(horror):
    reply = horror("Léa", "mon perso ne s'appelle pas Lyra, il s'appelle Anselme")
    assert "désormais Anselme" in reply


def test_a_bare_aptitude_is_noted_only_where_the_sheet_lacks_it(horror):
    assert "noté pour Lyra : Force 40" in horror("Léa", "FOR 40")
    assert "🎲" in horror("Léa", "FOR 40", 30)


def test_a_foe_who_only_sets_the_scene_is_not_the_subject(horror):
    horror("Hugo", "crée-moi 2 Noyés : FOR 70, CON 60, PV 12")
    reply = horror("Hugo", "Pour avoir détruit les noyés, chacun regagne 2 SAN")
    assert ("Lyra" in reply, "Noyé" in reply) == (True, False)
    assert "Brok perd 2" in horror("Hugo", "Brok, devant la Goule, perd 2 de SAN")


def test_a_borrowed_gun_is_no_test_for_its_owner(horror):
    assert "🎲" not in horror("Léa", "je ramasse le fusil de Brok")


def test_half_in_the_story_halves_nothing(horror):
    assert "3 dégâts" in horror("Hugo", "Brok se démet à moitié l'épaule, il perd 1D3 PV", 3)


def test_waiting_points_are_known_by_their_figure(horror):
    horror("Hugo", "Lyra perd 1D4 de SAN", 2)
    horror("Hugo", "jet de FOR pour Brok", 30)
    assert "2 points de SAN" in horror("Hugo", "applique les 2 points de Lyra")
