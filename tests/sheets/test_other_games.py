"""Sheets for the games after the first two: a sentence, a book's block, a spreadsheet, Foundry."""

import json

import pytest

from assistant.messages import Document
from assistant.sheets import files
from assistant.sheets.files import SheetFileError
from assistant.sheets.statblock import read_stat_block


def weapons(sheet):
    return [(it.name, it.skill, it.bonus, str(it.damage)) for it in sheet.weapons]


@pytest.mark.parametrize(
    ("game", "text", "scores"),
    [
        ("dnd5", "FOR 8, Discrétion +8, Survie -1", {"str": 8, "stealth": 8, "survival": -1}),
        ("dnd5", "DEX 18 (+4), CON 12 +1, SAG -1", {"dex": 18, "con": 12, "wis": 8}),
        ("dnd5", "JS Dextérité +6, PV 17/21, CA 15", {"dex_save": 6, "hp": 21, "ac": 15}),
        ("dnd5", "Saving Throws Dex +5, Wis +3\nDEX 14", {"dex_save": 5, "wis_save": 3, "dex": 14}),
        ("cof2", "AGI +3, CON +0, FOR-1, DEF 15", {"agi": 3, "con": 0, "str": -1, "defence": 15}),
        ("cof2", "AGI CON FOR\n+3 +0 -1", {"agi": 3, "con": 0, "str": -1}),
        ("pbta", "Cran +2, Cerveau 0, Charme −1", {"Cran": 2, "Cerveau": 0, "Charme": -1}),
        (
            "d100_horror",
            "Taille 50, SAN 62, Écouter 44 % (22/8)",
            {"siz": 50, "sanity": 62, "listen": 44},
        ),
        ("d100_horror", "Armes à feu (Fusils) 45, Carrure 1", {"rifle": 45}),
        (
            "eclipse_phase_2",
            "Mêlée 65, Vigueur 4, Armure 6/4",
            {"melee": 65, "vigor": 4, "energy_armour": 6, "kinetic_armour": 4},
        ),
    ],
)
def test_scores(game, text, scores):
    request = read_stat_block(text, "fr", game)
    assert (request.sheet.scores, request.unread) == (scores, ())


def test_a_dash_that_may_be_a_minus_is_not_guessed():
    assert read_stat_block("Cran - 1", "fr", "pbta").unread == ("Cran - 1",)


@pytest.mark.parametrize(
    ("game", "text", "weapon"),
    [
        ("dnd5", "PV 21, rapière +6 1d8+4", ("Rapière", "attack", 6, "1d8+4")),
        ("dnd5", "gourdin : -1, 1d4-1", ("Gourdin", "attack", -1, "1d4-1")),
        ("cof2", "épée longue +5 1d8+4", ("Épée longue", "melee_attack", 5, "1d8+4")),
        ("d100_horror", "revolver 1d10", ("Revolver", "handgun", None, "1d10")),
        ("eclipse_phase_2", "pistolet moyen 2d10", ("Pistolet moyen", "guns", None, "2d10")),
    ],
)
def test_weapons(game, text, weapon):
    request = read_stat_block(text, "fr", game)
    assert (weapons(request.sheet), request.unread) == ([weapon], ())


def test_a_monster_as_books_print_it():
    request = read_stat_block(
        """Rôdeur des caves
        Classe d'armure 13 (cuir clouté)
        Points de vie 11 (2d8 + 2)
        Vitesse 9 m
        FOR DEX CON INT SAG CHA
        9 (-1) 14 (+2) 12 (+1) 10 (+0) 8 (-1) 7 (-2)
        Jets de sauvegarde Dex +4
        Compétences Discrétion +6, Perception +1
        Sens vision dans le noir 18 m, Perception passive 11
        Puissance 1/4 (50 PX)
        ACTIONS
        Serpe. Attaque au corps à corps avec une arme : +4 au toucher, allonge 1,50 m, une cible.
        Touché : 5 (1d6 + 2) dégâts tranchants.""",
        "fr",
        "dnd5",
    )
    abilities = {"str": 9, "dex": 14, "con": 12, "int": 10, "wis": 8, "cha": 7}
    others = {"ac": 13, "hp": 11, "dex_save": 4, "stealth": 6, "perception": 1}
    assert (request.who, request.sheet.scores) == ("Rôdeur des caves", abilities | others)
    assert weapons(request.sheet) == [("Serpe", "attack", 4, "1d6+2")]
    assert [note.split(":")[0] for note in request.sheet.notes] == ["Vitesse", "Sens", "Puissance"]


