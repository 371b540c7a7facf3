import io

import pytest
from openpyxl import Workbook

from assistant.messages import Document, Kind
from assistant.requests.table import ChooseGame
from assistant.sheets.thresholds import read_grid, written
from rules.games import GAMES
from rules.rulings import RefusedError

TERMS = GAMES["indecises"].terms
SCALE = {0: (40, 60, 80, 100), 1: (35, 55, 75, 95), 2: (30, 50, 70, 90)}


@pytest.mark.parametrize(
    "text",
    [
        "0 40 60 80 100\n1 35 55 75 95\n2 30 50 70 90",
        "Grille 2013, d100\n\nNiveau;Passe;Correct;Classe;Parfait\r\n0;40;60;80;100\r\n;;;;\r\n"
        "1;35;55;75;95\r\n2;30;50;70;90\r\n",
        '"0","40","60","80","100"\n"1","35","55","75","95"\n"2","30","50","70","90"',
        "niveau 0 : 40-59, 60-79, 80-99, 100\nniveau 1 : 35 à 54, 55 à 74, 75 à 94, 95+\n"
        "niveau 2 : 30 – 49, 50 – 69, 70 – 89, 90 – 100",
        "| 2 | 90 | 70 | 50 | 30 |\n| 1 | 95 | 75 | 55 | 35 |\n| 0 | 100 | 80 | 60 | 40 |",
        "Niveau\t0\t1\t2\nPasse\t40\t35\t30\nCorrect\t60\t55\t50\nClasse\t80\t75\t70\n"
        "Parfait\t100\t95\t90",
        "0.0,40.0,60.0,80.0,100.0\n1,35,55,75,95\n2;30,00;50,00;70,00;90,00",
        "Parfait,Classe,Correct,Passe,Niveau\n100,80,60,40,0\n95,75,55,35,1\n90,70,50,30,2",
        written(SCALE),
        "grille : 0 : 40 60 80 100 ; 1 : 35 55 75 95 ; 2 : 30 50 70 90",
    ],
)
def test_a_grid_as_people_write_it(text):
    assert read_grid(text, TERMS) == SCALE


@pytest.mark.parametrize(
    "text",
    [
        "",
        "0 40 60 80",
        "7 40 60 80 100",
        "0 40 80 60 100",
        "0 40 60 80 100\n0 35 55 75 95",
        "0 40 60 80 100\n1 35 55 75",
        "Esprit 3, Vitalité 1, Perception 2, Épée 1, Destin 3",
    ],
)
def test_what_is_no_grid_is_refused(text):
    with pytest.raises(RefusedError, match="bad_grid"):
        read_grid(text, TERMS)


def workbook(text):
    book, content = Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append([int(cell) if cell.isdigit() else cell for cell in line.split(";")])
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "saved", [lambda text: text.encode("cp1252"), lambda text: text.encode("utf-16"), workbook]
)
def test_a_grid_comes_as_a_file_and_is_shown_as_read(table, saved):
    table.ask("Hugo", ChooseGame("indecises"))
    content = saved("Niveau;Ça passe;Correct;Classe;Parfait\n0;40;60;80;100\n")
    assert table.say("Hugo", Document("grille", content)).text.plain().endswith("40, 60, 80, 100")
    assert table.state.settings.scale == {0: SCALE[0]}


def test_a_file_with_a_faulty_grid_is_told_what_a_grid_needs(table):
    table.ask("Hugo", ChooseGame("indecises"))
    reply = table.say("Hugo", Document("grille.csv", b"0;40;60;80;100\n1;35;;75;95\n"))
    assert reply.kind is Kind.ERROR
    assert "4 seuils" in reply.text.plain()


def test_the_house_scale_is_named_in_opposed_odds(table):
    for line in ("on joue aux Indécises", "barème maison", "fiche de Maëlle : Esprit 3"):
        table.say("Hugo", line)
    table.say("Hugo", "fiche d'Arthur : Esprit 1")
    reply = table.say("Hugo", "chances de Maëlle en Esprit contre Esprit d'Arthur")
    assert "des cas (barème maison)" in reply.text.plain()
