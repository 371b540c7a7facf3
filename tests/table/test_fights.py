import pytest

from assistant.messages import Kind
from assistant.requests.characters import (
    Adjust,
    RemoveCharacter,
    RenameCharacter,
    SetScores,
    WriteSheet,
)
from assistant.requests.fights import EndFight, Entrant, NextTurn, SetEffect, StartFight
from assistant.requests.rolls import Attack, Attempt, Correct, Spend
from assistant.requests.table import Undo
from rules.check import Check, Modifier
from rules.dice import parse
from rules.sheet import LastingEffect, Sheet, Weapon

PISTOL = Weapon("pistolet", "kinetic_weapons", parse("2d10+2"), penetration=2)
KNIFE = Weapon("couteau", "blades", parse("1d10+2"), penetration=1)


@pytest.fixture
def fight(party):
    """The order is Nyx 14, Kader 12, Solène 9, Garde 3."""
    party.ask("Marc", WriteSheet(None, Sheet({"moxie": 2}, weapons=(PISTOL, KNIFE))))
    party.ask("Hugo", SetScores("Garde", {"durability": 30, "kinetic_armour": 6}))
    party.ask("Hugo", StartFight(), [5, 5, 2, 3])
    return party


def attack(weapon="pistolet", defence=(), **check):
    return Attack((Attempt("Kader", Check(**check)), Attempt("Garde", Check(defence))), weapon)


def turns(table, count):
    names = []
    for _ in range(count):
        names.append(table.state.fight.waiting[0].who)
        table.ask("Hugo", NextTurn())
    return names


def test_the_order_goes_round_and_survives_a_restart(fight):
    assert fight.state.fight.initiatives == {"Nyx": 14, "Kader": 12, "Solène": 9, "Garde": 3}
    assert turns(fight, 2) == ["Nyx", "Kader"]
    fight.restart()
    assert turns(fight, 3) == ["Solène", "Garde", "Nyx"]
    fight.ask("Hugo", EndFight())
    assert fight.ask("Hugo", NextTurn()).kind is Kind.ERROR


def test_speed_gives_further_phases(fight):
    fight.ask("Marc", SetScores(None, {"speed": 2}))
    assert turns(fight, 10)[4:] == ["Nyx", "Kader", "Solène", "Garde", "Kader", "Nyx"]


def test_those_who_are_down_or_gone_are_skipped(fight):
    fight.ask("Hugo", Adjust(("Garde",), "damage", "suffer", 30))
    fight.ask("Hugo", RemoveCharacter("Nyx"))
    fight.ask("Hugo", RenameCharacter("Kader", "Kad"))
    assert turns(fight, 3) == ["Kad", "Solène", "Kad"]


def test_a_latecomer_joins_the_round(fight):
    turns(fight, 1)
    fight.ask("Hugo", WriteSheet("Drone", Sheet(), npc=True))
    fight.ask("Hugo", StartFight((Entrant("Drone"),)), [5])
    assert turns(fight, 5) == ["Kader", "Solène", "Drone", "Garde", "Nyx"]


def test_a_player_cannot_roll_initiative_again(fight):
    assert fight.ask("Chloé", StartFight((Entrant(None),))).kind is Kind.ERROR


def test_those_who_pay_to_act_first_keep_their_order_and_pay_once(fight):
    fight.ask("Léa", SetScores(None, {"moxie": 2}))
    assert fight.ask("Léa", Spend(None, "go_first")).kind is Kind.UPDATE
    assert fight.ask("Léa", Spend(None, "go_first")).kind is Kind.ERROR
    fight.ask("Marc", Spend(None, "go_first"))
    assert turns(fight, 2) == ["Nyx", "Kader"]


def test_moxie_buys_the_first_action_now_or_next_round(fight):
    fight.ask("Marc", Spend(None, "go_first"))
    assert turns(fight, 2) == ["Kader", "Nyx"]
    fight.ask("Marc", Spend(None, "go_first"))
    assert turns(fight, 4) == ["Solène", "Garde", "Kader", "Nyx"]
    assert fight.ask("Marc", Spend(None, "go_first")).kind is Kind.ERROR


