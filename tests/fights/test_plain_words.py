"""A fight as a table tells it, blow by blow."""

import pytest

from assistant.messages import Kind
from assistant.requests.characters import Adjust
from assistant.requests.fights import Entrant, NextTurn, SetEffect, StartFight
from rules.sheet import LastingEffect

HIT, MISS = [10, 90], [90, 90]


@pytest.fixture
def fight(armed):
    """The Garde acts first, then Kader, Nyx and Solène. The Sbires are not in it."""
    totals = {"Garde": 18, "Kader": 15, "Nyx": 10, "Solène": 5}
    armed.ask("Hugo", StartFight(tuple(Entrant(*each) for each in totals.items())))
    return armed


def pairs(reply):
    return [(each["attacker"], each["target"]) for each in reply.facts["attacks"]]


def waiting(table):
    return [(each.who, each.offer.points) for each in table.state.waiting]


@pytest.mark.parametrize(
    "sentence", ["le Garde tire 2 fois sur Nyx", "deux tirs sur Nyx", "il tire deux coups sur Nyx"]
)
def test_each_of_several_attacks_has_its_dice(fight, sentence):
    assert pairs(fight.say("Hugo", sentence, MISS * 2)) == [("Garde", "Nyx")] * 2


def test_the_number_of_a_copy_counts_no_attacks(fight):
    assert len(pairs(fight.say("Hugo", "sbire 2 tir sur Nyx", MISS))) == 1


@pytest.mark.parametrize(
    ("sentence", "pair"),
    [
        ("et le 2e tir ?", ("Garde", "Nyx")),
        ("il remet ça", ("Garde", "Nyx")),
        ("pareil pour Kader", ("Garde", "Kader")),
        ("le sbire 1 fait pareil", ("Sbire 1", "Nyx")),
    ],
)
def test_another_attack_is_no_retry(fight, sentence, pair):
    fight.say("Hugo", "le Garde tire sur Nyx", MISS)
    reply = fight.say("Hugo", sentence, MISS)
    assert (pairs(reply), reply.facts["tests"][0]["modifier"]) == ([pair], 0)


def test_a_described_weapon_serves_the_attack_and_the_next(fight):
    before = fight.context("Marc").sheets["Kader"]
    first = fight.say("Marc", "je sors ma hache (2d10+3 PA -4) et je frappe le Garde", HIT)
    second = fight.say("Marc", "je frappe encore", HIT)
    for reply in (first, second):
        (attack,) = reply.facts["attacks"]
        assert (attack["dice"], attack["armour"]) == ("2d10+3", 9)
        assert reply.facts["tests"][0]["modifier"] == 0
    assert fight.context("Marc").sheets["Kader"] == before


def test_damage_given_after_a_hit_keeps_its_dice(fight):
    fight.say("Chloé", "je frappe le Garde, Lames", [5, 90])
    fight.say("Chloé", "dégâts 2d10+2 PA -4", [6, 7])
    (offer,) = fight.state.characters["Garde"].offers
    assert (offer.points, offer.armour) == (6 + 7 + 2 + 1, 9)


def test_dice_said_in_an_attack_write_no_sheet(fight):
    before = fight.context("Hugo").sheets["Garde"]
    reply = fight.say("Marc", "je frappe le Garde à la hache à deux mains, 1d10+3", HIT)
    assert reply.facts["attacks"][0]["dice"] == "1d10+3"
    assert fight.context("Hugo").sheets["Garde"] == before


def test_a_defender_corrects_their_own_defence(fight):
    fight.say("Hugo", "le Garde frappe Kader", [10, 50])
    reply = fight.say("Marc", "non je me défends avec Lames")
    assert "Kader · Lames" in reply.text.plain()


def test_cover_that_is_said_to_be_over_is_lifted_first(fight):
    fight.ask("Hugo", SetEffect(("Nyx",), LastingEffect("minor_cover")))
    reply = fight.say("Hugo", "le Garde tire sur Nyx, elle n'est plus à couvert", MISS)
    assert reply.facts["tests"][0]["modifier"] == 0
    assert not fight.context("Hugo").sheets["Nyx"].effects


