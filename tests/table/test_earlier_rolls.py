"""Who rolls, and what points back to an earlier roll or reply."""

import pytest


def sides(party, who=None):
    """Of the last roll, as (who, traits, die, target)."""
    with party.souffleur._transaction(
        party.souffleur.store, party.message("Hugo", "", private=True), write=False
    ) as view:
        ruled = view.table_roll(who).roll
    return [(it.who, it.prepared.check.traits, it.die, it.prepared.target) for it in ruled.sides]


def test_whoever_types_every_sheet_plays_none_of_them(table):
    table.say("Ana", "fiche de Maya : Perception 60, Esquive 40")
    assert "Maya" in table.say("Ana", "jet de Perception").text.plain()
    table.say("Ana", "fiche de Milo : Perception 45, Esquive 30")
    assert table.say("Ana", "jet de Perception").kind == "question"
    assert "Milo · Perception" in table.say("Ana", "Milo").text.plain()


def test_a_character_that_was_chosen_stays_the_default(table):
    table.say("Ana", "je joue Maya")
    table.say("Ana", "fiche de Maya : Perception 60, Esquive 40")
    table.say("Ana", "fiche de Milo : Perception 45, Esquive 30")
    assert "Maya · Perception" in table.say("Ana", "jet de Perception").text.plain()


def test_a_player_rolls_for_both_their_characters(party):
    party.say("Léa", "fiche de Puce : Perception 30, Esquive 40")
    party.say("Léa", "jet de Perception pour mes deux persos", [10, 20])
    assert [who for who, *_ in sides(party)] == ["Nyx", "Puce"]


def test_a_head_count_is_the_party(party):
    party.say("Hugo", "jet de Perception pour les 3", [10, 20, 30])
    assert [who for who, *_ in sides(party)] == ["Nyx", "Kader", "Solène"]


def test_a_possessive_means_the_last_opponent(party):
    party.say("Hugo", "Persuasion de Solène contre VOL x3 du Garde")
    party.say("Hugo", "Supercherie de Solène contre sa Kinésique")
    assert [who for who, *_ in sides(party)] == ["Solène", "Garde"]


@pytest.mark.parametrize(
    "order",
    [
        "le garde fait un jet de Perception contre l'Infiltration que Nyx vient de faire",
        "Perception du garde contre le jet de Nyx",
        "Perception du garde contre l'Infiltration de Nyx",
        "le garde s'oppose avec Perception",
    ],
)
def test_a_roll_already_made_keeps_its_die_and_modifiers(party, order):
    party.say("Léa", "Infiltration +20", [73])
    party.say("Hugo", order, [17])
    assert sides(party) == [("Garde", ("perception",), 17, 45), ("Nyx", ("infiltration",), 73, 78)]


def test_an_opposed_test_said_again_rolls_both_sides(party):
    party.say("Hugo", "Perception du garde contre l'Infiltration de Nyx", [10, 20])
    party.say("Hugo", "Perception du garde contre l'Infiltration de Nyx", [30, 40])
    assert [die for _, _, die, _ in sides(party)] == [30, 40]


def test_opposing_a_secret_roll_is_secret(party):
    party.say("Hugo", "jet secret de Perception pour le garde", [17])
    reply = party.say("Hugo", "Nyx fait Esquive contre le jet du garde", [52])
    assert "17" not in reply.text.plain()
    last = sides(party)
    party.say("Marc", "jet d'Esquive contre le jet du garde")
    assert sides(party) == last


def test_a_correction_can_name_another_opponent(party):
    party.say("Hugo", "Persuasion de Solène contre la Perception de Nyx", [10, 20])
    party.say("Hugo", "non, c'était contre le garde")
    assert [(who, die) for who, _, die, _ in sides(party)] == [("Solène", 10), ("Garde", 20)]


def test_a_point_spent_on_the_earlier_roll_is_paid_once(party):
    party.say("Léa", "j'ai 3 en Audace")
    party.say("Léa", "Infiltration", [73])
    party.say("Léa", "je dépense un point d'Audace pour inverser")
    party.say("Hugo", "Perception du garde contre le jet de Nyx", [17])
    party.say("Hugo", "non, le garde est à -10")
    assert party.state.sheets["Nyx"].points_left("moxie") == 2


