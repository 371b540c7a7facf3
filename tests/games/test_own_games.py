"""A table's own game, from the examples of docs/games.md and from files with mistakes."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.game_files import GameFileError
from assistant.game_files.reading import read_game
from assistant.messages import Document, Kind
from assistant.requests.characters import Adjust
from assistant.requests.rolls import Attempt, Roll
from assistant.requests.table import ChooseGame, ListGames, SeatGameMaster, ShowHistory, Undo
from assistant.requests.upkeep import Rest
from assistant.table.storage import backups
from rules.check import Check
from rules.definition import Definition
from rules.games import SHIPPED

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "games.md").read_text(encoding="utf-8")
BRUME, CAMPAIGN = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
FATE = """name = "Fate"
skills = ["Athlétisme", "Combat"]
[test]
mechanic = "roll_over"
dice = "4dF"
[scores]
lowest = -2
untrained = 0
[grades]
style = { success = true, critical = true, margin_from = 3, name = "réussite avec style" }
success = { success = true, margin_from = 1 }
tie = { success = true, name = "égalité" }
[situations]
Formidable = { target = 5 }
"""


def send(table, source, player="Léa", encoding="utf-8"):
    return table.say(player, Document("jeu.toml", source.encode(encoding)))


def plain(reply):
    return reply.text.plain().replace("\u00a0", " ")


def test_the_pool_game_of_the_manual_plays_as_shown(table):
    assert plain(send(table, BRUME)) == "Jeu de la table : Brume."
    exchanges = re.search(r"```console\n> (.*?)```", PAGE, re.DOTALL)[1].split("\n> ")
    for exchange, dice in zip(exchanges, ([], [9, 4, 10], []), strict=True):
        said, _, shown = exchange.strip().partition("\n")
        reply = table.say("Léa", said, dice)
        assert plain(reply) == shown or (not shown and reply.kind is Kind.UPDATE)
    assert table.say("Léa", "chances en Rituels").facts["chance"] == pytest.approx(1 - 0.7**2)


def test_the_manual_names_every_key():
    from msgspec import inspect

    def keys(shape, seen):
        for member in getattr(shape, "types", [getattr(shape, "value_type", shape)]):
            if isinstance(member, inspect.StructType) and member.cls not in seen:
                for field in member.fields:
                    yield field.encode_name
                    if field.name not in ("options", "situations"):
                        yield from keys(field.type, {*seen, member.cls})

    undocumented = {
        key
        for key in keys(inspect.type_info(Definition), set())
        if not re.search(rf"`\[?{key}\]?`", PAGE)
    }
    assert undocumented == {"options"}  # They are for shipped games.


@pytest.mark.parametrize(
    ("said", "dice", "roll", "grade"),
    [
        ("Combat difficulté 3", [3, 3, 3, 3], 4, "style"),
        ("Combat difficulté 3", [3, 3, 2, 2], 2, "success"),
        ("Combat contre 3", [3, 1, 3, 2], 1, "tie"),
        ("jet de Combat Formidable", [3, 3, 2, 2], 2, "failure"),
        ("Athlétisme difficulté 1, j'ai fait -2", [], -2, "failure"),
        ("Combat difficulté 1, j'ai fait +1, 0, -1, -1", [], -1, "tie"),
        ("Combat difficulté 1, j'ai fait -1, +1, +1, +1", [], 2, "style"),
    ],
)
def test_fate(table, said, dice, roll, grade):
    send(table, FATE)
    table.say("Léa", "ma fiche : Combat +2")
    (test,) = table.say("Léa", said, dice).facts["tests"]
    assert (test["roll"], test["grade"]) == (roll, grade)


def test_a_tables_own_game_has_added_dice_kinds_of_damage_and_rests(table):
    send(
        table,
        """name = "Cendres"
