"""Files from other tools, written here in their shape, and our own export."""

import copy
import json

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from assistant.messages import Document
from assistant.sheets import files
from assistant.sheets.files import SheetFileError
from rules.dice import parse
from rules.sheet import LastingEffect, Morph, Sheet, Weapon

CREATOR = {
    "versionNumber": 1.52,
    "charSavePack": {
        "charName": "Ilsa",
        "currentMorphUid": "b",
        "morphSavePacks": [
            {"atomUid": "a", "name": "Case", "durability": "20"},
            {
                "atomUid": "b",
                "name": "Fury",
                "durability": "50",
                "maxApptitude": "30",
                "gearSavePacks": [
                    {"name": "Bioweave", "gearType": "IMG", "armorEnergy": "2", "armorKinetic": "3"}
                ],
                "addGearSavePacks": [
                    {"name": "Vest", "gearType": "ARM", "armorEnergy": 6, "armorKinetic": 6},
                    {"name": "Buggy", "gearType": "VEG", "armorEnergy": 20, "armorKinetic": 20},
                    {"name": "Knife", "gearType": "WMG", "degat": "1d10+2+(SOM÷10)"},
                    {"name": "Zip", "gearType": "WKG", "degat": "2d10", "armorPenetration": "-2"},
                ],
            },
        ],
        "egoSavePack": {
            "aptitudesSavePacks": [
                {"abbreviation": "INT", "value": "15", "maxValue": 30, "psyMod": None},
                {"abbreviation": "REF", "value": 25, "maxValue": 30, "morphMod": 10},
                {"abbreviation": "COG", "value": 10, "maxValue": 30},
            ],
            "statsSavePacks": [
                {"abbreviation": "MOX", "value": 2, "backgroundMod": 1},
                {"abbreviation": "SPD", "value": 1, "morphMod": 1},
            ],
            "skillsSavePacks": [
                {"name": "Fray", "prefix": "", "baseValue": 20, "specialization": "Blades"},
                {"name": "Aircraft", "prefix": "Pilot", "baseValue": 0, "factionMod": 10},
                {"name": "Hindi", "prefix": "Language", "isNativeTongue": True, "defaultable": "N"},
                {"name": "Infosec", "baseValue": 0, "backgroundMod": 10, "defaultable": "N"},
                {"name": "Perception", "baseValue": 0},
            ],
            "defaultAisSavePacks": [{"skillsSavePacks": [{"name": "Infosec", "baseValue": 30}]}],
        },
    },
}
EP1E = {
    "name": "Sentry",
    "type": "npc",
    "system": {
        "aptitudes": {"coo": {"base": 28, "mod": 2}, "som": {"base": 20}},
        "moxie": {"value": 1, "max": 3},
        "wounds": {"value": 1},
        "mods": {"dur": 5},
        "skillMods": {"kineticWeapons": 10},
    },
    "items": [
        {"type": "morph", "name": "Spare", "system": {"active": False, "durability": 15}},
        {
            "type": "morph",
            "system": {
                "active": True,
                "aptitudeBonus": {"coo": 5},
                "aptitudeMax": {"coo": 30, "som": 30},
                "durability": 35,
                "armor": {"energy": 1, "kinetic": 2},
                "skillBonuses": [{"key": "kineticWeapons", "value": 5}],
            },
        },
        {"type": "skill", "system": {"key": "kineticWeapons", "aptitude": "coo", "ranks": 20}},
        {
            "type": "skill",
            "system": {"key": "pilot", "field": "Air", "aptitude": "coo", "ranks": 1},
        },
        {"type": "skill", "system": {"key": "infosec", "ranks": 0, "noDefault": True}},
        {
            "type": "weapon",
            "name": "Rod",
            "system": {"skill": "clubs", "dv": "1d10 + 4", "ap": -1, "addDB": False},
        },
        {"type": "armor", "name": "Vest", "system": {"energy": 6, "kinetic": 6, "equipped": True}},
        {"type": "armor", "name": "Suit", "system": {"energy": 9, "kinetic": 9, "equipped": False}},
    ],
}
FRENCH = {
    "name": "Solène",
    "type": "character",
    "system": {
        "aptitudes": {
            "ast": {"base": 20, "morphe": 5, "divers": 1},
            "vol": {"base": 19},
            "som": {"base": 10},
        },
        "stats": {
            "aud": {"value": 4, "points": 3},
            "end": {"value": 30, "morphe": 5},
            "dommages": {"value": 7},
        },
        "competences_actives": {
            "vol": {"nom": "Vol", "aptitude": "som", "base": 15},
            "subterfuge": {"nom": "Subterfuge", "aptitude": "ast", "base": 30, "bonus_hist": 10},
            "armes_tranchantes": {"nom": "Armes tranchantes", "aptitude": "som", "base": 0},
            "armes_melee_1": {
                "nom": "Fouet",
                "placeholder": "Armes de mêlée exo.",
                "aptitude": "som",
                "base": 5,
            },
            "reseau_1": {
                "nom": "Médias",
                "placeholder": "Réseau : ...",
                "aptitude": "ast",
                "base": 4,
            },
            "reseau_2": {"nom": "", "placeholder": "Réseau : ...", "aptitude": "ast", "base": 0},
        },
        "armure": {"energie": 3, "cinetique": 4},
    },
    "items": [
        {
            "type": "arme_melee",
            "name": "Surin",
            "system": {
                "competence": "armes_tranchantes",
                "vd": "1d10 + 2",
                "pa": -1,
                "vd_som": True,
            },
        },
        {"type": "competence", "name": "Kinésique", "system": {"aptitude": "ast", "valeur": 14}},
        {"type": "equipement", "name": "Lunettes", "system": {}},
    ],
}