def test_the_tests_that_are_due_are_rolled_once_each(party):
    party.say("Marc", "j'ai 40 en Endurance")
    party.say("Hugo", "Kader prend 17 dégâts")
    assert len(party.context("Hugo").due_tests()) == 2
    party.say("Hugo", "fais son test de SOM", [10])
    assert sides(party) == [("Kader", ("som",), 10, 55)]
    assert [it.move for it in party.context("Hugo").due_tests()] == ["stay_conscious"]
    party.say("Marc", "SOM x3", [10])
    assert not party.context("Hugo").due_tests()


@pytest.mark.parametrize(
    ("order", "target"),
    [
        ("Infosec, ma muse m'aide, +10", 80),
        ("jet d'Infosec, je prends mon temps donc plus vingt", 90),
        ("jet d'Infosec avec l'aide de Kader plus dix", 80),
        ("jet d'Infosec, Kader m'aide, +10 pour le logiciel", 90),
        ("jet d'Infosec +10 (muse)", 80),
    ],
)
def test_a_figure_given_for_a_named_thing_counts_once(party, order, target):
    party.say("Léa", order, [50])
    assert sides(party) == [("Nyx", ("infosec",), 50, target)]


def test_a_complaint_corrects_the_roll_and_no_sheet(party):
    party.say("Léa", "Infosec à +10, Kader m'aide", [50])
    party.say("Léa", "Perception", [20])
    sheets = party.state.sheets
    party.say("Léa", "tu as compté ma muse 2 fois sur mon infosec, c'est juste +10")
    assert sides(party) == [("Nyx", ("infosec",), 50, 80)]
    assert party.state.sheets == sheets


def test_a_player_is_not_rerolled(party):
    party.say("Marc", "Perception", [90])
    party.say("Hugo", "relance Marc")
    assert sides(party) == [("Kader", ("perception",), 90, 41)]


def test_a_retry_of_a_roll_long_past_asks(party):
    party.say("Marc", "Perception", [90])
    for _ in range(4):
        party.say("Léa", "jet d'Infosec")
    assert party.say("Marc", "je réessaie").kind == "question"
    party.say("Marc", "oui", [12])
    assert sides(party) == [("Kader", ("perception",), 12, 31)]


@pytest.mark.parametrize(("seconds", "left"), [(5, 2), (60, 3)])
def test_audace_is_overheard_only_just_after_the_roll(party, seconds, left):
    party.say("Léa", "j'ai 3 en Audace")
    party.say("Léa", "Perception", [82])
    party.now += seconds
    party.say("Léa", "je dépense un point d'Audace j'inverse", addressed=False)
    assert party.state.sheets["Nyx"].points_left("moxie") == left


def test_only_the_gm_in_private_is_told_a_secret_roll_again(party):
    party.say("Léa", "Infosec", [21])
    party.say("Léa", "jet secret d'Infosec", [79])
    assert "79" in party.say("Hugo", "Nyx a fait combien ?", private=True).text.plain()
    for player, private in [("Hugo", False), ("Léa", True), ("Marc", True)]:
        assert "79" not in party.say(player, "Nyx a fait combien ?", private=private).text.plain()


@pytest.mark.parametrize(
    "cost",
    [
        "ceux qui ratent prennent 1d10 de stress",
        "1d10 de stress en cas d'échec",
        "ou 1d10 de stress",
    ],
)
def test_a_cost_is_offered_to_those_who_fail_this_very_test(party, cost):
    party.say("Hugo", "jet de VOL x3 pour tous", [90, 10, 10])
    party.say("Hugo", f"jet de VOL x3 pour tous, {cost}", [10, 90, 10, 4])
    offered = [(it.who, it.offer.gauge, it.offer.points) for it in party.state.waiting]
    assert offered == [("Kader", "stress", 4)]


def test_a_group_rolls_against_one_die(party):
    order = "Infiltration de Nyx et Kader contre la Perception du garde"
    text = party.say("Hugo", order, [50, 31, 20]).text.plain()
    assert "Nyx l’emporte" in text
    assert sides(party) == [
        ("Kader", ("infiltration",), 20, 22),
        ("Garde", ("perception",), 31, 45),
    ]


def test_a_favour_is_read_on_a_sheet_with_several_networks(party):
    party.say("Léa", "ma fiche : Réseau Criminels 60, Réseau Autonomistes 40, g-rep 55")
    party.say("Léa", "réseau criminels, faveur niv 2", [50])
    assert sides(party)[0][3] == 70
