import pytest

from assistant.messages import Kind
from assistant.requests.characters import Adjust
from assistant.requests.fights import ApplyOffers, Reload, SetEffect, ShowAmmunition
from assistant.requests.rolls import Attack, Attempt, Correct, Odds, Spend
from assistant.requests.table import ShowHistory, Undo
from rules.check import Check, Modifier
from rules.dice import parse
from rules.sheet import LastingEffect

SBIRES = ("Sbire 1", "Sbire 2", "Sbire 3")


def attack(who, targets, weapon=None, *situations, **options):
    check = Check(modifiers=tuple(map(Modifier, situations)))
    names = (targets,) if isinstance(targets, str) else targets
    return Attack((Attempt(who, check), *(Attempt(it, Check()) for it in names)), weapon, **options)


def modifiers(reply):
    return [test["modifier"] for test in reply.facts["tests"]]


def rounds(table):
    sheet = table.state.sheets["Kader"]
    return sheet.rounds_left(sheet.weapons[0])


@pytest.mark.parametrize(
    ("dice", "written", "spoken"),
    [
        ([12, 90, 3, 4], "Kader a touché Garde", "Touché, 13 dégâts avant armure. J’applique"),
        ([80, 90], "Kader a raté Garde", "Raté."),
        ([12, 15], "Garde a esquivé", "Esquivé."),
    ],
)
def test_an_attack_is_worded_as_one(armed, dice, written, spoken):
    reply = armed.ask("Marc", attack(None, "Garde", "fusil"), dice)
    assert reply.kind is Kind.OPPOSED
    assert reply.text.plain().startswith(written)
    assert " ".join(reply.speech.split()).startswith(spoken)


@pytest.mark.parametrize(
    ("mode", "dice", "modifier", "fired"),
    [
        ("single_shot", "2d10+6", 0, 1),
        ("burst", "3d10+6", 0, 3),
        ("burst_to_hit", "2d10+6", 10, 3),
        ("full_auto", "5d10+6", 0, 10),
        ("full_auto_to_hit", "2d10+6", 30, 10),
        ("suppression", "2d10+6", 0, 20),
    ],
)
def test_a_fire_mode_picks_the_gun_and_takes_its_rounds(armed, mode, dice, modifier, fired):
    armed.ask("Marc", Reload(None, rounds=30))
    reply = armed.ask("Marc", attack(None, "Garde", None, mode))
    assert (reply.facts["attacks"][0]["dice"], modifiers(reply)[0]) == (dice, modifier)
    assert rounds(armed) == 30 - fired


def test_too_few_rounds_are_refused_until_a_reload(armed):
    armed.ask("Marc", Reload(None, rounds=12))
    volley = attack(None, "Garde", "fusil", "full_auto")
    assert [armed.ask("Marc", volley).kind for _ in range(2)] == [Kind.OPPOSED, Kind.ERROR]
    assert "2 balles sur 12" in armed.ask("Marc", ShowAmmunition(None)).text.plain()
    armed.ask("Marc", Reload(None))
    assert armed.ask("Marc", volley).kind is Kind.OPPOSED


def test_a_knife_fires_no_burst(armed):
    assert armed.ask("Marc", attack(None, "Garde", "couteau", "burst")).kind is Kind.ERROR


def test_a_correction_keeps_the_dice_and_settles_the_rounds_and_the_offer(armed):
    armed.ask("Marc", Reload(None, rounds=30))
    entry = armed.ask("Marc", attack(None, "Garde", "fusil"), [12, 90, 3, 4]).entry
    reply = armed.ask("Marc", Correct(entry, attack("Kader", "Garde", "fusil", "burst")), [9])
    assert reply.facts["attacks"][0]["damage"] == 3 + 4 + 9 + 6 - 7
    assert [each.offer.amount for each in armed.state.waiting] == [15]
    assert rounds(armed) == 27
    armed.ask("Hugo", Undo(2))
    assert (rounds(armed), armed.state.waiting) == (30, [])


def test_a_point_spent_on_the_defence_withdraws_the_offer(armed):
    armed.ask("Hugo", attack("Garde", "Kader"), [12, 82, 9, 9])
    assert not armed.ask("Marc", Spend(None, "flip")).facts["attacks"][0]["hit"]
    assert armed.state.waiting == []


def test_hidden_armour_and_hidden_dice_reach_the_gm_alone(armed):
    ours = armed.ask("Marc", attack(None, "Garde", "fusil"), [12, 90, 10, 9])
    applied = armed.ask("Hugo", ApplyOffers())
    theirs = armed.ask("Hugo", attack("Garde", "Solène"), [12, 90, 5, 6])
    history = armed.ask("Léa", ShowHistory())
    public = " ".join(it.text.plain() + it.speech for it in (ours, applied, theirs, history))
    for reply, hidden in ((ours, "−7"), (ours, "18 dégâts"), (theirs, "2d10+2")):
        assert hidden not in public
        assert (reply.secret.to.name, hidden in reply.secret.text.plain()) == ("Hugo", True)
    assert armed.state.sheets["Garde"].gauge("damage") == 18


