import datetime
import io
import zipfile
from itertools import permutations

import pytest
from openpyxl import Workbook

from assistant import limits
from assistant.messages import Document
from assistant.sheets import files
from assistant.sheets.files import SheetFileError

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
    book, content = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    book.save(content)
    return Document("fiche.xlsx", content.getvalue())


def read(document, game="eclipse_phase"):
    return files.read(document, "fr", game)


def scores(document, game="eclipse_phase"):
    return {sheet.who: sheet.sheet.scores for sheet in read(document, game)}


def refusal(document):
    with pytest.raises(SheetFileError) as caught:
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
    assert found.unread == ("Joueur", "Lames beaucoup")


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


def zipped(**members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.csv", b"", "no score"),
        ("courses.csv", b"pommes,3\npoires,2", "no score"),
        ("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "no score"),
        ("fiche.pdf", b"%PDF-1.7", "PDF"),
        ("fiche.xls", b"\xd0\xcf\x11\xe0\xa1\xb1", "XLSX"),
        ("fiche.ods", zipped(mimetype="x"), "XLSX"),
        ("cut.xlsx", xlsx(Feuil1=PAIRS).content[:900], "XLSX"),
        ("bomb.xlsx", zipped(sheet=bytes(limits.UNPACKED_BYTES + 1)), "too large"),
        ("wide.csv", b"COG,1" + b"," * limits.SPREADSHEET_CELLS, "too large"),
        ("huge.csv", b"x" * (limits.FILE_BYTES + 1), "5 MB"),
        ("novel.txt", b"COG 15\n" * 20_000, "characters"),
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
