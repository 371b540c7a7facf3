import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from assistant.sheets.statblock import read_stat_block
from rules.sheet import Counter

APTITUDES = {"cog": 15, "coo": 20, "int": 10, "ref": 25, "sav": 5, "som": 30, "wil": 12}


def read(text, language="fr", game="eclipse_phase"):
    return read_stat_block(text, language, game)


@pytest.mark.parametrize(
    "text",
    [
        "COG 15, COO 20, INT 10, REF 25, AST 5, SOM 30, VOL 12",
        "cog 15 coo 20 int 10 réf 25 ast 5 som 30 vol 12",
        "COG15 COO20 INT10 REF25 SAV5 SOM30 WIL12",
        "COG 15 / COO 20 / INT 10 / RÉF 25 / AST 5 / SOM 30 / VOL 12",
        "COG 15 - COO 20 - INT 10 - RÉF 25 - AST 5 - SOM 30 - VOL 12",
        "COG: 15 | COO: 20 | INT: 10 | REF: 25 | SAV: 5 | SOM: 30 | WIL: 12",
        "Aptitudes : Cognition=15; Coordination=20; Intuition=10; Réflexes=25; Astuce=5;"
        " Somatique=30; Volonté=12.",
        "COG COO INT REF SAV SOM WIL\n15 20 10 25 5 30 12",
        "COG COO INT REF SAV SOM WIL 15 20 10 25 5 30 12",
        "COG COO INT RÉF\n15 20 10 25\nAST SOM VOL\n5 30 12",
        "COG\nCOO\nINT\nREF\nSAV\nSOM\nWIL\n15\n20\n10\n25\n5\n30\n12",
        "COG\n15\nCOO\n20\nINT\n10\nREF\n25\nSAV\n5\nSOM\n30\nWIL\n12",
        "| COG | COO | INT | REF | SAV | SOM | WIL |\n|---|---|---|---|---|---|---|\n"
        "| 15 | 20 | 10 | 25 | 5 | 30 | 12 |",
        "^ COG ^ COO ^ INT ^ RÉF ^ AST ^ SOM ^ VOL ^\r\n| 15 | 20 | 10 | 25 | 5 | 30 | 12 |",
        "COG COO INT REF SAV SOM WIL\nBase 10 20 10 20 5 20 12\nMorph Bonus 5 5 10\n"
        "Total 15 20 10 25 5 30 12",
        "COG COO INT REF SAV SOM WIL\n15 20 10 20 (25) 5 30 12",
        "COG COO INT REF SAV SOM WIL INIT LUC\n15 20 10 25 5 30 12 7 24",
        "- **COG** 15\n- **COO** 20\n- **INT** 10\n- **RÉF** 25\n• AST 5\n• SOM 30\n• VOL 12",
    ],
)
def test_aptitudes_however_they_are_laid_out(text):
    request = read(text)
    assert (request.who, request.sheet.scores, request.unread) == (None, APTITUDES, ())


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("55 en Perception et 40 en Esquive", {"perception": 55, "fray": 40}),
        ("j'ai Perception à 55 % et Esquive 40 %", {"perception": 55, "fray": 40}),
        ("perception cinquante-cinq, esquive quarante", {"perception": 55, "fray": 40}),
        ("Perception 55. Esquive 40.", {"perception": 55, "fray": 40}),
        ("Perception ........ 55\nEsquive – 40", {"perception": 55, "fray": 40}),
        ("Perseption 55, Infil 30, lame 20", {"perception": 55, "infiltration": 30, "blades": 20}),
        ("Esquive RÉF 20 30 50\nPerception (INT) 45", {"fray": 50, "perception": 45}),
        ("Fray 40 (50)", {"fray": 50}),
        ("Fray REF 45 45\nPerception INT 40 5 45 (55)", {"fray": 45, "perception": 45}),
        ("Pilotage : Aéronefs RÉF 35 5 40", {"pilot:Aéronefs": 40}),
        ("Cuisine COG 40", {"Cuisine": 40}),
        ("Lames (Couteaux) 40 (50)", {"blades": 40}),
        ("SOM 20+5, COG 10 + 5, INT 10+5=15", {"som": 25, "cog": 15, "int": 15}),
        ("COG COO\nBase 10 15\nBonus 5 -", {"cog": 15, "coo": 15}),
        ("Matériel : Électro-\nnique 35", {"hardware:Électronique": 35}),
        ("Compétences : Armes\ncinétiques 50", {"kinetic_weapons": 50}),
        ("Esquive-40", {"fray": 40}),
        ("Mise à jour : Esquive 40, et aussi Perception 30", {"fray": 40, "perception": 30}),
        ("Esquive 50, Vol 30", {"fray": 50, "flight": 30}),
        ("Esquive 50, VOL 13", {"fray": 50, "wil": 13}),
        ("SOM 10, VOL 13, Vol 30", {"som": 10, "wil": 13, "flight": 30}),
        ("Contrôle animal 30, Contrôle 20", {"animal_handling": 30, "control": 20}),
        ("Pilotage : Véhicules terrestres 45", {"pilot:Véhicules terrestres": 45}),
        ("Pilotage (aéronefs) : 45", {"pilot:Aéronefs": 45}),
        ("Réseau Autonomistes 35, Médecine 49", {"networking:Autonomistes": 35, "medicine": 49}),
        ("Langue maternelle : Français 85", {"language:Français": 85}),
        ("Cuisine moléculaire 40, Imitation 20", {"Cuisine moléculaire": 40, "Imitation": 20}),
        ("Fray 40, Kinetic\nWeapons 50", {"fray": 40, "kinetic_weapons": 50}),
        ("END 35, SB 7, SM 53, Audace 2/3, RAP 1", {"durability": 35, "moxie": 3, "speed": 1}),
        ("Armure 6/8", {"energy_armour": 6, "kinetic_armour": 8}),
        ("Armure : gilet léger (6/8)", {"energy_armour": 6, "kinetic_armour": 8}),
        ("END 30 Armure 6/8", {"durability": 30, "energy_armour": 6, "kinetic_armour": 8}),
        ("Armure (énergie/cinétique) : 6/8", {"energy_armour": 6, "kinetic_armour": 8}),
        ("Armure énergétique 6, cinétique 8", {"energy_armour": 6, "kinetic_armour": 8}),
        ("Art : Sculpture 3D 40", {"art:Sculpture 3D": 40}),
        ("Combat : 20\nSocial 10", {"Combat": 20, "Social": 10}),
        ("Armure cinétique 8", {"kinetic_armour": 8}),
        ("Armure : 6", {"energy_armour": 6, "kinetic_armour": 6}),
    ],
)
def test_scores(text, scores):
    request = read(text)
    assert (request.who, request.sheet.scores, request.unread) == (None, scores, ())


