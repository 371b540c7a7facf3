import pytest

from rules.check import Check, Modifier
from rules.games import GAMES
from rules.rulings import RefusedError, Settings, winner
from rules.sheet import Sheet

GAME = GAMES["indecises"]
NO_SCALE, HOUSE = Settings(), Settings({"house_scale": True})
BRANN = Sheet({"wits": 1, "vitality": 3, "perception": 1, "dodge": 2, "Épée": 3, "destiny": 2})


def prepared(*situations, traits=("wits", "Épée"), settings=HOUSE, **check):
    modifiers = tuple(Modifier(it) if isinstance(it, str) else it for it in situations)
    return GAME.prepared(
        Check(traits, modifiers=modifiers, **check), BRANN, settings, opposed=False
    )


@pytest.mark.parametrize(
    ("situations", "modifier", "needed"),
    [
        ([], 0, "fair"),
        (["effortless"], 20, "scraped"),
        (["tricky"], -10, "classy"),
        (["pray"], -20, "perfect"),
        (["effortless", "pray"], -20, "perfect"),
        (["ambush", "prone", "surprised"], 0, "fair"),
    ],
)
def test_a_difficulty_shifts_the_die_and_sets_the_grade_needed(situations, modifier, needed):
    found = prepared(*situations)
    assert (found.score, found.modifier, found.needed) == (4, modifier, needed)


def test_surprise_weighs_on_perception():
    assert prepared("surprised", traits=("perception", "Épée")).modifier == -10


@pytest.mark.parametrize(
    ("die", "grade", "success"),
    [
        (1, "fumble", False),
        (19, "failure", False),
        (34, "scraped", False),
        (35, "fair", True),
        (55, "classy", True),
        (100, "perfect", True),
    ],
)
def test_the_house_scale_at_level_4(die, grade, success):
    verdict = GAME.judge(prepared(), die, HOUSE)
    assert (verdict.grade, verdict.success) == (grade, success)


def test_without_thresholds_only_a_natural_01_is_judged():
    found = prepared("effortless", settings=NO_SCALE)
    assert [GAME.judge(found, die, NO_SCALE).success for die in (1, 2, 100)] == [False, None, None]


def test_the_gms_grid_replaces_the_house_scale():
    settings = GAME.with_scale(HOUSE, {4: (10, 20, 30, 40)})
    found = prepared(settings=settings)
    assert (found.scale, GAME.judge(found, 40, settings).grade) == (None, "perfect")


@pytest.mark.parametrize(("dice", "won"), [((60, 40), 0), ((36, 54), None), ((5, 1), None)])
def test_a_confrontation_compares_grades_not_dice(dice, won):
    assert winner([GAME.judge(prepared(), die, HOUSE) for die in dice]) == won


@pytest.mark.parametrize("situation", ["point_blank", Modifier("metres", 2)])
def test_no_dodging_at_point_blank(situation):
    with pytest.raises(RefusedError, match="no_dodging"):
        prepared(situation, traits=("dodge",))
    assert prepared(situation, "melee", traits=("dodge",)).modifier == 0


def test_dodging_from_further_away():
    assert prepared(Modifier("metres", 3), traits=("dodge",)).modifier == 0


@pytest.mark.parametrize(
    "check", [{"score": 7}, {"traits": ("Arc",), "score": 4}, {"times": 2}, {"margin": 10}]
)
def test_what_the_game_has_no_rule_for_is_refused(check):
    with pytest.raises(RefusedError):
        prepared(**check)


def test_coming_round_gets_harder_and_costs_destiny():
    sheet, modifiers = BRANN, []
    for _ in range(2):
        found = GAME.move("come_round", Check(), sheet, HOUSE)
        sheet = sheet.moved(GAME.cost(found, GAME.judge(found, 1, HOUSE), sheet))
        modifiers.append(found.modifier)
    assert modifiers == [-10, -20]
    with pytest.raises(RefusedError, match="empty_pool"):
        GAME.move("come_round", Check(), sheet, HOUSE)


def test_coming_round_ends_the_run_of_attempts():
    sheet = BRANN.moved({"come_round": 1})
    found = GAME.move("come_round", Check(), sheet, HOUSE)
    assert sheet.moved(GAME.cost(found, GAME.judge(found, 90, HOUSE), sheet)).gauges == {
        "destiny": 1
    }


def test_location():
    check = Check(modifiers=(Modifier("ambush"), Modifier(value=1), Modifier("prone")))
    assert str(GAME.move("location", check, BRANN, HOUSE).dice) == "1d10+3"
