import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.check import Check, Modifier
from rules.dice import Throw, parse
from rules.games import GAMES
from rules.rulings import ItemEffect, MissingScoreError, RefusedError, Settings, Verdict, winner
from rules.sheet import LastingEffect, Sheet, Weapon

GAME = GAMES["eclipse_phase"]
MEMO, BOOK = Settings(), Settings({"book": True})
NYX = Sheet({"cog": 21, "ref": 23, "som": 14, "wil": 16, "perception": 55, "fray": 49})


def prepared(*modifiers, traits=("perception",), sheet=NYX, settings=MEMO, opposed=False, **check):
    return GAME.prepared(
        Check(traits, modifiers=modifiers, **check), sheet, settings, opposed=opposed
    )


def verdict(target, die, settings=MEMO, **check):
    return GAME.judge(prepared(score=target, **check), die, settings)


def test_there_are_49_skills():
    assert len(GAME.definition.skills) == 49


@pytest.mark.parametrize(
    ("target", "die", "grade", "margin"),
    [
        (55, 29, "success", 29),
        (55, 30, "excellent", 30),
        (56, 56, "excellent", 56),
        (56, 57, "failure", 1),
        (50, 79, "failure", 29),
        (50, 80, "severe", 30),
        (55, 44, "critical_success", 44),
        (35, 88, "critical_failure", 53),
        (-20, 0, "critical_success", 0),
        (130, 99, "critical_failure", 0),
    ],
)
def test_verdicts(target, die, grade, margin):
    ruled = verdict(target, die)
    assert (ruled.grade, ruled.margin) == (grade, margin)


@pytest.mark.parametrize(
    ("modifiers", "total"),
    [
        ([Modifier(value=-10), Modifier("surprised")], -20),
        ([Modifier(value=10), Modifier(value=10)], 20),
        ([Modifier("surprised", value=-20)], -20),
        ([Modifier("prone"), Modifier("prone")], -10),
        ([Modifier("easy"), Modifier("very_hard")], -20),
        ([Modifier("helpers", 2)], 20),
        ([Modifier("helpers", 8), Modifier(value=-10)], 50),
        ([Modifier("retries", 9), Modifier(value=10)], -50),
        ([Modifier("extra_halves", 2)], 20),
        ([Modifier(value=-40), Modifier("very_hard"), Modifier("prone")], -60),
        ([Modifier("quick_aim"), Modifier("long_range")], -10),
        ([Modifier("distracted"), Modifier("specialisation")], -10),
    ],
)
def test_modifiers(modifiers, total):
    assert prepared(*modifiers).modifier == total


def test_the_book_caps_teamwork():
    assert prepared(Modifier("helpers", 8), settings=BOOK).modifier == 30


def test_a_situation_that_does_not_apply_is_listed_without_effect():
    (item,) = prepared(Modifier("surprised"), traits=("fray",)).items
    assert (item.value, item.effect) == (0, ItemEffect.NONE)


@pytest.mark.parametrize(
    ("said", "total"),
    [
        ([], -30),
        ([Modifier("prone"), Modifier("wounds", 1)], -30),
        ([Modifier("wounds", 3)], -40),
        ([Modifier("prone", 0)], -20),
    ],
)
def test_what_lasts_counts_once(said, total):
    hurt = Sheet(NYX.scores, gauges={"wounds": 2, "damage": 17}, effects=(LastingEffect("prone"),))
    assert prepared(*said, sheet=hurt).modifier == total


def test_house_situations_add_to_the_games_or_replace_them():
    house = Settings(situations={"brouillard": -20, "surprised": -30})
    assert prepared(Modifier("brouillard"), Modifier("surprised"), settings=house).modifier == -50
    assert prepared(Modifier("surprised"), traits=("fray",), settings=house).modifier == 0


@pytest.mark.parametrize(
    ("check", "score", "modifier"),
    [
        ({"traits": ("wil",)}, 16, 0),
        ({"traits": ("wil",), "times": 3}, 48, 0),
        ({"traits": ("som", "ref")}, 37, 0),
        ({"traits": ("climbing",)}, 14, 0),
        ({"traits": ("pilot:Aéronefs",)}, 23, 0),
        ({"traits": ("fray",), "halved": True}, 24, 0),
        ({"traits": ("fray",), "instead_of": "free_fall"}, 49, -30),
        ({"traits": ("infosec",), "score": 60}, 60, 0),
        ({"traits": ("persuasion",)}, None, 0),
    ],
)
def test_scores(check, score, modifier):
    found = prepared(**check)
    assert (found.score, found.modifier) == (score, modifier)


def test_a_complex_skill_is_refused_only_on_a_sheet_with_aptitudes():
    with pytest.raises(RefusedError, match="complex_skill"):
        prepared(traits=("infosec",))
    assert prepared(traits=("infosec",), sheet=Sheet({"fray": 40})).missing == ("infosec",)


@pytest.mark.parametrize(
    ("die", "success", "least"), [(35, None, 55), (0, True, None), (99, False, None)]
)
def test_with_no_score_the_die_says_which_would_succeed(die, success, least):
    ruled = GAME.judge(prepared(Modifier(value=-20), sheet=Sheet()), die, MEMO)
    assert (ruled.success, ruled.least_score) == (success, least)