@pytest.mark.parametrize(
    ("request_", "scores"),
    [
        (attack(), [72, 18]),
        (attack("couteau"), [53, 36]),
        (attack(None, ("fray",), traits=("kinetic_weapons",)), [72, 36]),
    ],
)
def test_fray_is_halved_at_range_unless_both_skills_are_named(fight, request_, scores):
    assert [test["score"] for test in fight.ask("Marc", request_).facts["tests"]] == scores


def test_with_two_weapons_the_attacker_is_asked(fight):
    labels = [button.label for button in fight.ask("Marc", attack(None)).buttons]
    assert labels == ["pistolet", "couteau"]


def test_damage_lands_once_and_only_when_the_gm_confirms(fight):
    reply = fight.ask("Marc", attack(), [45, 80, 3, 4])
    confirm = reply.buttons[0]
    assert fight.press("Marc", confirm).kind is Kind.ERROR
    assert fight.state.sheets["Garde"].gauges == {}
    pending = fight.context("Hugo").pending
    fight.ask("Hugo", pending.draft)
    assert fight.press("Hugo", confirm).kind is Kind.ERROR
    assert fight.ask("Marc", Correct(reply.entry, attack())).kind is Kind.ERROR
    assert fight.state.sheets["Garde"].gauges == {"damage": 10, "wounds": 1}
    fight.ask("Hugo", Undo())
    assert fight.press("Hugo", confirm).kind is Kind.UPDATE


def test_corrections_keep_the_damage_dice(fight):
    entry = fight.ask("Marc", attack(), [45, 80, 3, 4]).entry
    missed = fight.ask("Marc", Correct(entry, attack(modifiers=(Modifier(value=-30),))))
    assert missed.facts["winner"] is None
    assert fight.ask("Marc", Correct(entry, attack())).facts["attacks"][0]["damage"] == 10


def test_damage_waits_for_durability(fight):
    assert fight.ask("Hugo", Adjust(("Kader",), "damage", "suffer", 17)).kind is Kind.QUESTION
    fight.ask("Hugo", SetScores("Kader", {"durability": 40}))
    assert fight.state.sheets["Kader"].gauges == {"damage": 17, "wounds": 2}


@pytest.mark.parametrize(
    ("gauge", "change", "amount", "gauges"),
    [
        ("wounds", "restore", 1, {"damage": 13, "wounds": 1}),
        ("damage", "restore", 50, {"wounds": 2}),
        ("damage", "set", 4, {"damage": 4, "wounds": 2}),
        ("wounds", "restore", None, {"damage": 13}),
        (None, "restore", None, {}),
    ],
)
def test_healing(fight, gauge, change, amount, gauges):
    fight.ask("Hugo", Adjust(("Garde",), "damage", "suffer", 13))
    fight.ask("Hugo", Adjust(("Garde",), gauge, change, amount))
    assert fight.state.sheets["Garde"].gauges == gauges


def test_surprise_never_lasts(party):
    assert party.ask("Hugo", SetEffect(("Nyx",), LastingEffect("surprised"))).kind is Kind.ERROR


def test_a_new_import_keeps_wounds(fight):
    fight.ask("Marc", Adjust((None,), "wounds", "suffer", 1))
    fight.ask("Marc", WriteSheet(None, Sheet({"fray": 10}), whole=True))
    assert fight.state.sheets["Kader"] == Sheet({"fray": 10}, gauges={"wounds": 1})


def test_rolling_initiative_again_says_so(party):
    said = [party.say("Hugo", "initiative").text.plain() for _ in range(2)]
    assert ["relancée" in each for each in said] == [False, True]


def test_characters_of_another_game_stay_out(party):
    party.say("Hugo", "on joue aux Indécises")
    party.say("Hugo", "nouveau PNJ Brann : Esprit 2")
    party.say("Hugo", "on joue à Eclipse Phase")
    for words in ("initiative", "où en est-on ?"):
        said = party.say("Hugo", words).text.plain()
        assert ("Garde" in said, "Brann" in said) == (True, False)