@pytest.mark.parametrize(
    "text",
    [
        "Armes cinétiques (Pistolets) 60",
        "Armes cinétiques 60 (spé. pistolets)",
        "Kinetic Weapons 60 [Pistolets 70]",
        "Armes cinétiques 60\nSpécialisations : Pistolets (Armes cinétiques)",
    ],
)
def test_specialisations(text):
    sheet = read(text).sheet
    assert sheet.scores == {"kinetic_weapons": 60}
    assert sheet.specialisations == {"kinetic_weapons": "Pistolets"}


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("Pistolet moyen : 2d10+2, PA -2", ("Pistolet moyen", "kinetic_weapons", "2d10+2", 2)),
        ("pistolet laser 2D10", ("Pistolet laser", "beam_weapons", "2d10", 0)),
        ("Armes : Couteau (VD 1d10 + 2 + (SOM ÷ 10), PA −1)", ("Couteau", "blades", "1d10+2", 1)),
        ("Fusil, PA -6, VD 2d10+6, Munitions 30", ("Fusil", "kinetic_weapons", "2d10+6", 6)),
        ("Bertha (Armes à rayons) 3d10+12 PA -8", ("Bertha", "beam_weapons", "3d10+12", 8)),
        ("Bertha : 3d10, Lames", ("Bertha", "blades", "3d10", 0)),
        ("Arme | PA | VD\nKatana | -4 | 2d10+2", ("Katana", "blades", "2d10+2", 4)),
        ("Lames 50 (épée 2d10)", ("Épée", "blades", "2d10", 0)),
        ("Étourdisseur (1d10 ÷ 2)", ("Étourdisseur", "beam_weapons", "1d10/2", 0)),
        ("Pistolet 9mm 2d10", ("Pistolet 9mm", "kinetic_weapons", "2d10", 0)),
    ],
)
def test_weapons(text, weapon):
    request = read(text)
    found = [(w.name, w.skill, str(w.damage), w.penetration) for w in request.sheet.weapons]
    assert (found, request.unread) == ([weapon], ())


