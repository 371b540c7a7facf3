import datetime
from itertools import permutations

import pytest

import locales
from assistant import limits
from assistant.errors import ExplainedError
from assistant.messages import Document
from assistant.sheets import files
from tests.documents import samples
from tests.documents.samples import Percent

NYX = {"cog": 21, "wil": 16, "perception": 55, "pilot:Aéronefs": 45}
KADER = {"cog": 11, "wil": 17, "perception": 41}
ACROSS = [
    ["Nom", "COG", "VOL", "Perception", "Pilotage : Aéronefs"],
    ["Nyx", 21, 16, 55, 45],
    ["Kader", 11, 17, 41, None],
]
DOWN = [["Compétence", "Nyx", "Kader"], *map(list, list(zip(*ACROSS, strict=True))[1:])]
PAIRS = [["COG", 21], ["VOL", 16], ["Perception", 55], ["Pilotage : Aéronefs", 45]]


def csv(rows, separator=",", newline="\n", encoding="utf-8", quote=""):
    lines = (separator.join(f"{quote}{cell or ''}{quote}" for cell in row) for row in rows)
    return Document("fiche.csv", newline.join(lines).encode(encoding))


def xlsx(**tabs):
    return Document("fiche.xlsx", samples.xlsx(**tabs))


def read(document, game="eclipse_phase"):
    return files.read(document, "fr", game)


def scores(document, game="eclipse_phase"):
    return {sheet.who: sheet.sheet.scores for sheet in read(document, game)}


def refusal(document):
    with pytest.raises(ExplainedError) as caught:
        read(document)
    return caught.value.message("en")