@pytest.mark.parametrize(
    ("modifier", "options", "automatic"),
    [
        (Modifier("minutes", 4), {"score": 59}, True),
        (Modifier("minutes", 4), {"score": 58}, False),
        (Modifier(value=40), {"score": 70}, False),
        (Modifier("minutes", 4), {"score": 70, "opposed": True}, False),
        (Modifier("minutes", 4), {"score": 70, "margin": 30}, False),
    ],
)
def test_taking_time_can_spare_the_roll(modifier, options, automatic):
    assert prepared(modifier, **options).automatic is automatic


def test_taking_time_can_be_forbidden():
    with pytest.raises(RefusedError, match="without_take_time"):
        prepared(Modifier("minutes"), settings=Settings({"take_time": False}))


def test_a_minimum_margin():
    assert [verdict(55, die, margin=30).success for die in (29, 30)] == [False, True]


@pytest.mark.parametrize(
    ("dice", "settings", "won"),
    [
        ((51, 27), MEMO, 0),
        ((12, 40), MEMO, 1),
        ((0, 80), MEMO, 0),
        ((70, 80), MEMO, None),
        ((31, 31), MEMO, None),
        ((51, 44), MEMO, 0),
        ((51, 44), BOOK, 1),
        ((0, 11), BOOK, 1),
    ],
)
def test_opposed(dice, settings, won):
    assert winner([verdict(t, die, settings) for t, die in zip((58, 45), dice, strict=True)]) == won


@pytest.mark.parametrize(
    ("use", "die", "grade", "spent"),
    [
        ("flip", 83, "excellent", True),
        ("flip", 90, "success", True),
        ("flip", 88, "critical_failure", False),
        ("upgrade", 21, "critical_success", True),
        ("upgrade", 70, "failure", False),
        ("soften", 88, "failure", True),
        ("soften", 70, "failure", False),
        ("ignore_penalties", 70, "failure", False),
    ],
)
def test_a_point_of_moxie_is_spent_only_if_it_does_something(use, die, grade, spent):
    ruled = verdict(55, die, use=use)
    assert (ruled.grade, ruled.use is not None) == (grade, spent)


def test_moxie_ignores_penalties_and_keeps_bonuses():
    assert prepared(Modifier(value=-30), Modifier(value=10), use="ignore_penalties").modifier == 10


@given(st.integers(0, 120), st.lists(st.integers(-90, 90), max_size=5), st.integers(0, 99))
def test_a_bonus_never_hurts_and_order_never_matters(score, values, die):
    def rule(numbers):
        found = prepared(*(Modifier(value=value) for value in numbers), score=score)
        assert abs(found.modifier) <= 60
        return GAME.judge(found, die, MEMO)

    assert rule(values) == rule(values[::-1])
    assert rule([*values, 10]).success >= rule(values).success
    assert rule(values).critical == (die // 10 == die % 10)


def test_initiative_rounds_up_and_loses_one_for_each_wound_or_trauma():
    sheet = Sheet({"int": 18, "ref": 23}, gauges={"wounds": 1, "traumas": 1})
    assert str(GAME.combat.initiative(sheet)) == "1d10+7"


@pytest.mark.parametrize(
    ("skill", "margin", "critical", "amount"),
    [
        ("kinetic_weapons", 29, False, 9),  # 13, less 6 of armour, of which 2 are pierced.
        ("kinetic_weapons", 30, False, 14),
        ("kinetic_weapons", 60, False, 19),
        ("kinetic_weapons", 22, True, 13),
        ("blades", 10, False, 11),
        ("beam_weapons", 10, False, 0),
    ],
)
def test_damage(skill, margin, critical, amount):
    weapon = Weapon("arme", skill, parse("2d10+2"), penetration=2)
    success = Verdict("success", True, critical=critical, margin=margin)
    target = Sheet({"kinetic_armour": 6, "energy_armour": 20})
    throw = Throw(weapon.damage, ((5, 6),))
    assert GAME.combat.hit(weapon, throw, success, Sheet({"som": 29}), target).amount == amount


@pytest.mark.parametrize(
    ("gauge", "blows", "marks", "consequences"),
    [
        ("damage", [7, 7], {}, ()),
        ("damage", [8], {"wounds": 1}, ("knockdown",)),
        ("damage", [17], {"wounds": 2}, ("knockdown", "unconsciousness")),
        ("damage", [30, 8], {"wounds": 4}, ("down", "bleeding")),
        ("damage", [57], {"wounds": 7}, ("dead_if_biomorph",)),
        ("damage", [76], {"wounds": 9}, ("dead",)),
        ("stress", [6], {}, ()),
        ("stress", [7], {"traumas": 1}, ("disorientation",)),
        ("stress", [21, 7], {"traumas": 4}, ("disorientation", "disorder")),
        ("stress", [32], {"traumas": 4}, ("catatonic",)),
        ("stress", [64], {"traumas": 9}, ("insane",)),
    ],
)
def test_wounds_and_traumas_come_from_one_blow(gauge, blows, marks, consequences):
    sheet = Sheet({"durability": 38, "wil": 16})
    for blow in blows:
        harm = GAME.combat.suffer(sheet, gauge, blow)
        sheet = harm.sheet
    assert sheet.gauges == {gauge: sum(blows)} | marks
    assert harm.consequences == consequences


def test_damage_needs_durability():
    with pytest.raises(MissingScoreError, match="durability"):
        GAME.combat.suffer(Sheet(), "damage", 5)