def read(content, game="eclipse_phase", name="actor.json"):
    text = content if isinstance(content, str) else json.dumps(content)
    (sheet,) = files.read(Document(name, text.encode()), "en", game)
    return sheet


def creator_with(traits=(), durability=None, **reflexes):
    save = copy.deepcopy(CREATOR)
    ego = save["charSavePack"]["egoSavePack"]
    ego["aptitudesSavePacks"][1] |= {"name": "Reflex", **reflexes}
    bonuses = [{"bonusMalusType": it, "forTargetNamed": "Reflex", "value": "10"} for it in traits]
    ego["additionaTraitsSavePacks"] = [{"bmSavePacks": bonuses}]
    ego["statsSavePacks"].append({"abbreviation": "DUR", **(durability or {})})
    return read(save)


@pytest.mark.parametrize(
    ("traits", "reflexes", "score"),
    [
        (["AEM", "AMM"], {"value": 38, "morphMod": 0}, 38),
        (["AEM", "AMM"], {"value": 28, "backgroundMod": 5, "morphMod": 0}, 33),
        (["AMM"], {"value": 28, "backgroundMod": 5, "morphMod": 5}, 35),
        (["S01"], {"value": 4, "morphMod": 10}, 10),
    ],
)
def test_a_trait_moves_an_aptitudes_maximum(traits, reflexes, score):
    assert creator_with(traits, **reflexes).sheet.scores["ref"] == score


def test_an_aptitude_that_the_morph_holds_down_is_named():
    found = creator_with(["AEM"], value=38, morphMod=0)
    assert found.sheet.scores["ref"] == 30
    assert "REF 38 > 30" in found.unread


def test_durability_is_multiplied_after_its_bonuses():
    found = creator_with(durability={"gearMod": 5, "multiTraitMod": "1.1", "multiGearMod": 1})
    assert found.sheet.scores["durability"] == 61


def test_a_creator_save():
    found = read(CREATOR)
    assert (found.who, found.npc, found.whole) == ("Ilsa", False, False)
    assert found.sheet == Sheet(
        {"int": 15, "ref": 30, "cog": 10, "fray": 50, "pilot:Aircraft": 40, "language:Hindi": 85}
        | {"moxie": 3, "speed": 2, "durability": 50, "energy_armour": 8, "kinetic_armour": 9},
        {"fray": "Blades"},
        (
            Weapon("Knife", "blades", parse("1d10+2")),
            Weapon("Zip", "kinetic_weapons", parse("2d10"), 2),
        ),
        morph=Morph("fury", {"ref": 10}),
    )
    assert found.unread == ("REF 35 > 30", "Buggy", "Case")