skills = ["Combat"]
damage_kinds = ["feu"]
[test]
mechanic = "roll_over"
dice = "2d10"
[situations]
"galvanisé" = { dice = "1d6", lasting = true }
[gauges]
"Vitalité" = { counts_down = true }
[rests]
long = { eases = { "Vitalité" = 3 }, ends = ["galvanisé"] }
""",
    )
    table.say("Léa", "je joue Lyra")
    table.say("Léa", "ma fiche : Combat 2, Vitalité 20, vulnérable au feu")
    table.say("Léa", "je suis galvanisé")
    assert "galvanisé +5" in plain(table.say("Léa", "jet de Combat", [5, 1, 1]))
    table.ask("Léa", Adjust((None,), "Vitalité", "suffer", 4, kind="feu"))
    assert "15 sur 20" in plain(table.ask("Léa", Rest((None,), "long")))
    assert not table.state.sheets["Lyra"].effects


def test_a_correction_adds_to_a_pool_without_rolling_it_again(table):
    send(table, BRUME)
    table.say("Léa", "ma fiche : Corps 1, Bagarre 1")
    table.say("Léa", "jet de Bagarre", [2, 8])
    assert table.say("Léa", "non, c'était à +1", [9]).facts["tests"][0]["roll"] == 2
    assert table.say("Léa", "non, c'était à -1").facts["tests"][0]["roll"] == 0
    assert table.say("Léa", "non, c'était à +1").facts["tests"][0]["roll"] == 2


def test_an_extension_keeps_the_sheets_and_the_words_of_its_game(table):
    table.ask("Léa", ChooseGame("dnd5"))
    table.say("Léa", "ma fiche : SAG 14, Discrétion +5")
    send(table, CAMPAIGN)
    (test,) = table.say("Léa", "Navigation DD 12 en pleine tempête", [15, 9]).facts["tests"]
    assert (test["score"], test["advantage"], test["success"]) == (2, -1, False)
    assert table.say("Léa", "jet de Discrétion à couvert").facts["tests"][0]["modifier"] == 2


def test_only_the_game_master_sends_a_game(table):
    table.ask("Hugo", SeatGameMaster())
    assert send(table, BRUME).kind is Kind.ERROR
    assert table.state.game_files == {}


def test_the_home_folder_is_read_afresh_and_the_table_keeps_its_copy(table):
    table.ask("Léa", ListGames())
    file = table.home / "ma-brume.toml"
    file.write_text(BRUME, encoding="utf-8")
    assert "Brume" in table.ask("Léa", ListGames()).facts["games"]
    table.say("Léa", "on joue à brume")
    table.say("Léa", "ma fiche : Corps 4")
    table.say("Léa", "jet de Corps", [9, 9, 9, 9])
    file.write_text(BRUME.replace("triomphe", "exploit"), encoding="utf-8")
    table.ask("Léa", ChooseGame("Brume"))
    file.unlink()
    assert "exploit" in plain(table.say("Léa", "jet de Corps", [9, 9, 9, 9]))
    assert "triomphe" in plain(table.ask("Léa", ShowHistory()))
    table.ask("Léa", ChooseGame("dnd5"))
    assert table.ask("Léa", ChooseGame("Brume")).kind is Kind.UPDATE


def test_another_table_does_not_see_it(table):
    send(table, BRUME)
    for name in ("Brume", table.state.setup.game):
        assert table.ask("Léa", ChooseGame(name), table="other").kind is Kind.ERROR


@pytest.mark.slow
def test_a_backup_carries_the_game_even_once_it_is_undone(table, tmp_path):
    send(table, FATE)
    table.ask("Léa", Roll((Attempt(None, Check(score=9, target=1)),)))
    table.ask("Léa", Undo(2))
    saved = tmp_path / "table.json"
    saved.write_bytes(backups.encoded(table.souffleur.store, table.name))
    script = """if True:
        import sys, pathlib
        from assistant.requests.table import ShowHistory
        from assistant.table.storage import backups
        from tests.conftest import PlayedTable
        saved = pathlib.Path(sys.argv[1])
        table = PlayedTable(saved.parent / "elsewhere")
        backups.restore(table.souffleur.store, backups.decoded(saved.read_bytes()), table.name)
        assert "avec style" in table.ask("A", ShowHistory()).text.plain()
    """
    subprocess.run([sys.executable, "-c", script, saved], cwd=ROOT, check=True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows(table, encoding):
    send(table, BRUME.replace("\n", "\r\n").replace(" =", "\u00a0="), encoding=encoding)
    table.say("Léa", "ma fiche : Corps 1, Discrétion 1")
    assert table.say("Léa", "jet de Furtivité").facts["tests"][0]["score"] == 2


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("success_from = 8", "succes_from = 8", "« success_from »"),
        ("[skills]", "[skill]", "« skills »"),
        ('"count_successes"', '"count_success"', "« count_successes »"),
        ('Rituels = "Esprit"', 'Rituels = "Espri"', "« Esprit »"),
        ("margin_from = 3", "marge_from = 3", "« margin_from »"),
        ("fewest_dice = 1", 'fewest_dice = "1"', "nombre entier"),
        ("success_from = 8", "success_from = 11", "de 2 à 10"),
        ('dice = "1d10"', 'dice = "5d10"', "un seul dé"),
        ('dice = "1d10"', 'dice = "1d99999"', "1d99999"),
        ('dice = "1d10"', "dice = “1d10”", "guillemets droits"),
        ('"Discrétion" =', "Discrétion =", "accent"),
        ("untrained = 0", 'stats = ["Or"]', "en tête"),
        ('"ardu" = { target = 3 }', '"ardu (3)" = 1', "parenthèse"),
        ('"échec" = { success = false }', "exploit = { success = true }", "ne sortirait jamais"),
        ('"échec" = { success = false }', "rate = {}", "« success »"),
        ('Rituels = "Esprit"', 'Bagarre = "Esprit"', "déjà"),
        ("format = 1", "format = 2", "plus récente"),
    ],
)
def test_a_mistake_is_named_with_its_line(table, right, wrong, named):
    line = BRUME[: BRUME.index(right)].count("\n") + 1
    reply = send(table, BRUME.replace(right, wrong))
    assert reply.kind is Kind.ERROR
    assert f"ligne {line} :" in plain(reply)
    assert named in plain(reply)
    assert table.state.setup.game == "eclipse_phase"


VALUES = st.sampled_from(
    ["0", "-1", "9999", "1.5", "true", '""', '"x"', "[]", "[1]", '["x"]', "{}", "{ a = 1 }"]
)


@given(st.sampled_from([BRUME, FATE, CAMPAIGN]), st.data())
def test_any_value_anywhere_is_read_or_explained(source, data):
    values = list(re.finditer(r'(?<== )("[^"]*"|[-\w]+|\[.*?\]|\{.*\})', source))
    value = data.draw(st.sampled_from(values))
    try:
        read_game(source[: value.start()] + data.draw(VALUES) + source[value.end() :])
    except GameFileError as error:
        assert "game_file" not in error.message("en")  # noqa: PT017


@pytest.mark.slow
def test_a_table_reads_no_file_of_another_game(tmp_path):
    script = """if True:
        import pathlib, sys
        from tests.conftest import PlayedTable
        sys.addaudithook(lambda event, details: event == "open" and print(details[0]))
        PlayedTable(pathlib.Path(sys.argv[1])).say("Léa", "jet de Perception à -10")
    """
    command = [sys.executable, "-c", script, tmp_path]
    opened = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout
    parts = {part for line in opened.splitlines() for part in Path(line).parts}
    assert parts.intersection(SHIPPED) == {"eclipse_phase"}
