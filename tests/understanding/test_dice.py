"""Dice as they are typed and said. Nothing that could change them is left unread."""

import pytest

from assistant.messages import Kind
from assistant.requests.table import ChooseLanguage

ROLLED = {
    "fr": {
        "lance 3 + 2d6": "2d6+3",
        "10 - 1d6": "-1d6+10",
        "lance 2 x (1d10 + 3)": "2*(1d10+3)",
        "lance 2 fois (1d10 + 3)": "2*(1d10+3)",
        "/r (2d6+6)*5": "(2d6+6)*5",
        "!roll 1D8 + 1D6 − 2": "1d8+1d6-2",
        "1d10 - -4": "1d10+4",
        "lance 2d6 et 1d4": "2d6+1d4",
        "1d8 tranchant + 2d6 de feu + 3": "1d8+2d6+3",
        "1d8[feu]+2": "1d8+2",
        "lance un d20 avec un bonus de 3": "1d20+3",
        "deux d10 plus un d6 moins un": "2d10+1d6-1",
        "lance la moitié de 1d10": "1d10/2",
        "lance 2d6 plus 3 divisé par 2": "(2d6+3)/2",
        "lance 1d6+1d4, le tout multiplié par 10": "(1d6+1d4)*10",
        "lance 2d10 fois 100": "2d10*100",
        "lance 5d6 et retire le pire": "5d6kh4",
        "quatre dés six, garde les trois meilleurs": "4d6kh3",
        "lance 4d6 sans le plus bas": "4d6kh3",
        "5d8+2 en enlevant les deux plus hauts": "5d8kl3+2",
        "lance le meilleur de 2d20": "2d20kh1",
        "lance 4d6 kh3": "4d6kh3",
        "1d20+5 avec avantage": "2d20kh1+5",
        "avec désavantage, lance 1d20+1d4": "2d20kl1+1d4",
        "1d20+5 pour toucher avec avantage": "2d20kh1+5",
        "lance 1d20 sans avantage": "1d20",
        "lance 3d6!": "3d6!",
        "lance 3d6 !": "3d6",
        "lance 4d6e6": "4d6!",
        "lance 2d10! + 3": "2d10!+3",
        "trois dés six explosifs": "3d6!",
        "1d10 qui explose sur 9 ou plus": "1d10e>=9",
        "2d6 en relançant les 1 et les 2": "2d6ro<=2",
        "4d6, relance les 1, garde les 3 meilleurs": "4d6ro1kh3",
        "lance un d6 en relançant les 1 tant qu'il en sort": "1d6rr1",
        "lance 6d10 >= 8": "6d10>=8",
        "8d6, compte les 5 ou plus": "8d6>=5",
        "lance 6d10 explosifs, succès sur 8+": "6d10!>=8",
        "5d6, compte les 6": "5d6cs=6",
        "lance 3d6 >= 10": "3d6>=10",
        "lance 2d6, il me faut 5 ou plus": "(2d6)>=5",
        "1d20+5 contre 15": "1d20+5>=15",
        "six dés dix, difficulté 7": "6d10>=7",
        "lance un d20 deux fois et garde le meilleur": "2d20kh1",
        "lance 4dF+2": "4df+2",
        "lance les dés Fate plus deux": "4df+2",
        "lance d%": "1d100",
        "lance 2d6, pas 2d8": "2d6",
        "lance 2d6 plus 3, non, plus 4": "2d6+4",
        "Les 3 gobelins attaquent, lance 1d6": "1d6",
        "1d6 pour savoir qui est le meilleur": "1d6",
        "2d10+3 AP -4": "2d10+3",
    },
    "en": {
        "roll 4d6 drop the lowest": "4d6kh3",
        "roll 4d6 keep highest 3": "4d6kh3",
        "roll a d20 plus five with disadvantage": "2d20kl1+5",
        "roll two exploding d10": "2d10!",
        "2d6+3 rerolling 1s and 2s": "2d6ro<=2+3",
        "roll 7d10, successes on 8 or more": "7d10>=8",
        "roll four fudge dice minus one": "4df-1",
        "roll half of 8d6": "8d6/2",
        "d20+7 vs AC 16": "1d20+7>=16",
        "1d20+4 to hit": "1d20+4",
    },
}
UNREAD = {
    "/r 3d6+2^14": "^14",
    "1d20 != 1": "!= 1",
    "/r 6d10 t7": "t7",
    "lance 4d6mi2": "mi2",
    "lance 3d6!>4": "!>4",
    "2d10*1,5": "*1,5",
    "lance 1,5d6": "1,5",
    "3d8 d1": "d1",
    "S2D10": "S2D10",
    "1d10 + COG": "+ COG",
    "lance 1d6 pour le pont -3": "-3",
    "lance 3d6 ie": "ie",
    "lance 2d6 minimum": "minimum",
    "lance 2d6 pour les dégâts doublés": "doublés",
    "lance 2d10 de dégâts explosifs": "explosifs",
    "lance 1d10/2 arrondi au supérieur": "arrondi au supérieur",
    "lance 3d6 avec avantage": "avec avantage",
    "lance 5d10 et compte les succès": "compte les succès",
    "lance 1d20 et si ça touche, 2d6": "si ça touche",
    "lance 1d20 ou 2d10": "2d10",
    "lance {1d6,1d8}kh1": "{1d6",
    "lance (2d6+3": "(2d6+3",
}
ODDS = {
    "quelles chances de faire 15 ou plus avec 3d6 ?": 20 / 216,
    "proba 1d20+5 >= 15": 0.55,
    "chances de faire au moins 12 sur un d20+4 en désavantage": 0.65**2,
    "chances de faire plus de 6 avec un d6 explosif": 1 / 6,
    "chances de sortir au moins deux 6 avec 3d6": 16 / 216,
    "proba d'un double 6 avec 2d6": 1 / 36,
    "chances de n'avoir aucun 1 sur 2d6": 25 / 36,
    "chances d'avoir au moins 2 succès avec 3d10>=6": 0.5,
    "chances de faire -4 avec 4dF": 1 / 81,
    "chances de faire entre 7 et 9 avec 2d6": 15 / 36,
}


