import pytest

from assistant.requests.table import ChooseGame, SeatGameMaster


@pytest.fixture
def playing(table):
    """Hugo leads a game in which Léa plays Lyra and Marc plays Brok. Replies come as plain text."""

    def say(who, words, *dice):
        reply = table.say(who, words, dice=list(dice))
        return reply.text.plain().replace("\N{NO-BREAK SPACE}", " ")

    def start(game, lyra, brok, npc):
        table.ask("Hugo", SeatGameMaster())
        table.ask("Hugo", ChooseGame(game))
        say("Hugo", f"nouveau PNJ {npc}")
        for player, name, sheet in (("Léa", "Lyra", lyra), ("Marc", "Brok", brok)):
            say(player, f"je joue {name}")
            say(player, f"ma fiche : {sheet}")
        return say

    return start


@pytest.fixture
def fifth(playing):
    return playing(
        "dnd5",
        "niveau 4, DEX 18, CON 14, SAG 14, PV 30, CA 15, DD des sorts 13, rapière +6 1d8+4",
        "niveau 4, FOR 16, DEX 10, CON 16, SAG 10, PV 40, CA 18, masse +5 1d6+3 contondant",
        "Ogre : PV 60, CA 11, DEX 8, SAG 8, massue +6 2d8+4",
    )


@pytest.fixture
def horror(playing):
    return playing(
        "d100_horror",
        "DEX 60, PV 10, SAN 60, Chance 70, Bibliothèque 70, Armes de poing 50, revolver 1d10",
        "FOR 75, TAI 80, DEX 50, PV 15, SAN 45, Chance 40, Corps à corps 65",
        "Goule : PV 13, DEX 65, Corps à corps 40, Esquive 40, griffes 1d6",
    )


@pytest.fixture
def chronicles(playing):
    return playing(
        "cof2",
        "AGI +3, FOR -1, PV 12, DEF 15, PM 4",
        "FOR +3, AGI +0, PV 22, DEF 14, hache +5 2d6+3",
        "Orc : AGI +0, PV 12, DEF 13, hache +3 1d8+2",
    )
