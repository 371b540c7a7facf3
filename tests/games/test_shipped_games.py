"""The games that are their file alone, as a table plays them."""

import pytest

from assistant.messages import Kind
from assistant.requests.table import ChooseGame, SeatGameMaster, ShowStatistics

SHEETS = {
    "dnd5": (
        "DEX 18, SAG 13, FOR 9, Discrétion +8, PV 21, CA 15, rapière +6 1d8+4",
        "PV 30, CA 14",
    ),
    "d100_horror": ("DEX 64, Chance 50, SAN 62, PV 10, Écouter 53, Corps à corps 70", "PV 9"),
    "cof2": ("AGI +3, FOR -1, PER +2, Discrétion +2, PV 12, DEF 15, PC 1", "PV 9, DEF 13"),
    "pbta": ("Cran +2, Charme -1", "PV 6"),
    "eclipse_phase_2": ("REF 20, INT 15, SOM 10, Perception 70, Vigueur 1, Flex 1", "Esquive 30"),
}


@pytest.fixture
def play(table):
    def start(game):
        own, theirs = SHEETS[game]
        table.ask("Hugo", SeatGameMaster())
        table.ask("Hugo", ChooseGame(game))
        table.say("Hugo", f"nouveau PNJ Ogre : {theirs}")
        table.say("Léa", "je joue Lyra")
        table.say("Léa", f"ma fiche : {own}")
        return table

    return start


def ruling(reply, *fields):
    return tuple(reply.facts["tests"][0][field] for field in fields)


@pytest.mark.parametrize(
    ("game", "said", "dice", "score", "roll", "grade"),
    [
        ("dnd5", "Discrétion DD 15", [7], 8, 7, "success"),
        ("dnd5", "jet de Discrétion, le DD est quand même de 16", [7], 8, 7, "failure"),
        ("dnd5", "Discrétion +8 DD 16", [7], 8, 7, "failure"),
        ("dnd5", "test de Dextérité (Discrétion) DD 15", [7], 8, 7, "success"),
        ("dnd5", "Athlétisme DD 20", [20], -1, 20, "failure"),
        ("dnd5", "jet de Perception", [1], 1, 1, "total"),
        ("dnd5", "JS Sagesse DD 14 avec avantage", [3, 13], 1, 13, "success"),
        ("dnd5", "Discrétion difficile avec désavantage", [3, 13], 8, 3, "failure"),
        ("dnd5", "Discrétion DD 9 avec avantage et désavantage", [3], 8, 3, "success"),
        ("dnd5", "Discrétion DD 20 avec avantage, j'ai fait 4 et 12", [], 8, 12, "success"),
        ("dnd5", "Perception +1d4 DD 15", [4, 10], 1, 10, "success"),
        ("dnd5", "j'attaque à la rapière contre CA 30", [20], 6, 20, "critical"),
        ("dnd5", "attaque +9 contre CA 5", [1], 9, 1, "fumble"),
        ("d100_horror", "jet d'Écouter", [26], 53, 26, "hard"),
        ("d100_horror", "Écouter en difficulté majeure", [96], 53, 96, "fumble"),
        ("d100_horror", "jet d'Écouter", [96], 53, 96, "failure"),
        ("d100_horror", "Écouter avec un dé bonus", [100, 2], 53, 20, "hard"),
        ("d100_horror", "Écouter avec un dé malus", [20, 10], 53, 100, "fumble"),
        ("d100_horror", "jet de TOC", [5], 25, 5, "extreme"),
        ("d100_horror", "jet d'Esquive", [32], 32, 32, "regular"),
        ("d100_horror", "jet de Chance", [50], 50, 50, "regular"),
        ("cof2", "test de FOR abominable", [20], -1, 20, "critical"),
        ("cof2", "test d'AGI (Discrétion) difficulté 15", [10], 5, 10, "success"),
        ("cof2", "AGI facile", [1], 3, 1, "fumble"),
        ("pbta", "jet de Cran", [2, 3], 2, 5, "partial"),
        ("pbta", "2d6+Cran", [2, 3], 2, 5, "partial"),
        ("pbta", "Cran avec avantage", [2, 6, 1], 2, 8, "success"),
        ("pbta", "Charme, j'ai fait 7", [], -1, 7, "failure"),
        ("eclipse_phase_2", "Perception, j'ai fait 67", [], 70, 67, "superior_success_2"),
        ("eclipse_phase_2", "test de REF, j'ai fait 44", [], 60, 44, "critical_success"),
        ("eclipse_phase_2", "Athlétisme, j'ai fait 00", [], 10, 0, "success"),
        ("eclipse_phase_2", "Athlétisme, j'ai fait 31", [], 10, 31, "superior_failure_2"),
    ],
)
def test_a_test(play, game, said, dice, score, roll, grade):
    reply = play(game).say("Léa", said, dice)
    assert ruling(reply, "score", "roll", "grade") == (score, roll, grade)


def test_a_correction_rolls_only_the_die_that_is_lacking(play):
    table = play("dnd5")
    table.say("Léa", "Discrétion DD 15", [4])
    assert ruling(table.say("Léa", "non, c'était avec avantage", [12]), "roll") == (12,)
    assert ruling(table.say("Léa", "non, c'était avec désavantage"), "roll", "advantage") == (4, -1)
    assert ruling(table.say("Léa", "non, c'était DD 12"), "roll", "success") == (4, True)


def test_a_declared_sum_takes_no_extra_die(play):
    table = play("pbta")
    table.say("Léa", "Cran, j'ai fait 7")
    assert table.say("Léa", "non, c'était avec avantage").kind is Kind.ERROR