@pytest.mark.parametrize(
    ("language", "text", "expression"),
    [(language, *row) for language, rows in ROLLED.items() for row in rows.items()],
)
def test_the_dice_that_were_asked_for_are_rolled(table, language, text, expression):
    table.ask("Léa", ChooseLanguage(language))
    reply = table.say("Léa", text)
    assert reply.facts.get("dice", {}).get("expression") == expression, reply.text.plain()


@pytest.mark.parametrize(("text", "unread"), UNREAD.items())
def test_the_refusal_names_what_was_not_read(table, text, unread):
    reply = table.say("Léa", text)
    assert reply.kind is Kind.ERROR, reply.text.plain()
    assert unread in reply.text.plain()


@pytest.mark.parametrize(("text", "chance"), ODDS.items())
def test_odds(table, text, chance):
    reply = table.say("Léa", text)
    assert reply.facts.get("chance") == pytest.approx(chance), reply.text.plain()


@pytest.mark.parametrize(
    "text", ["lance 3 fois 1d20+4", "1d20+4 trois fois", "3#1d20+4", "3x 1d20+4", "!rr 3 1d20+4"]
)
def test_a_repeat_gives_each_total(table, text):
    assert table.say("Léa", text, dice=[1, 10, 20]).facts["dice"]["totals"] == [5, 14, 24]


@pytest.mark.parametrize("joint", [" ; ", "\n", ", ", " et ", " puis "])
def test_several_rolls_keep_their_own_labels(table, joint):
    reply = table.say("Léa", f"1d20+5 pour toucher{joint}2d6+3 de dégâts", dice=[10, 1, 2])
    assert [roll["total"] for roll in reply.facts["rolls"]] == [15, 6]
    assert "toucher · 1d20+5" in reply.text.plain()
    assert "dégâts · 2d6+3" in reply.text.plain()


@pytest.mark.parametrize(
    "text", ["1d6 # pas de -3 ici, ni avantage", "1d6 « pas de -3 ici, ni avantage »"]
)
def test_a_label_given_as_such_may_hold_anything(table, text):
    assert "pas de -3 ici, ni avantage · 1d6" in table.say("Léa", text).text.plain()


def test_a_d100_under_a_score_is_a_test(party):
    assert party.say("Léa", "lance un d100 sous 60").facts["tests"][0]["score"] == 60


def test_a_coin_and_a_player_at_random(party):
    assert party.say("Léa", "pile ou face", dice=[2]).text.plain().endswith("face")
    reply = party.say("Hugo", "tire un joueur au hasard", dice=[3])
    assert reply.facts["dice"]["expression"] == "1d3"
    assert reply.facts["dice"]["picked"] in {"Nyx", "Kader", "Solène"}


@pytest.mark.parametrize(
    ("text", "dice", "shown", "heard"),
    [
        ("2d6r1", [1, 1, 4], "[1→1, 4]\nRelancé une fois sur 1", "relancé une fois sur 1"),
        ("1d6!+1", [6, 2], "[6+2] + 1\nExplose sur 6", "explose sur 6"),
        ("3d10>=8", [8, 2, 10], "2 succès\n🎲 [8✓, 2, 10✓]", "2 succès"),
        ("2d6>=7", [3, 4], "7 (réussi)", "réussi"),
        ("1d10/2", [7], "3\n🎲 7 ÷ 2\nArrondi à l’inférieur", "divisé par 2"),
        ("2df", [1, 3], "0\n🎲 [−, +]", "2 dés Fate"),
    ],
)
def test_the_reply_says_what_was_done(table, text, dice, shown, heard):
    reply = table.say("Léa", text, dice=dice)
    assert shown in reply.text.plain()
    assert heard in reply.speech


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1d1!", "sans fin"),
        ("3d6rr<7", "sans fin"),
        ("1d6r7", "la face"),
        ("1d6/(1d2-1)", "zéro"),
        ("tire un joueur au hasard", "deux joueurs"),
        ("chances de faire 500 ou plus avec 200d10000 ?", "combinaisons"),
        ("chances de faire 500 ou plus avec 200d100! ?", "combinaisons"),
    ],
)
def test_dice_past_their_budget_are_refused(table, text, reason):
    reply = table.say("Léa", text)
    assert reply.kind is Kind.ERROR
    assert reason in reply.text.plain()