@pytest.mark.parametrize(
    ("game", "text", "first", "second"),
    [
        (
            "dnd5",
            "Nom;DEX;Discrétion\nLyra;18;+8\nThorin;10;-1",
            {"dex": 18, "stealth": 8},
            {"dex": 10, "stealth": -1},
        ),
        ("pbta", "Nom;Cran;Charme\nLyra;+2;-1\nThorin;0;", {"Cran": 2, "Charme": -1}, {"Cran": 0}),
        ("pbta", "Trait;Lyra;Thorin\nCran;2;0\nCharme;-1;", {"Cran": 2, "Charme": -1}, {"Cran": 0}),
        (
            "d100_horror",
            "Nom;SAN;TOC\nLyra;62;53 %\nThorin;47;",
            {"sanity": 62, "spot_hidden": 53},
            {"sanity": 47},
        ),
    ],
)
def test_a_party(game, text, first, second):
    found = files.read(Document("groupe.csv", text.encode()), "fr", game)
    assert {it.who: it.sheet.scores for it in found} == {"Lyra": first, "Thorin": second}


def item(kind, name="", **system):
    return {"type": kind, "name": name, "system": system}


FIFTH_EDITION = {
    "name": "Lyra",
    "type": "character",
    "system": {
        "abilities": {
            "str": {"value": 8},
            "dex": {"value": 18, "proficient": 1},
            "con": {"value": 12},
        },
        "skills": {"acr": {"value": 0, "ability": "dex"}, "ste": {"value": 2, "ability": "dex"}},
        "traits": {"weaponProf": {"value": ["sim", "rapier"]}},
    },
    "items": [
        item(
            "class",
            levels=5,
            hitDice="d8",
            advancement=[
                {"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 3, "4": 6, "5": 2}}
            ],
        ),
        item("equipment", equipped=True, type={"value": "medium"}, armor={"value": 13, "dex": 2}),
        item("equipment", equipped=False, type={"value": "shield"}, armor={"value": 2}),
        item(
            "weapon",
            "Rapière",
            type={"value": "martialM", "baseItem": "rapier"},
            properties=["fin"],
            magicalBonus=1,
            damage={"base": {"number": 1, "denomination": 8}},
        ),
        item(
            "weapon", "Hache", type={"value": "martialM"}, damage={"parts": [["1d12 + @mod", ""]]}
        ),
    ],
    "effects": [{"name": "Anneau", "changes": [{"key": "system.attributes.ac.bonus"}]}],
}
SECOND_EDITION = {
    "name": "Nyx",
    "type": "character",
    "system": {
        "aptitudes": {"cog": {"value": 20}, "ref": {"value": 15}, "sav": {"value": 10}},
        "skillsVig": {"fray": {"value": 20, "mod": "5"}, "guns": {"value": None}},
        "ego": {"egoFlex": 1},
        "activeMorph": "b",
    },
    "items": [
        item("morph", dur=20) | {"_id": "a"},
        item("morph", dur="35", vigor=2, flex=1) | {"_id": "b"},
        item("specialSkill", "HW: Electronics", value=30, aptitude="Cognition"),
        item("knowSkill", "Physics", value=40, aptitude="cog"),
        item("armor", active=True, energy="+6", kinetic=4),
        item("rangedWeapon", "Pistol", mode1={"d10": 2, "bonus": 1}, ammoMax=16),
    ],
}


def imported(actor, game):
    (found,) = files.read(Document("actor.json", json.dumps(actor).encode()), "fr", game)
    return found


def test_a_fifth_edition_actor():
    found = imported(FIFTH_EDITION, "dnd5")
    abilities = {"str": 8, "dex": 18, "con": 12}
    assert found.sheet.scores == abilities | {"dex_save": 7, "stealth": 10, "hp": 29, "ac": 15}
    assert weapons(found.sheet) == [
        ("Rapière", "attack", 8, "1d8+5"),
        ("Hache", "attack", -1, "1d12-1"),
    ]
    assert found.unread == ("Anneau",)


def test_a_second_edition_actor():
    sheet = imported(SECOND_EDITION, "eclipse_phase_2").sheet
    skills = {"fray": 55, "hardware:Electronics": 50, "know:Physics": 60}
    stats = {"durability": 35, "vigor": 2, "flex": 2, "energy_armour": 6, "kinetic_armour": 4}
    assert sheet.scores == {"cog": 20, "ref": 15, "sav": 10} | skills | stats
    assert (weapons(sheet), sheet.weapons[0].magazine) == ([("Pistol", "guns", None, "2d10+1")], 16)


@pytest.mark.parametrize("actor", [FIFTH_EDITION, SECOND_EDITION])
def test_another_games_actor_is_refused(actor):
    with pytest.raises(SheetFileError, match="other_game"):
        imported(actor, "eclipse_phase")