SAVED = {
    "comma": csv,
    "french excel": lambda rows: csv(rows, ";", "\r\n", "cp1252"),
    "excel utf-8": lambda rows: csv(rows, ";", "\r\n", "utf-8-sig"),
    "unicode text": lambda rows: Document("fiche.txt", csv(rows, "\t", "\r\n", "utf-16").content),
    "quoted": lambda rows: csv(rows, ", ", quote='"'),
    "titled": lambda rows: csv([["Campagne Firewall, saison 2"], [], *rows, [], ["", ""]], ";"),
    "indented": lambda rows: csv([["", *row] for row in rows]),
    "workbook": lambda rows: xlsx(Feuil1=[[], *([None, *row] for row in rows)]),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize("rows", [ACROSS, DOWN], ids=["across", "down"])
def test_a_party_either_way_up(save, rows):
    assert scores(save(rows)) == {"Nyx": NYX, "Kader": KADER}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize(
    ("rows", "who"),
    [
        (PAIRS, None),
        ([["Compétence", "Valeur"], *PAIRS], None),
        ([["Valeur", "Compétence"], *(pair[::-1] for pair in PAIRS)], None),
        ([["", "Score"], ["Trait", "Base", "Total"], *([a, 1, b] for a, b in PAIRS)], None),
        ([["Nom", "Nyx"], *PAIRS], "Nyx"),
        ([["Nom", "Nyx"], ["Compétence", "Score"], *PAIRS], "Nyx"),
        ([row[1:] for row in ACROSS[:2]], None),
        ([["Nom", "Nyx"], ["COG", 21, "Perception", 55], ["VOL", 16, *PAIRS[3]]], "Nyx"),
        ([["Nom", "Nyx"], ["COG", "VOL"], [21, 16], *PAIRS[2:]], "Nyx"),
        ([["Personnage", "Compétence", "Score"], *(["Nyx", *pair] for pair in PAIRS)], "Nyx"),
    ],
)
def test_one_character(save, rows, who):
    assert scores(save(rows)) == {who: NYX}


def test_the_total_is_the_score():
    (found,) = read(
        csv(
            [
                ["Compétence", "Domaine", "Aptitude", "Base", "Morphe", "Total", "Spécialisation"],
                ["Esquive", "", "RÉF", 30, 5, 55, ""],
                ["Pilotage", "Aéronefs", "RÉF", 25, "", 45, "Drones"],
                ["Lames", "", "SOM", 20, "", "", ""],
            ]
        )
    )
    assert found.sheet.scores == {"fray": 55, "pilot:Aéronefs": 45}
    assert found.sheet.specialisations == {"pilot:Aéronefs": "Drones"}
    assert found.unread == ("Lames ?",)


def test_lists_side_by_side():
    rows = [["Aptitude", "Total", "", "Compétence", "Total"], ["COG", 21, "", "Perception", 55]]
    assert scores(csv([*rows, ["VOL", 16, "", "Pilotage : Aéronefs", 45]])) == {None: NYX}


def test_other_columns_are_read_or_named():
    (found,) = read(
        csv(
            [
                ["Joueur", "Personnage", "Esquive", "Lames", "Armure", "Armes", "Cuisine"],
                ["Léa", "Nyx", "48,0", "beaucoup", "6/8", "Pistolet 2d10+2, PA -2", 30],
            ],
            ";",
        )
    )
    assert found.who == "Nyx"
    assert found.sheet.scores == {
        "fray": 48,
        "energy_armour": 6,
        "kinetic_armour": 8,
        "Cuisine": 30,
    }
    assert [(weapon.name, weapon.penetration) for weapon in found.sheet.weapons] == [
        ("Pistolet", 2)
    ]
    assert found.unread == ("Lames beaucoup",)
    assert found.sheet.notes[0].startswith("Joueur")


def test_armour_that_a_spreadsheet_took_for_a_date_is_not_read():
    (found,) = read(xlsx(Feuil1=[["Esquive", 48], ["Armure", datetime.date(2027, 8, 6)]]))
    assert found.sheet.scores == {"fray": 48}
    assert found.unread


def test_a_tab_for_each_character():
    found = read(xlsx(Nyx=PAIRS, Kader=[["COG", 11]], Butin=[["Or", 12]]))
    assert {sheet.who: sheet.sheet.scores for sheet in found} == {"Nyx": NYX, "Kader": {"cog": 11}}
    assert found[0].unread == ("Butin",)


def test_tabs_that_make_one_sheet():
    book = xlsx(Aptitudes=[["Nom", "Nyx"], *PAIRS[:2]], Compétences=PAIRS[2:])
    assert scores(book) == {"Nyx": NYX}


def test_a_party_in_two_tables_one_under_the_other():
    rows = [*(row[:3] for row in ACROSS), [], *([row[0], *row[3:]] for row in ACROSS)]
    assert scores(csv(rows)) == {"Nyx": NYX, "Kader": KADER}


def test_a_party_under_a_header_of_two_rows():
    assert scores(csv([["Identité", "Valeurs"], *ACROSS])) == {"Nyx": NYX, "Kader": KADER}


def test_a_character_named_like_a_trait():
    assert scores(csv([*ACROSS, ["Sol", 12]])) == {"Nyx": NYX, "Kader": KADER, "Sol": {"cog": 12}}


def test_an_indecises_party():
    rows = [["Nom", "Épée", "Esprit", "Destin"], ["Maëlle", 1, 3, 3], ["Brann", 3, 1, 2]]
    assert scores(csv(rows), "indecises") == {
        "Maëlle": {"Épée": 1, "wits": 3, "destiny": 3},
        "Brann": {"Épée": 3, "wits": 1, "destiny": 2},
    }


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.csv", b"", "no score"),
        ("courses.csv", b"pommes,3\npoires,2", "no score"),
        ("wide.csv", b"COG,1" + b"," * limits.SPREADSHEET_CELLS, "too large"),
        ("huge.csv", b"x" * (limits.FILE_BYTES + 1), "5 MB"),
        ("novel.txt", b"COG 15\n" * 20_000, "characters"),
        ("shares.csv", b"Nom;Esquive;Perception\nNyx;1;0,55", "0,55"),
        ("twice.csv", csv([*ACROSS, ACROSS[1]]).content, "Nyx"),
        ("crowd.csv", csv([ACROSS[0], *([f"P{n}", 1] for n in range(501))]).content, "500"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(name, content, cause):
    assert cause in refusal(Document(name, content))


@pytest.mark.parametrize("order", list(permutations(range(4))), ids=str)
def test_a_linked_aptitude_never_takes_the_skills_total(order):
    rows = [
        ["Compétence", "Aptitude", "Base", "Total"],
        ["Esquive", "RÉF", 20, 35],
        ["Perception", "INT", 25, 40],
    ]
    shuffled = [[row[place] for place in order] for row in rows]
    assert scores(csv(shuffled)) == {None: {"fray": 35, "perception": 40}}


def test_a_list_of_aptitudes_to_the_right_of_the_skills():
    names = ["COG", "COO", "INT", "RÉF", "AST", "SOM", "VOL"]
    rows = [["Compétence", "Total", "Aptitude", "Total"], *(["", "", name, 15] for name in names)]
    rows[1][:2] = "Esquive", 48
    aptitudes = dict.fromkeys(["cog", "coo", "int", "ref", "sav", "som", "wil"], 15)
    assert scores(csv(rows)) == {None: {"fray": 48, **aptitudes}}


@pytest.mark.parametrize("save", [samples.xlsx, samples.xls, samples.ods])
def test_percentages_in_every_kind_of_workbook(save):
    rows = [["Nom", "Perception", "Esquive", "Audace"], ["Nyx", Percent(0.55), Percent(1), 1]]
    found = scores(Document("groupe", save(Feuil1=rows)))
    assert found == {"Nyx": {"perception": 55, "fray": 100, "moxie": 1}}


@pytest.mark.parametrize("date", ["06-août", "6 août", "août-06", "Aug-06", "06/08/2027", "6-Aug"])
def test_a_date_is_no_trait(date):
    across = [["Nom", "Armure", "Audace", "Esquive"], ["Nyx", date, date, 48]]
    for rows in (across, [["Armure", date, "Esquive", 48], ["Audace", date]]):
        (found,) = read(csv(rows, ";"))
        assert found.sheet.scores == {"fray": 48}
        assert date in found.unread[0]


@pytest.mark.parametrize("label", ["N°", "#", "ID", "", "Ordre"])
def test_row_numbers_are_no_trait(label):
    def numbered(rows):
        return csv([[number or label, *row] for number, row in enumerate(rows)])

    assert scores(numbered(ACROSS)) == {"Nyx": NYX, "Kader": KADER}
    assert scores(numbered([["Compétence", "Valeur"], *PAIRS])) == {None: NYX}


def test_without_a_total_the_parts_add_up():
    rows = [["Compétence", "Base", "Morphe"], ["Esquive", 40, 10], ["Perception", 45, ""]]
    assert scores(csv(rows)) == {None: {"fray": 50, "perception": 45}}


HEADER, NYX_ROW, SPY_ROW = ["Nom", "Perception", "Esquive"], ["Nyx", 55, 48], ["Espion", 71, 62]


@pytest.mark.parametrize(
    "document",
    [
        csv([["PNJ", *HEADER[1:]], SPY_ROW]),
        csv([["Mes PNJ"], HEADER, SPY_ROW]),
        csv([[*HEADER, "Type"], [*NYX_ROW, "PJ"], [*SPY_ROW, "PNJ"]]),
        csv([["PNJ ?", *HEADER], ["non", *NYX_ROW], ["oui", *SPY_ROW]]),
        csv([HEADER, NYX_ROW, ["Espion (PNJ)", 71, 62]]),
        csv([HEADER, NYX_ROW, ["PNJ"], SPY_ROW]),
        csv([["PJ"], HEADER, NYX_ROW, ["PNJ"], HEADER, SPY_ROW]),
        csv([["Nom", "Nyx", "Espion"], ["Rôle", "", "PNJ"], ["Esquive", 48, 62]]),
        csv([["PNJ", "Espion"], ["Esquive", 62]]),
        csv([["PNJ", "Compétence", "Score"], ["Espion", "Esquive", 62]]),
        csv([["Personnages non-joueurs"], ["Nom", "Espion"], ["Esquive", 62]]),
        xlsx(PJ=[HEADER, NYX_ROW], PNJ=[HEADER, SPY_ROW]),
        Document("mes_pnj.csv", csv([HEADER, SPY_ROW]).content),
        Document("a.csv", csv([HEADER, SPY_ROW]).content, "voici mes PNJ"),
        Document("a.txt", b"Esquive 62", "PNJ Espion"),
        Document("a.txt", b"PNJ\nEspion\nEsquive 62"),
        Document("a.txt", b"Nyx\nEsquive 48\n\nPNJ : Espion\nEsquive 62"),
        Document("a.txt", b"Nyx\nEsquive 48\n\nPNJ\n\nEspion\nEsquive 62"),
    ],
)
def test_what_makes_a_non_player_character(document):
    roles = {sheet.who: sheet.npc for sheet in read(document)}
    assert roles in ({"Espion": True}, {"Nyx": False, "Espion": True})
    assert ("Nyx" in roles) == (b"Nyx" in document.content or document.name.endswith("xlsx"))


def test_a_wrapped_stat_block_is_no_spreadsheet():
    text = "Rôdeur\nCompétences : Escalade 45, Armes\ncinétiques 50, Perception\n45, Natation 60"
    assert scores(Document("a.txt", text.encode())) == {
        "Rôdeur": {"climbing": 45, "kinetic_weapons": 50, "perception": 45, "swimming": 60}
    }


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        (["Nom :", "Esquive", "Armes cinétiques"], "ABC"),
        ([], ["Name", "Fray_Total", "KineticWeapons"]),
    ],
    ids=["printed labels", "named fields"],
)
def test_a_pdf_form(labels, names):
    page = [(50, 700 - 20 * line, label) for line, label in enumerate(labels)]
    typed = enumerate(zip(names, ["Nyx", "48", "60"], strict=True))
    form = samples.pdf(page, fields=[(200, 700 - 20 * line, *field) for line, field in typed])
    assert scores(Document("a.pdf", form)) == {"Nyx": {"fray": 48, "kinetic_weapons": 60}}


def test_reading_stops_when_its_time_is_spent(monkeypatch):
    monkeypatch.setattr(limits, "FILE_SECONDS", 0)
    assert "too heavy" in refusal(csv([ACROSS[0], *([f"P{n}", 1, 2, 3, 4] for n in range(400))]))


def test_the_largest_party_is_read_in_time():
    header = [
        "Nom",
        *(names[0] for names in locales.terms("fr", "eclipse_phase", "traits").values()),
    ]
    rows = ([f"P{n}", *[15] * (len(header) - 1)] for n in range(limits.CHARACTERS_PER_TABLE))
    assert len(read(csv([header, *rows]))) == limits.CHARACTERS_PER_TABLE
