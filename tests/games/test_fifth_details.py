"""Fifth edition rules that a whole evening meets: levels, cover, shields, loot."""


def test_proficient_scores_follow_the_level(fifth):
    fifth("Léa", "je maîtrise Acrobaties et j'ai l'expertise en Discrétion")
    fifth("Léa", "j'ai +3 en Perception")
    reply = fifth("Léa", "je passe niveau 5")
    assert "+6 → +7" in reply
    assert "+8 → +10" in reply
    assert "Perception" not in reply


def test_a_level_is_noted_among_other_words(fifth):
    assert "Niveau 3" in fifth("Chloé", "je joue Sélune, elfe magicienne niveau 3")
    reply = fifth("Chloé", "je suis niveau 2, sauvegarde de Force +5, sauvegarde de Sagesse +4")
    assert all(it in reply for it in ("Niveau 3 → 2", "JS Force +5", "JS Sagesse +4"))


def test_cover_shields_from_blows_too(fifth):
    assert "raté" in fifth("Marc", "masse sur l'ogre, il a un abri partiel", 7)


def test_a_shield_counts_once(fifth):
    fifth("Léa", "je lance Bouclier, +5 à ma CA")
    assert "raté" in fifth("Hugo", "l'ogre attaque Lyra", 13)
    assert "touché" in fifth("Hugo", "l'ogre attaque Lyra", 14, 1, 1)


def test_a_round_of_armour_class_lasts_until_the_next_turn(fifth):
    assert "prochaine action" in fifth("Hugo", "Lyra a +5 en CA pendant 1 round")


def test_damage_is_declared_with_the_attack(fifth):
    reply = fifth("Marc", "masse sur l'ogre, j'ai fait 16 pour toucher et 9 de dégâts")
    assert "Masse : 9 dégâts" in reply
    assert "prend" not in reply


def test_a_hidden_attacker_rolls_in_the_open(fifth):
    assert "raté" in fifth("Léa", "j'attaque l'ogre avec avantage car je suis cachée", 2, 3)


def test_what_is_given_to_each_goes_to_the_party(fifth):
    reply = fifth("Hugo", "l'ogre avance 20 po à chacun")
    assert "Lyra : Pièces d’or 20" in reply
    assert "Ogre" not in reply


def test_the_one_item_of_a_shared_hoard_needs_a_bearer(fifth):
    assert "qui" in fifth("Hugo", "vous trouvez 90 po à vous partager et un parchemin")


def test_coins_do_not_correct_a_roll(fifth):
    fifth("Léa", "jet de Discrétion", 10)
    assert "🎲" not in fifth("Hugo", "non, les 20 po c'est pour Brok, pas pour Lyra")


def test_a_clock_moves_by_part_of_its_name(fifth):
    fifth("Hugo", "horloge Marée montante : 1 sur 6")
    assert "Marée montante 1 → 2" in fifth("Hugo", "la marée avance de 1")


def test_a_bonus_to_armour_class_does_not_replace_it(fifth):
    fifth("Marc", "tu as oublié, j'ai +2 en CA")
    assert "18" in fifth("Marc", "quelle est ma CA ?")


def test_a_spell_is_no_misspelt_skill(fifth):
    assert "Tromperie" not in fifth("Léa", "je lance détection du poison")


def test_a_skill_is_rolled_with_another_aptitude(fifth):
    fifth("Léa", "j'ai 8 en Force")
    assert "Athlétisme : 14" in fifth("Léa", "Dextérité (Athlétisme)", 10)


def test_attacks_that_are_made_declare_no_die(fifth):
    assert fifth("Hugo", "l'ogre fait deux attaques sur Lyra", 3, 4).count("a raté") == 2


def test_each_ray_has_to_hit(fifth):
    fifth("Léa", "j'ai +5 en attaque de sort")
    reply = fifth("Léa", "rayon ardent : trois rayons sur l'ogre, 2d6 chacun", 2, 3, 4)
    assert reply.count("a raté") == 3


def test_a_state_that_a_save_avoids_does_not_weigh_on_it(fifth):
    assert "réussite" in fifth("Hugo", "Lyra, JS Dex DD 12 ou paralysée", 15)


def test_the_dying_keep_their_turn(fifth):
    fifth("Hugo", "initiative : l'ogre 20, Lyra 10")
    fifth("Hugo", "Lyra prend 30 dégâts")
    assert "jet contre la mort" in fifth("Hugo", "suivant")
    fifth("Hugo", "Lyra est stable")
    assert "Ogre agit" in fifth("Hugo", "round suivant")
    assert "Ogre agit" in fifth("Hugo", "suivant")


def test_a_resistance_counts_once_whenever_it_is_noted(fifth):
    fifth("Hugo", "Lyra prend 2d6 dégâts de poison", 4, 4)
    fifth("Hugo", "Lyra est résistante au poison")
    assert "prend 4" in fifth("Hugo", "applique")
    fifth("Hugo", "Lyra prend 2d6 dégâts de poison", 4, 4)
    assert "prend 4" in fifth("Hugo", "applique")


def test_an_armour_class_for_hours_ends_with_a_long_rest(fifth):
    fifth("Léa", "ma CA passe à 17 pour 8 heures")
    assert "17" in fifth("Léa", "c'est quoi ma CA ?")
    fifth("Hugo", "repos long")
    assert "15" in fifth("Léa", "c'est quoi ma CA ?")


def test_weapons_follow_the_level_or_are_told_their_bonus(fifth):
    assert "(+7, 1d8+4)" in fifth("Léa", "je passe niveau 5")
    assert "(+8, 1d8+4)" in fifth("Léa", "ma rapière passe à +8 pour toucher")