def test_weapons_and_scores_without_commas():
    request = read("Esquive 36 armure 6/6 pistolet 2d10+2 PA -2 couteau 1d10 Perception 40")
    assert request.sheet.scores.keys() == {"fray", "energy_armour", "kinetic_armour", "perception"}
    weapons = [(weapon.name, weapon.penetration) for weapon in request.sheet.weapons]
    assert weapons == [("Pistolet", 2), ("Couteau", 0)]


def test_a_lower_figure_in_brackets_is_no_specialisation():
    assert read("Esquive 50 (demi : 25)").sheet.specialisations == {}


def test_a_muses_scores_end_with_its_paragraph():
    assert read("Muse\n\nInfosec 30\n\nPerception 55").sheet.scores == {"perception": 55}


def test_a_block_from_a_book():
    request = read(
        "Dock Enforcer\n"
        "Morph: Bouncer\n"
        "COG COO INT REF SAV SOM WIL MOX\n15 20 10 25 5 30 12 –\n"
        "INIT SPD LUC TT IR DUR WT DR\n7 1 24 5 48 35 7 53\n"
        "Skills: Clubs 45, Fray 40 (Full Defense 50), Networking:\n"
        "Criminal 30, Profession: Cargo Handling 40\n"
        "Rep: g-rep 20\n"
        "Implants: Grip Pads, Enhanced Vision (+20 Perception)\n"
        "Muse: Infosec 30, Perception 30\n"
        "Armor: 9/10 Vacsuit\n"
        "Ranged: Light Pistol 35 (AP –1, DV 2d10, Mode SA/BF, Ammo 10)\n",
        "en",
    )
    assert request.who == "Dock Enforcer"
    assert request.sheet.scores == APTITUDES | {
        "speed": 1,
        "durability": 35,
        "clubs": 45,
        "fray": 40,
        "networking:Criminal": 30,
        "profession:Cargo Handling": 40,
        "energy_armour": 9,
        "kinetic_armour": 10,
        "kinetic_weapons": 35,
    }
    assert request.sheet.specialisations == {"fray": "Full Defense"}
    assert [weapon.name for weapon in request.sheet.weapons] == ["Light Pistol"]
    assert request.unread == ()
    assert request.sheet.morph is not None
    assert "Implants: Grip Pads, Enhanced Vision (+20 Perception)" in request.sheet.notes
    assert request.companion.sheet.scores == {"infosec": 30, "perception": 30}
    assert request.sheet.counters == {"g-rep": Counter(20)}
    assert request.sheet.weapons[0].magazine == 10


@pytest.mark.parametrize(
    "text",
    [
        "Nom : Ilsa\nEsquive 50",
        "# Ilsa\n\nEsquive 50",
        "Ilsa : Esquive 50",
        "Fiche d'Ilsa\nEsquive50",
    ],
)
def test_the_name(text):
    request = read(text)
    assert (request.who, request.sheet.scores) == ("Ilsa", {"fray": 50})


@pytest.mark.parametrize(
    "odd",
    [
        "Perception",
        "Perception 5000",
        "Perception -10",
        "Perception 12,5",
        "Perception 40 60",
        "Esquive 60",
        "Blessures 2",
        "Bidule 2d10",
        "il a 3 enfants",
        "elle a Recherche 30",
        "sa sœur a recherche 30",
        "plus tard Recherche 30",
        "Perception +10",
        "Bonus COG 5",
        "SOM ÷ 10",
        "SOM/10",
        "SOM x 3",
    ],
)
def test_what_is_not_read_is_named(odd):
    request = read(f"Esquive 50, {odd}")
    assert (request.sheet.scores, request.unread) == ({"fray": 50}, (odd,))


