"""A store of each format that was ever released opens whole. Its dump is never edited."""

import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from assistant.formats import FORMAT
from assistant.messages import Kind, Standing
from assistant.requests.table import ExportRecord, Undo
from assistant.table.model.state import Table
from assistant.table.storage import backups
from assistant.table.storage.journal import Journal
from assistant.table.storage.store import FILE_NAME

FOLDER = Path(__file__).parent
IN_EVERY_DUMP = {"eclipse-phase", "english", "indecises"}


@pytest.fixture(params=sorted(int(dump.stem) for dump in FOLDER.glob("*.sql")))
def old(table, request):
    table.home.mkdir()
    with closing(sqlite3.connect(table.home / FILE_NAME)) as connection:
        connection.executescript((FOLDER / f"{request.param}.sql").read_text(encoding="utf-8"))
    table.name = "eclipse-phase"
    table.now += 365 * 24 * 3600
    return table


def holds(read, stored):
    """A later release may add to what it reads. Decoding would drop a renamed field in silence."""
    if isinstance(stored, dict):
        return all(key in read and holds(read[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(read) == len(stored) and all(map(holds, read, stored))
    return read == stored


def test_every_format_has_its_dump():
    assert all((FOLDER / f"{version}.sql").exists() for version in range(1, FORMAT + 1))


def test_nothing_in_it_is_dropped(old):
    store, as_json = old.souffleur.store, msgspec.json.decode
    with closing(sqlite3.connect(store.path)) as unopened:
        entries = unopened.execute("SELECT id, table_id, status FROM journal").fetchall()
    with store.transaction(write=False) as connection:
        assert connection.execute("SELECT id, table_id, status FROM journal").fetchall() == entries
        parts = connection.execute("SELECT table_id, patch FROM state").fetchall()
        read = [(store.load(table), patch) for table, patch in parts]
        deeds = connection.execute("SELECT table_id, id, deed FROM journal").fetchall()
        read += [(Journal(connection, table).get(id_).body, body) for table, id_, body in deeds]
    assert len(read) > 100
    for value, stored in read:
        given = {key: part for key, part in as_json(stored).items() if part is not None}
        assert holds(as_json(msgspec.json.encode(value)), given), stored


def test_every_record_can_be_told(old):
    names = backups.tables(old.souffleur.store)
    assert IN_EVERY_DUMP.issubset(names)
    for name in names:
        lines = old.ask("Hugo", ExportRecord(), table=name).document.content.count(b"\n")
        assert lines > (10 if name in IN_EVERY_DUMP else 5)


def test_the_fight_goes_on_where_it_stopped(old):
    roll = old.say("Léa", "", id="furtif dans le noir")
    assert "82 > 28" in roll.text.plain()
    (flip,) = (button for button in roll.buttons if "inverser" in button.label)
    assert old.press("Léa", flip).facts["tests"][0]["success"]
    assert "Nyx prend 16 dégâts" in old.say("Hugo", "oui").text.plain()
    state = old.say("Salon", "où en est-on ?", table="room", standing=Standing.HOST).text.plain()
    assert "Nyx agit" in state
    assert "Assassin" in old.state.characters.keys() - state.split()


def test_an_evening_can_still_be_wholly_undone(old):
    old.name = "indecises"
    while old.ask("Hugo", Undo()).kind is Kind.UPDATE:
        pass
    assert old.state == Table()
