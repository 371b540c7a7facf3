"""What is added to a test, said of it in advance, or taken as its number to reach."""


def test_a_blessing_adds_its_die_to_saves_and_attacks_and_not_to_checks(fifth):
    fifth("Hugo", "Lyra est bénie")
    assert "Bénédiction +3" in fifth("Léa", "JS de Sagesse DD 12", 3, 8)
    assert "Bénédiction +2" in fifth("Léa", "j'attaque l'ogre", 2, 1)
    assert "Bénédiction" not in fifth("Léa", "jet de Discrétion", 8)


def test_a_die_that_is_both_borne_and_said_is_thrown_once(fifth):
    fifth("Hugo", "Lyra est bénie")
    assert "= 13" in fifth("Léa", "JS de Sagesse avec le d4 de Bénédiction", 3, 8)
    assert "= 13" in fifth("Léa", "JS de Sagesse +1d4", 3, 8)


def test_a_bane_takes_its_die_off(fifth):
    assert "= 7" in fifth("Léa", "JS de Sagesse avec Imprécation", 3, 8)


def test_the_odds_count_a_blessing(fifth):
    fifth("Hugo", "Lyra est bénie")
    fifth("Hugo", "initiative")
    assert "72,5 %" in fifth("Léa", "mes chances de toucher une CA 15 ?")


def test_guidance_serves_one_check_and_outlasts_its_correction(fifth):
    fifth("Marc", "je lance Assistance sur Lyra")
    assert "= 16" in fifth("Léa", "jet de Discrétion", 4, 8)
    assert "= 18" in fifth("Léa", "ah j'avais l'avantage", 10)
    assert "= 12" in fifth("Léa", "jet de Discrétion", 8)


def test_a_bonus_to_the_next_roll_serves_once(fifth):
    fifth("Hugo", "Lyra a +2 à son prochain jet")
    assert "= 14" in fifth("Léa", "jet de Discrétion", 8)
    assert "= 12" in fifth("Léa", "jet de Discrétion", 8)


def test_inspiration_waits_until_it_is_spent(fifth, table):
    fifth("Hugo", "Lyra gagne l'inspiration")
    fifth("Léa", "jet de Discrétion", 3)
    assert "[(3), 15]" in fifth("Léa", "j'utilise mon inspiration pour relancer", 15)
    assert not table.state.sheets["Lyra"].effects


def test_help_gives_advantage(fifth):
    assert "[(3), 15]" in fifth("Hugo", "Survie DD 12 pour Brok, Lyra l'aide", 3, 15)


def test_a_total_is_taken_as_it_is_and_is_never_a_critical_hit(fifth):
    reply = fifth("Léa", "j'attaque l'ogre, j'ai 26 au total", 1)
    assert "26 (total annoncé)" in reply
    assert "5 dégâts" in reply


def test_a_total_does_not_replace_a_die_that_was_rolled(fifth):
    fifth("Léa", "Discrétion DD 20", 11)
    assert "réussite" not in fifth("Léa", "non, j'ai 25 au total")


def test_a_whole_bonus_is_not_added_to_the_ability(fifth):
    assert "5 + 6 = 11" in fifth("Léa", "jet d'outils de voleur, +6", 5)
    assert "5 + 6 = 11" in fifth("Léa", "jet d'outils de voleur à +2", 5)


def test_a_passive_score_is_the_number_to_reach_and_a_monsters_stays_hidden(fifth):
    assert "11 < 12" in fifth("Marc", "Discrétion contre la Perception passive de Lyra", 11)
    reply = fifth("Marc", "Discrétion contre la Perception passive de l'ogre", 11)
    assert "réussite" in reply
    assert "9" not in reply


def test_a_group_succeeds_if_half_of_it_does(fifth):
    assert "groupe réussit" in fifth("Hugo", "test de Discrétion de groupe DD 12", 15, 2)
    assert "groupe échoue" in fifth("Hugo", "test de Discrétion de groupe DD 12", 3, 2)


def test_the_unluckiest_rolls_for_the_group(horror):
    assert horror("Hugo", "jet de Chance de groupe", 30).startswith("Brok · Chance")


def test_exhaustion_weighs_on_every_test(fifth):
    fifth("Hugo", "Lyra prend 2 niveaux d'épuisement")
    assert "épuisement −4" in fifth("Léa", "jet de Discrétion", 8)


def test_the_paralysed_fail_their_dexterity_saves(fifth):
    fifth("Hugo", "Lyra est paralysée")
    assert "échec" in fifth("Léa", "JS de Dextérité DD 5", 19)


def test_a_state_lowers_the_defence_to_reach(chronicles):
    chronicles("Hugo", "l'orc est renversé")
    assert "touché" in chronicles("Marc", "j'attaque l'orc", 3, 1, 1)


def test_a_point_blank_shot_has_a_bonus_die(horror):
    assert "[90, (90)]" in horror("Léa", "je tire à bout portant sur la goule", 90, 9)


def test_a_bardic_die_keeps_the_size_that_it_was_given(fifth, table):
    fifth("Marc", "inspiration bardique pour Lyra, un d8")
    assert "bardique +8" in fifth("Léa", "jet de Discrétion avec mon inspiration bardique", 8, 5)


def test_a_disadvantage_on_the_next_attack_waits_for_it(fifth):
    fifth("Hugo", "Lyra a le désavantage à sa prochaine attaque")
    assert "désavantage" not in fifth("Léa", "jet de Discrétion", 8)
    assert "[(15), 2]" in fifth("Léa", "j'attaque l'ogre", 15, 2)
    assert "désavantage" not in fifth("Léa", "j'attaque l'ogre", 2)


def test_an_effect_that_ends_leaves_all_who_bore_it(fifth, table):
    fifth("Hugo", "Lyra et Brok sont bénis")
    fifth("Hugo", "la bénédiction prend fin")
    assert not any(sheet.effects for sheet in table.state.sheets.values())


def test_a_percentage_is_not_multiplied_by_five(horror):
    assert "70 > 60" in horror("Léa", "jet de DEX x5", 70)