def test_a_critical_hit_doubles_the_dice_and_hides_the_armour_class(play):
    table = play("dnd5")
    reply = table.say("Léa", "j'attaque l'Ogre à la rapière", [20, 3, 5])
    assert reply.facts["attacks"][0]["damage"] == 12
    assert "14" not in reply.text.plain()
    assert "armure" not in table.say("Hugo", "oui").text.plain()
    assert table.state.sheets["Ogre"].gauge("hp") == 12


def test_hit_points_stop_at_nothing_and_at_their_maximum(play):
    table = play("dnd5")
    assert "40 dégâts" in table.say("Hugo", "Lyra prend 40 dégâts").text.plain()
    assert "→ 5 sur 21" in table.say("Hugo", "Lyra récupère 5 PV").text.plain()
    assert "→ 21 sur 21" in table.say("Hugo", "Lyra récupère 50 PV").text.plain()


@pytest.mark.parametrize(("dice", "left"), [([30], 61), ([90, 4], 58), ([100], 56)])
def test_a_loss_of_sanity_applies_at_once(play, dice, left):
    table = play("d100_horror")
    table.say("Léa", "jet de SAN 1/1d6", dice)
    assert ruling(table.say("Léa", "jet de SAN"), "score") == (left,)


def test_luck_buys_a_success_and_is_then_lower(play):
    table = play("d100_horror")
    table.say("Léa", "jet d'Écouter", [60])
    assert table.say("Léa", "je dépense 3 points de Chance").kind is Kind.ERROR
    assert ruling(table.say("Léa", "je dépense 7 points de Chance"), "success") == (True,)
    assert ruling(table.say("Léa", "jet de Chance"), "score") == (43,)


def test_a_roll_is_pushed_once_and_never_in_a_fight(play):
    table = play("d100_horror")
    table.say("Léa", "jet d'Écouter", [60])
    pushed = table.say("Léa", "je redouble", [55])
    assert "Redoubler" not in [button.label for button in pushed.buttons]
    assert table.say("Léa", "je redouble").kind is Kind.ERROR
    assert table.say("Léa", "je dépense 2 points de Chance").kind is Kind.ERROR
    table.say("Léa", "jet de Corps à corps", [90])
    assert table.say("Léa", "je redouble").kind is Kind.ERROR


def test_a_luck_point_adds_ten_even_to_a_natural_one(play):
    table = play("cof2")
    table.say("Léa", "AGI difficulté 14", [1])
    assert ruling(table.say("Léa", "je dépense un PC"), "modifier", "success") == (10, True)


def test_a_pool_serves_its_own_aptitudes(play):
    table = play("eclipse_phase_2")
    table.say("Léa", "Perception, j'ai fait 81")
    assert table.say("Léa", "un point de Vigueur pour inverser les dés").kind is Kind.ERROR
    assert ruling(table.say("Léa", "j'inverse les dés"), "success") == (True,)
    assert table.state.sheets["Lyra"].gauges == {"flex": 1}


@pytest.mark.parametrize(("game", "bars"), [("dnd5", 10), ("pbta", 6), ("d100_horror", 10)])
def test_statistics_follow_the_games_die(play, game, bars):
    table = play(game)
    table.say("Léa", "jet de Cran" if game == "pbta" else "jet de Discrétion")
    chart = table.ask("Léa", ShowStatistics()).chart
    assert (len(chart), sum(bar.count for bar in chart)) == (bars, 2 if game == "pbta" else 1)


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("Eclipse Phase seconde édition", "eclipse_phase_2"),
        ("Eclipse Phase, 2e édition", "eclipse_phase_2"),
        ("D&D 5e", "dnd5"),
        ("Donjons et Dragons ce soir", "dnd5"),
        ("l'Appel de Cthulhu", "d100_horror"),
        ("Chroniques Oubliées Fantasy", "cof2"),
        ("Dungeon World", "pbta"),
        ("Pathfinder", None),
        ("D&D 3.5", None),
        ("D&D, 4e édition", None),
        ("Eclipse Phase 3", None),
        ("Cthulhu Hack", None),
        ("Pulp Cthulhu", None),
        ("l'Appel de Cthulhu 6e édition", None),
        ("Chroniques Oubliées Contemporain", None),
        ("Chroniques Oubliées première édition", None),
    ],
)
def test_an_unknown_game_is_never_taken_for_a_known_one(table, name, game):
    table.ask("Hugo", ChooseGame("dice_only"))
    reply = table.say("Hugo", f"on joue à {name}")
    assert table.state.setup.game == (game or "dice_only")
    assert reply.kind is (Kind.UPDATE if game else Kind.ERROR)


def test_two_dice_said_of_pronouns_go_in_the_order_of_the_sides(play):
    said = "Discrétion de Lyra contre Perception de l'Ogre, elle a fait 4, il a fait 19"
    assert [test["roll"] for test in play("dnd5").say("Hugo", said).facts["tests"]] == [4, 19]


def test_a_loss_of_nothing_is_worded(play):
    reply = play("d100_horror").say("Léa", "jet de SAN 0/1d4", [10])
    assert "Lyra ne perd pas de Santé mentale" in reply.text.plain()


def test_a_figure_given_after_a_loss_is_what_is_left(play):
    table = play("d100_horror")
    table.say("Léa", "jet de SAN 1/1d6", [90, 4])
    table.say("Léa", "j'ai 55 en SAN")
    assert table.state.sheets["Lyra"].points_left("sanity") == 55
