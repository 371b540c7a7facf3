"""What ordinary play must not get round: a reroll, a point taken back, a glimpse of a secret."""

import pytest

from assistant.messages import Kind
from assistant.requests.characters import Adjust, SetScores, WriteSheet
from assistant.requests.fights import Entrant, NextTurn, StartFight
from assistant.requests.rolls import Attack, Attempt, Correct, Move, Roll, Spend
from assistant.requests.rulebook import Why
from assistant.requests.table import ChooseGame, SetOption, ShowStatistics, Undo
from rules.check import Check
from rules.dice import parse
from rules.sheet import Sheet, Weapon

ARMS = Sheet(
    weapons=(
        Weapon("Pistolet", "kinetic_weapons", parse("2d10+4")),
        Weapon("Couteau", "blades", parse("1d10+2")),
    )
)


def perceives(who, *, secret=False, **check):
    return Roll((Attempt(who, Check(("perception",), **check)),), secret)


def attack(weapon):
    return Attack((Attempt("Kader", Check()), Attempt("Garde", Check())), weapon)


def points(table, who):
    return table.state.sheets[who].points_left("moxie")


@pytest.fixture
def bold(party):
    party.ask("Léa", SetScores(None, {"moxie": 2}))
    party.ask("Marc", SetScores(None, {"moxie": 2}))
    return party


def test_changing_weapons_back_and_forth_rolls_no_new_damage(party):
    party.ask("Marc", WriteSheet(None, ARMS))
    first = party.ask("Marc", attack("Pistolet"), [12, 90, 1, 2])
    assert "5 dégâts" in party.ask("Marc", Correct(first.entry, attack("Couteau"))).text.plain()
    assert "7 dégâts" in party.ask("Marc", Correct(first.entry, attack("Pistolet"))).text.plain()


def test_only_the_gm_gives_back_a_point_once_the_die_is_seen(bold):
    entry = bold.ask("Léa", perceives(None, use="flip"), [12]).entry
    assert bold.ask("Léa", Correct(entry, perceives("Nyx"))).kind is Kind.ERROR
    assert points(bold, "Nyx") == 1
    bold.ask("Hugo", Correct(entry, perceives("Nyx")))
    assert points(bold, "Nyx") == 2


def test_a_correction_does_not_charge_a_point_to_another_player(bold):
    entry = bold.ask("Léa", perceives(None, use="flip"), [12]).entry
    assert bold.ask("Léa", Correct(entry, perceives("Kader", use="flip"))).kind is Kind.ERROR
    assert (points(bold, "Nyx"), points(bold, "Kader")) == (1, 2)


def test_where_declared_dice_are_forbidden_a_player_cannot_change_the_gms(party):
    party.ask("Hugo", SetOption("declared_dice", False))
    entry = party.ask("Hugo", perceives("Nyx", declared=87)).entry
    assert party.ask("Léa", Correct(entry, perceives("Nyx", declared=12))).kind is Kind.ERROR
    same_die = perceives("Nyx", declared=87, score=90)
    assert party.ask("Léa", Correct(entry, same_die)).kind is Kind.TEST


def test_a_die_said_over_a_rolled_location_is_refused_and_not_dropped(table):
    table.ask("Léa", ChooseGame("indecises"))
    entry = table.ask("Léa", Move((Attempt(None, Check()),), "location"), [3]).entry
    said = Move((Attempt("Léa", Check(declared=9)),), "location")
    assert table.ask("Léa", Correct(entry, said)).kind is Kind.ERROR


def test_a_pool_given_as_points_left_keeps_to_the_games_range(party):
    assert party.ask("Léa", Adjust((None,), "moxie", "set", 500)).kind is Kind.ERROR


@pytest.mark.parametrize("use", [None, "flip", "upgrade", "soften"])
def test_spending_on_a_secret_roll_tells_the_table_nothing_of_the_die(bold, use):
    said = set()
    for die in (12, 33, 87, 88):
        bold.ask("Hugo", Adjust(("Nyx",), "moxie", "restore", None))
        bold.ask("Hugo", perceives("Nyx", secret=True), [die])
        said.add(bold.ask("Hugo", Spend("Nyx", use)).text.plain())
    assert len(said) == 1


def test_after_their_secret_roll_a_player_does_not_reach_the_one_before(bold):
    bold.ask("Léa", perceives(None), [83])
    bold.ask("Léa", perceives(None, secret=True))
    assert bold.say("Léa", "non, à +30").kind is Kind.ERROR
    assert bold.ask("Léa", Spend(None, "flip")).kind is Kind.ERROR


def test_explaining_a_hit_does_not_give_an_npcs_armour(party):
    party.ask("Marc", WriteSheet(None, ARMS))
    said = set()
    for armour, dice in ((2, [1, 2]), (6, [3, 4])):  # Five points of damage either way.
        party.ask("Hugo", SetScores("Garde", {"kinetic_armour": armour}))
        entry = party.ask("Marc", attack("Pistolet"), [12, 90, *dice]).entry
        said.add(party.ask("Marc", Why(entry)).text.plain())
    assert len(said) == 1


def test_a_player_cannot_come_upon_a_character_prepared_in_private(party):
    boss = WriteSheet("Assassin", Sheet({"perception": 80}), npc=True)
    party.ask("Hugo", boss, private=True)
    party.say("Léa", "jet de Perception de l'assassin")
    assert party.state.characters["Assassin"].backstage
    party.ask("Hugo", StartFight())
    assert party.ask("Hugo", StartFight((Entrant("Assassin"),)), private=True).kind is Kind.ERROR


def test_a_turn_passed_in_private_can_be_undone_at_the_table(party):
    party.ask("Hugo", StartFight())
    before = party.state
    party.ask("Hugo", NextTurn(), private=True)
    party.ask("Hugo", Undo())
    assert party.state == before


def test_a_roll_of_another_game_does_not_block_a_score(table):
    table.ask("Léa", perceives(None), [35])
    table.ask("Léa", ChooseGame("indecises"))
    assert table.ask("Léa", SetScores(None, {"perception": 2})).kind is Kind.UPDATE


def test_a_die_under_the_required_margin_fails_whatever_the_score(table):
    (test,) = table.ask("Léa", perceives(None, margin=30), [12]).facts["tests"]
    assert test["success"] is False


def test_statistics_count_a_die_once(bold):
    bold.ask("Léa", perceives(None), [83])
    before = bold.ask("Léa", ShowStatistics())
    bold.ask("Léa", Spend(None, "flip"))
    assert bold.ask("Léa", ShowStatistics()).text == before.text