def test_a_creator_text_export():
    ruler, banner = "-" * 85, "=" * 38
    lines = [
        *("", f"{banner} EGO {banner}", "Name\t: Ilsa      ", "Player\t: Léa", ruler),
        *("Aptitudes\t   (EP p.122)", "", "Reflexes    \t20      ", ruler),
        *("Ego Skills\t   (EP p.176)", "", "A Fray      \tREF\t\t40     ", ruler),
        *("Ai", "", "Standard Muse\t", "Infosec(30)", ruler),
        *("", f"{banner} MORPH {banner}", "Morph Name\t: Fury [bio]", ruler),
        *(
            "Morph Aptitudes\t   (EP p.122)",
            "   \tBASE\tMORPH\tTOTAL",
            "Reflexes\t20\t5\t25 ",
            ruler,
        ),
        *("Morp Stats\t   (EP p.121)", "Durability   \t50", "Lucidity\t20", ruler),
        *("Morph Skills\t   (EP p.176)", "A Fray \tREF\t40\t45  SPE[Blades] "),
        *("A Infosec *\tCOG\t0\t0", "A Pilot : Aircraft\tREF\t30\t35", ruler),
        *("Weapons", "", "[kinetic] Medium Pistol  DV: 2d10+2  AP : -2    \t(EP p.336)", ruler),
        *("Armor", "Vest\tKin: 6    Ene: 5  ", "      \tKin: 6    Ene: 5  ", ruler),
    ]
    found = read("\r\n".join(lines), name="EPCharacter.txt")
    assert found.who == "Ilsa"
    assert found.sheet == Sheet(
        {"ref": 25, "fray": 45, "durability": 50, "pilot:Aircraft": 35}
        | {"energy_armour": 5, "kinetic_armour": 6},
        {"fray": "Blades"},
        (Weapon("Medium Pistol", "kinetic_weapons", parse("2d10+2"), 2),),
        morph=Morph("fury"),
    )
    assert "Ai" in found.unread


def test_an_ep1e_actor():
    found = read(EP1E)
    assert (found.who, found.npc, found.unread) == ("Sentry", True, ("Suit",))
    assert found.sheet == Sheet(
        {"coo": 32, "som": 20, "kinetic_weapons": 67, "pilot:Air": 33, "moxie": 3, "speed": 1}
        | {"durability": 40, "energy_armour": 7, "kinetic_armour": 8},
        weapons=(Weapon("Rod", "clubs", parse("1d10+2"), 1),),
        gauges={"wounds": 1, "moxie": 2},
    )


def test_an_actor_of_the_french_system():
    found = read(FRENCH)
    assert (found.who, found.npc, found.unread) == ("Solène", False, ("Lunettes",))
    assert found.sheet == Sheet(
        {"sav": 26, "wil": 19, "som": 10, "flight": 25, "deception": 66, "kinesics": 40}
        | {"exotic_melee_weapon:Fouet": 15, "networking:Médias": 30, "moxie": 4, "durability": 35}
        | {"energy_armour": 3, "kinetic_armour": 4},
        weapons=(Weapon("Surin", "blades", parse("1d10+2"), 1),),
        gauges={"damage": 7, "moxie": 1},
    )


SHEET = Sheet(
    {"cog": 21, "pilot:Aéronefs": 45, "Cuisine": 30, "durability": 35},
    {"Cuisine": "Sauces"},
    (Weapon("Surin", "blades", parse("1d10/2+2"), 1),),
    {"wounds": 2},
    (LastingEffect("prone"),),
)
EXPORT = files.export("../Nyx l'Ombre", SHEET, "eclipse_phase", npc=True)


def test_json_copied_from_a_chat_is_still_json():
    assert read(f"```json\n{json.dumps(FRENCH, indent=2)}\n```", name="a.txt") == read(FRENCH)


def test_an_export_imports_back_whole():
    found = read(EXPORT.content.decode())
    assert (found.who, found.sheet, found.npc) == ("../Nyx l'Ombre", SHEET, True)
    assert EXPORT.name == "Nyx-l-Ombre.json"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps(CREATOR)[:200], "damaged"),
        ('{"a":' * 100_000, "damaged"),
        ({"name": "package", "version": "1"}, "not a sheet"),
        ([1, 2], "not a sheet"),
        ({"charSavePack": {}}, "egoSavePack"),
        (EXPORT.content.decode().replace('"wounds": 2', '"wounds": -2'), "wounds"),
        (EXPORT.content.decode().replace('"sides": 10', '"sides": 0'), "Surin"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(SheetFileError) as caught:
        read(content)
    assert cause in caught.value.message("en")


@pytest.mark.parametrize("content", [CREATOR, EP1E, FRENCH, json.loads(EXPORT.content)])
def test_another_games_file_is_refused(content):
    with pytest.raises(SheetFileError) as caught:
        read(content, "indecises")
    assert "Eclipse Phase" in caught.value.message("fr")


def leaves(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))


@seed(1)
@settings(max_examples=300, deadline=None)
@given(st.sampled_from([CREATOR, EP1E, FRENCH, json.loads(EXPORT.content)]), st.data())
def test_any_altered_value_gives_a_sound_sheet_or_a_refusal(original, data):
    content = place = json.loads(json.dumps(original))
    *path, last = data.draw(st.sampled_from(list(leaves(content))[1:]))
    for key in path:
        place = place[key]
    place[last] = data.draw(st.sampled_from([None, "", " ", "x", -5, 1e300, 10**30, [], {}, True]))
    try:
        sheet = read(content).sheet
    except SheetFileError:
        return
    assert all(0 <= score <= 999 for score in sheet.scores.values())