def test_the_only_enemy_needs_no_name(fight):
    assert pairs(fight.say("Hugo", "la brute tire sur Nyx", MISS)) == [("Garde", "Nyx")]
    assert pairs(fight.say("Marc", "je tire", MISS)) == [("Kader", "Garde")]
    assert "attacks" not in fight.say("Marc", "je tire sur la serrure").facts


def test_enemies_who_fight_are_offered_first(fight):
    fight.ask("Hugo", StartFight((Entrant("Sbire 3", 1),)))
    labels = [button.label for button in fight.say("Marc", "je tire").buttons]
    assert labels[:2] == ["Garde", "Sbire 3"]


def test_a_group_attacks_without_those_who_are_not_fighting(fight):
    fight.ask("Hugo", StartFight((Entrant("Sbire 1", 2), Entrant("Sbire 3", 1))))
    reply = fight.say("Hugo", "les sbires tirent sur Nyx", MISS * 2)
    assert pairs(reply) == [("Sbire 1", "Nyx"), ("Sbire 3", "Nyx")]


@pytest.mark.parametrize(
    ("sentence", "dice", "points"),
    [
        ("double les dégâts", [], 20),
        ("+2d6 de sournoise", [1, 2], 13),
        ("il a deux attaques", [], 10),
    ],
)
def test_waiting_damage_is_changed_only_as_said(fight, sentence, dice, points):
    fight.say("Marc", "je tire sur le Garde", [*HIT, 2, 2])
    fight.say("Hugo", sentence, dice)
    assert waiting(fight) == [("Garde", points)]


def test_one_of_two_blows_is_applied(fight):
    fight.say("Hugo", "le Garde tire 2 fois sur Nyx", [*HIT, 1, 1, *HIT, 2, 2])
    fight.say("Hugo", "applique juste la deuxième")
    assert waiting(fight) == [("Nyx", 4)]


def test_a_late_yes_asks_before_it_applies(fight):
    fight.say("Hugo", "le Garde tire sur Nyx", [*HIT, 5, 5])
    fight.say("Hugo", "jet de Perception pour Kader", [50])
    assert fight.say("Hugo", "oui").kind is Kind.QUESTION
    assert waiting(fight)
    fight.say("Hugo", "oui")
    assert not waiting(fight)


def test_an_enemys_blow_says_that_armour_is_off(fight):
    assert "armure déduite" in fight.say("Hugo", "le Garde tire sur Nyx", HIT).text.plain()


def test_forgotten_damage_corrects_no_roll(fight):
    fight.say("Hugo", "le Garde tire sur Nyx", MISS)
    reply = fight.say("Hugo", "on a oublié la lame : Kader prend 2d10+4 PA -4", [3, 3])
    assert "corrigé" not in reply.text.plain()
    assert [(it.who, it.offer.amount) for it in fight.state.waiting] == [("Kader", 4)]


@pytest.mark.parametrize("sentence", ["à Nyx", "Nyx, à toi", "tour de Nyx"])
def test_a_turn_is_given_in_few_words(fight, sentence):
    fight.say("Hugo", sentence)
    assert fight.state.fight.acting == "Nyx"


def test_nobody_ends_a_turn_that_is_not_theirs(fight):
    assert fight.say("Hugo", "Nyx passe son tour").kind is Kind.ERROR
    assert fight.state.fight.acting == "Garde"


def test_a_newcomer_whose_turn_is_past_waits_unless_given_it(fight):
    fight.ask("Hugo", NextTurn(to="Nyx"))
    fight.say("Hugo", "le sbire 1 entre en scène, initiative 16")
    assert [it.who for it in fight.state.fight.waiting] == ["Nyx", "Solène"]
    fight.ask("Hugo", NextTurn(to="Sbire 1"))
    assert [it.who for it in fight.state.fight.waiting] == ["Sbire 1", "Nyx", "Solène"]


