"""Format 1 is copied, then converted all at once or not at all. So are its files."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from assistant import formats
from assistant.messages import Document
from assistant.table.storage import backups, erasing
from assistant.table.storage.migration import copy_path
from assistant.table.storage.store import FILE_NAME
from rules.dice import Throw

FOLDER = Path(__file__).parent
KILLED_MIDWAY = """
import itertools, os, pathlib, sys
from assistant.table.storage import migration, store
convert, rows = migration.converted, itertools.count()
migration.converted = lambda *row: os._exit(9) if next(rows) == 100 else convert(*row)
store.Store(pathlib.Path(sys.argv[1]), "fr").load("indecises")
"""


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*connection.iterdump(), connection.execute("PRAGMA user_version").fetchone()]


@pytest.fixture
def old(table):
    table.home.mkdir()
    with closing(sqlite3.connect(table.home / FILE_NAME)) as connection:
        connection.executescript((FOLDER / "1.sql").read_text(encoding="utf-8"))
    return table.home / FILE_NAME


def test_a_copy_is_kept_as_it_was(table, old):
    before = dump(old)
    assert backups.tables(table.souffleur.store)
    assert dump(copy_path(old, 1)) == before
    assert dump(old)[-1] == (formats.FORMAT,)


def test_what_is_deleted_does_not_linger_in_the_copy(table, old):
    erasing.delete_table(table.souffleur.store, "indecises")
    assert not copy_path(old, 1).exists()


@pytest.mark.slow
def test_a_kill_leaves_the_store_as_it_was(table, old):
    before = dump(old)
    command = [sys.executable, "-c", KILLED_MIDWAY, str(table.home)]
    assert subprocess.run(command, cwd=FOLDER.parents[1], check=False).returncode == 9
    assert dump(old) == before
    assert len(backups.tables(table.souffleur.store)) == 3


def test_a_backup_of_format_1_is_restored(table):
    backup = backups.decoded((FOLDER / "1.backup.json").read_bytes())
    backups.restore(table.souffleur.store, backup, table.name)
    thrown = [entry.roll.throw for entry in backup.entries if hasattr(entry.roll, "throw")]
    assert [str(each.dice) for each in thrown] == ["4d6kh3-1d10*3/2+1"]
    assert "2d10+4" in table.say("Léa", "montre ma fiche").text.plain()
    assert table.say("Léa", "en fait c'était à -20").facts["tests"][0]["modifier"] == -20


def test_an_old_throw_keeps_its_total():
    pools = [
        {"count": 4, "sides": 6, "keep": 3},
        {"count": 1, "sides": 10, "factor": -3, "divisor": 2},
    ]
    old = {"dice": {"pools": pools, "bonus": 1}, "faces": [[1, 6, 3, 3], [7]]}
    throw = msgspec.json.decode(formats.converted(json.dumps(old), 1), type=Throw)
    assert throw.total == 12 - 10 + 1


def test_a_sheet_exported_in_format_1_is_imported(table):
    damage = {"pools": [{"count": 2, "sides": 10}], "bonus": 4}
    sheet = {"weapons": [{"name": "Pistolet", "skill": "kinetic_weapons", "damage": damage}]}
    saved = {"souffleur": 1, "game": "eclipse_phase", "name": "Nyx", "sheet": sheet}
    table.say("Léa", Document("Nyx.json", json.dumps(saved).encode()))
    assert str(table.state.sheets["Nyx"].weapons[0].damage) == "2d10+4"