def test_a_grenade_is_one_test_and_one_throw_less_each_armour(armed):
    reply = armed.ask("Léa", attack(None, ("Sbire 1", "Garde", "Solène"), "grenade"), [17, 1, 2, 3])
    assert len(reply.facts["tests"]) == 1
    assert [(it["armour"], it["damage"]) for it in reply.facts["attacks"]] == [
        (2, 10),
        (9, 3),
        (0, 12),
    ]
    armed.ask("Hugo", ApplyOffers())
    assert armed.state.sheets["Garde"].gauge("damage") == 3


def test_the_gm_can_ask_for_a_defence_against_a_grenade(armed):
    armed.ask("Hugo", SetEffect(("Sbire 1",), LastingEffect("unconscious")))
    blast = attack("Nyx", SBIRES, "grenade")
    assert len(armed.ask("Hugo", blast).facts["tests"]) == 1
    blast = attack("Nyx", SBIRES[1:], "grenade", defended=True)
    reply = armed.ask("Hugo", blast, [12, 15, 90, 1, 2, 3])
    assert [it["hit"] for it in reply.facts["attacks"]] == [False, True]


def test_a_shot_never_takes_the_grenade_for_the_gun(armed):
    reply = armed.ask("Léa", attack(None, "Garde", reach="ranged"))
    assert reply.facts["attacks"][0]["dice"] == "2d10"


def test_a_target_who_is_out_rolls_nothing(armed):
    armed.ask("Hugo", Adjust(("Garde",), "damage", "suffer", 35))
    assert len(armed.ask("Marc", attack(None, "Garde", "fusil")).facts["tests"]) == 1
    assert armed.ask("Hugo", Odds(attack("Kader", "Garde", "fusil"))).facts["chance"] == 0.73


def test_several_attackers_attack_once_each_and_one_yes_applies_all(armed):
    volley = attack("Sbire 1", "Solène", others=SBIRES[1:])
    reply = armed.ask("Hugo", volley, [12, 90, 1, 1, 80, 90, 13, 90, 2, 2])
    hits = [(it["attacker"], it["damage"]) for it in reply.facts["attacks"]]
    assert hits == [("Sbire 1", 4), ("Sbire 2", 0), ("Sbire 3", 6)]
    armed.press("Hugo", reply.buttons[0])
    assert armed.state.sheets["Solène"].gauges == {"damage": 10}  # Neither blow is a wound.
    history = armed.ask("Léa", ShowHistory()).text.plain()
    assert all(f"{name} a " in history for name in SBIRES)


def test_a_player_cannot_declare_the_die_of_a_group(armed):
    attempts = Attempt(None, Check(declared=12)), Attempt("Solène", Check())
    assert armed.ask("Marc", Attack(attempts, "fusil", others=("Garde",))).kind is Kind.ERROR


def test_cover_weighs_on_shots_alone_and_what_is_said_replaces_it(armed):
    armed.ask("Hugo", SetEffect(("Garde",), LastingEffect("major_cover")))
    for request, expected in (
        (attack(None, "Garde", "fusil"), [-30, 0]),
        (attack(None, "Garde", "fusil", "minor_cover"), [-10, 0]),
        (attack(None, "Garde", "couteau"), [0, 0]),
        (attack("Garde", "Kader"), [0, 0]),
    ):
        assert (
            modifiers(armed.ask("Hugo" if request.weapon is None else "Marc", request)) == expected
        )


def test_full_defence_comes_after_the_halving_and_never_helps_an_attack(armed):
    armed.ask("Marc", SetEffect((None,), LastingEffect("full_defence")))
    defence = armed.ask("Hugo", attack("Garde", "Kader")).facts["tests"][1]
    assert (defence["score"], defence["modifier"]) == (30, 30)
    assert modifiers(armed.ask("Marc", attack(None, "Garde", "fusil"))) == [0, 0]


@pytest.mark.parametrize(("roll", "armour"), [(29, 7), (30, 0)])
def test_a_called_shot_has_its_effect_from_a_margin_of_30(armed, roll, armour):
    reply = armed.ask("Marc", attack(None, "Garde", "fusil", "armour_gap"), [roll, 90, 1, 1])
    assert (modifiers(reply)[0], reply.facts["attacks"][0]["armour"]) == (-10, armour)


def test_a_charge_strikes_from_close_by_and_shows_each_bonus(armed):
    charge = attack(None, "Solène", None, "charge", extra=parse("1d4"))
    reply = armed.ask("Marc", charge, [31, 90, 4, 5, 2])
    assert modifiers(reply)[0] == -10
    assert reply.facts["attacks"][0]["damage"] == 6 + 5 + 2 + 5 + 2
    assert (
        "1d10+2 🎲 4 + 2, charge +1d10 🎲 5, +1d4 🎲 2, marge +5, Somatique +2"
        in reply.text.plain()
    )