def test_those_who_burst_in_fight_the_players(armed):
    armed.say("Hugo", "deux sbires surgissent, initiative !")
    assert set(armed.state.fight.initiatives) == {"Nyx", "Kader", "Solène", "Sbire 1", "Sbire 2"}


def test_whoever_runs_off_leaves_the_fight(fight):
    fight.say("Hugo", "le Garde se barre en courant")
    assert "Garde" not in fight.state.fight.initiatives


@pytest.mark.parametrize("sentence", ["Kader est complètement guéri", "Kader est remis à neuf"])
def test_full_healing_needs_no_figure(armed, sentence):
    armed.ask("Hugo", Adjust(("Kader",), "damage", "suffer", 20))
    armed.say("Hugo", sentence)
    assert not armed.context("Hugo").sheets["Kader"].gauge("damage")


def test_only_the_hurt_are_listed_as_such(armed):
    armed.ask("Hugo", Adjust(("Kader",), "damage", "suffer", 5))
    text = armed.say("Hugo", "qui est encore blessé ?").text.plain()
    assert "Kader" in text
    assert "Nyx" not in text


def test_an_enemys_armour_is_for_the_game_master(fight):
    assert "MJ" in fight.say("Marc", "c'est quoi l'armure du Garde ?").text.plain()


def test_failing_to_stay_up_offers_the_fall(fight):
    assert "tombe au sol" in fight.say("Léa", "test pour rester debout", [90]).text.plain()
    fight.say("Léa", "oui")
    assert [it.name for it in fight.context("Léa").sheets["Nyx"].effects] == ["prone"]


def test_an_aim_without_its_degree_is_named_as_left_aside(fight):
    reply = fight.say("Hugo", "le Garde vise et tire sur Nyx", MISS)
    assert "tenu compte" in reply.text.plain()
    assert "tenu compte" not in fight.say("Hugo", "le Garde vise Nyx", MISS).text.plain()


def test_an_attack_renewed_with_a_skill_is_not_rolled_by_its_target(fight):
    reply = fight.say("Hugo", "il remet ça sur Nyx, avec Armes cinétiques", MISS)
    assert pairs(reply) == [("Garde", "Nyx")]


def test_points_of_something_else_leave_waiting_damage_alone(fight):
    fight.say("Hugo", "le Garde tire sur Nyx", [*HIT, 5, 5])
    before = waiting(fight)
    fight.say("Hugo", "ok, tout le monde gagne 3 points de Rez")
    assert waiting(fight) == before


def test_a_second_attack_may_leave_out_its_verb(fight):
    reply = fight.say("Hugo", "Kader tire sur le Sbire 1 et le garde sur Nyx", MISS * 2)
    assert pairs(reply) == [("Kader", "Sbire 1"), ("Garde", "Nyx")]


def test_bullets_fired_at_someone_fill_no_magazine(fight):
    reply = fight.say("Hugo", "Kader tire deux balles sur le garde", MISS * 2)
    assert pairs(reply) == [("Kader", "Garde")] * 2


def test_a_thrown_grenade_leaves_its_counter_once(fight):
    fight.say("Léa", "j'ai une grenade à fragmentation")
    assert (
        "il en reste 0" in fight.say("Léa", "je lance une grenade sur le garde", [90]).text.plain()
    )
    assert "il en reste 0" in fight.say("Léa", "non, c'était à +10").text.plain()
    assert fight.say("Léa", "je lance une grenade sur le garde").kind is Kind.ERROR


@pytest.mark.parametrize(
    ("player", "sentence"),
    [
        ("Hugo", "le Garde se défend à mains nues, -5"),
        ("Marc", "je tire sur le garde, jet d'Armes cinétiques"),
    ],
)
def test_a_fighting_skill_with_no_weapon_on_the_sheet_is_a_plain_test(party, player, sentence):
    assert party.say(player, sentence, [10]).kind is Kind.TEST


def test_an_overheard_roll_is_not_for_whoever_sets_the_scene(armed):
    reply = armed.say("Hugo", "Le garde ouvre la porte. Jet de perception.", addressed=False)
    assert reply.kind is Kind.QUESTION
