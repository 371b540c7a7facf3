"""Nothing acknowledged is lost, nothing is half done, and each fault has its message."""

import os
import random
import resource
import sqlite3
import stat
import tempfile
import time
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from assistant.messages import Kind
from assistant.table.storage.store import FILE_NAME, Store

NOBODY = 65534
BLOW = "Nyx prend 1 dégât"


def seated(child):
    for words in ("je joue Nyx", "j'ai 900 en Endurance"):
        assert child.do(say=words)["kind"] == "update"
    return child


def blows(home):
    """As a new process finds them. The sheet and the journal must agree."""
    with closing(Store(home, "fr")) as store, store.transaction(write=False) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        query = """SELECT count(*) FROM journal WHERE deed LIKE '%"Adjusted"%'"""
        (written,) = connection.execute(query).fetchone()
        assert store.load("table").sheets["Nyx"].gauge("damage") == written
    return written


@pytest.mark.slow
def test_killed_at_each_write_of_a_request_it_has_done_none_of_it(spawn, tmp_path):
    seated(spawn(tmp_path)).kill()
    for statement in count(1):
        child = spawn(tmp_path)
        child.do(die_at=statement)
        if child.do(say=BLOW, id="sent again after each death"):
            break
        assert blows(tmp_path) == 0
    assert statement > 3
    assert blows(tmp_path) == 1


@pytest.mark.slow
def test_killed_at_any_moment_it_has_kept_what_it_acknowledged(spawn, tmp_path):
    seated(spawn(tmp_path)).kill()
    moments = random.Random(1)
    for _ in range(5):
        before, child = blows(tmp_path), spawn(tmp_path)
        child.do(say=BLOW)
        for _ in range(100):
            child.send(say=BLOW)
        time.sleep(moments.uniform(0, 0.05))
        child.kill()
        acknowledged = 1 + len(list(iter(child.receive, None)))
        assert blows(tmp_path) - before in (acknowledged, acknowledged + 1)


@pytest.mark.slow
def test_two_processes_write_at_once(spawn, tmp_path):
    children = [spawn(tmp_path / "new"), spawn(tmp_path / "new")]
    for child in children:  # They also race to create the file.
        for words in ("je joue Nyx", "j'ai 900 en Endurance", *[BLOW] * 60):
            child.send(say=words)
    assert {child.receive()["kind"] for child in children for _ in range(62)} == {"update"}
    assert blows(tmp_path / "new") == 120


@pytest.mark.slow
def test_a_disk_that_fills_and_is_then_freed(spawn, tmp_path):
    child = seated(spawn(tmp_path))
    child.do(cap="RLIMIT_FSIZE", at=300_000)
    replies = [child.do(say=BLOW) for _ in range(400)]
    refusals = {reply["text"] for reply in replies if reply["kind"] != "update"}
    assert len(refusals) == 1
    assert "disque est plein" in refusals.pop()
    assert child.do(say="on commande des pizzas ?", addressed=False)["kind"] == "silence"
    child.do(cap="RLIMIT_FSIZE", at=resource.RLIM_INFINITY)
    replies.append(child.do(say=BLOW))
    assert replies[-1]["kind"] == "update"
    assert blows(tmp_path) == sum(reply["kind"] == "update" for reply in replies)


@pytest.mark.slow
def test_a_disk_that_is_full_from_the_start(spawn, tmp_path):
    child = spawn(tmp_path)
    child.do(cap="RLIMIT_FSIZE", at=0)
    assert "disque est plein" in child.do(say="je joue Nyx")["text"]
    child.do(cap="RLIMIT_FSIZE", at=resource.RLIM_INFINITY)
    seated(child)


@pytest.fixture
def reachable():
    """A folder that an ordinary user can reach, which pytest's own are not under root."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@pytest.mark.slow
@pytest.mark.parametrize("locked", ["the folder", "the file"])
def test_read_only_until_it_is_put_right(spawn, reachable, locked):
    child = seated(spawn(reachable))
    child.do(say=BLOW)
    if os.geteuid() == 0:  # Permissions do not stop root.
        for path in (reachable, *reachable.iterdir()):
            os.chown(path, NOBODY, NOBODY)
    child.do(as_owner_of=str(reachable))
    target = reachable if locked == "the folder" else reachable / FILE_NAME
    mode = target.stat().st_mode
    target.chmod(mode & ~stat.S_IWUSR)
    assert "droit d’écrire" in child.do(say=BLOW)["text"]
    target.chmod(mode)
    assert child.do(say=BLOW)["kind"] == "update"
    assert blows(reachable) == 2


def run(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def overwrite(path, start, garbage):
    content = path.read_bytes()
    path.write_bytes(content[:start] + garbage + content[start + len(garbage) :])


def of_another_program(path):
    path.unlink()
    run(path, "CREATE TABLE recipes (name)")


DAMAGE = {
    "not a database": lambda path: path.write_bytes(b"Liste de courses" * 100),
    "cut short": lambda path: os.truncate(path, path.stat().st_size // 2),
    "schema overwritten": lambda path: overwrite(path, 100, b"\xff" * 3000),
    "pages overwritten": lambda path: overwrite(path, 4096, b"\xff" * 20_000),
    "a sheet garbled": lambda path: run(path, "UPDATE state SET patch = substr(patch, 1, 20)"),
    "bytes that are no text": lambda path: run(path, "UPDATE state SET patch = x'ff' || patch"),
    "an entry garbled": lambda path: run(path, "UPDATE journal SET status = 'l1ve'"),
    "a table gone": lambda path: run(path, "DROP TABLE rolled"),
    "another program's": of_another_program,
}
LATER_RELEASES = {
    "a later format": lambda path: run(path, "PRAGMA user_version = 999"),
    "a game to come": lambda path: run(
        path, "UPDATE state SET patch = replace(patch, 'eclipse_phase', 'to_come')"
    ),
}


@pytest.mark.parametrize("fault", DAMAGE | LATER_RELEASES)
def test_a_file_that_we_cannot_read_is_refused_and_left_untouched(party, fault):
    party.restart()
    path = party.home / FILE_NAME
    (DAMAGE | LATER_RELEASES)[fault](path)
    content = path.read_bytes()
    said = party.say("Léa", "jet de Perception").text.plain()
    assert ("abîmé" if fault in DAMAGE else "plus récente") in said
    chatter = party.say("Léa", "on commande des pizzas ?", addressed=False, id="1")
    assert chatter.kind is Kind.SILENCE
    party.restart()
    assert path.read_bytes() == content


def test_only_the_owner_can_read_the_data_whatever_the_umask(table):
    usual = os.umask(0)
    try:
        table.say("Léa", "je joue Nyx")
    finally:
        os.umask(usual)
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (table.home, *table.home.iterdir())]
    assert modes == [0o700, 0o600, 0o600, 0o600]