@pytest.mark.parametrize(
    "text",
    [
        "ma muse s'appelle Ada, elle a Recherche 30, Infosec 30 et Interface 40",
        "crée trois PNJ Sbire : COO 15, INT 10, Esquive 40",
        "il me faut un drone : Esquive 40, Perception 30",
    ],
)
def test_a_sentence_gives_neither_a_name_nor_someone_elses_scores(text):
    request = read(text)
    assert (request.who, request.sheet.scores) == (None, {})
    assert request.unread


def test_a_heading_in_the_middle_of_a_line():
    request = read("Speed 1 Movement Rate: Walker 4/20 Skills: Blades 35, Programming: Robots 75")
    assert request.sheet.scores == {"speed": 1, "blades": 35, "programming": 75}
    assert request.unread == ("Robots",)


def test_a_printed_page_with_prose_beside_its_table():
    request = read(
        """
        DOCK HAND
        APTITUDES     COG     REF
        Base          10      15
        Total         15      15
                          APT     BASE    BONUS    TOTAL
        Fray              REF     45               45        Faction: Belters
        you haul ice      Pilot: Barges   REF      35      35
        Infosec           COG     40      5        45 (55)   REP
        for 12 hours,     Perception      INT      30      30
        Climbing          SOM     20               20        @-rep:    40
        """
    )
    skills = {"fray": 45, "pilot:Barges": 35, "infosec": 45, "perception": 30, "climbing": 20}
    assert (request.who, request.sheet.scores) == ("DOCK HAND", {"cog": 15, "ref": 15} | skills)
    assert request.sheet.counters == {"@-rep": Counter(40)}


@pytest.mark.parametrize(
    "text", ["Crédits : 2 500", "2500 crédits", "Starting Credit: 2,500", "Argent : crédits 2500"]
)
def test_a_counter_is_no_trait(text):
    sheet = read(text).sheet
    assert (sheet.scores, sheet.counters) == ({}, {"credits": Counter(2500)})


@pytest.mark.parametrize(
    ("text", "magazine"),
    [
        ("Fusil 2d10+6 PA -6 30 balles", 30),
        ("Fusil 2d10+6, PA -6, chargeur de 30", 30),
        ("Fusil (2d10+6, Munitions : 30)", 30),
        ("Fusil 2d10 + 6 munitions 30", 30),
        ("Fusil 2d10+6 PA -6 2 chargeurs", 0),
    ],
)
def test_a_magazine(text, magazine):
    assert [weapon.magazine for weapon in read(text).sheet.weapons] == [magazine]


def test_an_indecises_sheet():
    request = read(
        "Maëlle\nRace : elfe\nCourse 1\nCaractéristiques : Esprit 3, vitalite 1\n"
        "Compétences : épée 1, Tir à l'arc 2\n"
        "Destin 3\nÂge : 112",
        game="indecises",
    )
    assert request.who == "Maëlle"
    scores = {"wits": 3, "vitality": 1, "Épée": 1, "Tir à l'arc": 2, "Course": 1, "destiny": 3}
    assert (request.sheet.scores, request.unread) == (scores, ())


WORDS = "COG VOL Vol Esquive Pilotage Armure Nom Muse Spé Total Base PA VD Pistolet en 6/8 2d10 d0"
PIECES = st.sampled_from([*WORDS.split(), *"05+²():,;|-%é\t\n ", "15", "-2", "\n\n"])


@pytest.mark.slow
@seed(1)
@settings(max_examples=400, deadline=None)
@given(st.lists(PIECES | st.text(max_size=3)), st.sampled_from(["", " "]), st.booleans())
def test_any_text_gives_a_sheet_within_the_limits(pieces, glue, indecises):
    sheet = read(glue.join(pieces), game="indecises" if indecises else "eclipse_phase").sheet
    assert all(trait and 0 <= score <= 999 for trait, score in sheet.scores.items())
    assert all(weapon.name and weapon.penetration >= 0 for weapon in sheet.weapons)
