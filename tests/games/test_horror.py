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
