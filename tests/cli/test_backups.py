import os

import pytest


@pytest.fixture
def played(souffleur):
    souffleur("--player", "Léa", stdin="je joue Nyx\nj'ai 55 en Perception\n")
    souffleur("--player", "Marc", stdin="je joue Kader\nj'ai 41 en Perception\n")
    return souffleur


def test_a_backup_brings_a_deleted_table_back(played, tmp_path):
    before = played("historique").out
    assert played("backup", "table.json").status == 0
    assert os.name != "posix" or (tmp_path / "table.json").stat().st_mode & 0o077 == 0
    assert played("delete-table", "--yes").status == 0
    assert "Aucune table" in played("tables").out
    assert "2 personnages" in played("restore", "table.json").out
    assert played("historique").out == before


def test_a_backup_names_itself_and_restores_under_another_name(played, tmp_path):
    played("backup")
    (path,) = tmp_path.glob("souffleur-local-*.json")
    played("restore", path.name, "--table", "copie")
    assert [line.split(" : ")[0] for line in played("tables").out.splitlines()] == [
        "copie",
        "local",
    ]


@pytest.mark.parametrize(
    "command", ["delete-table", "delete-player Léa", "restore table.json", "backup table.json"]
)
def test_nothing_is_lost_without_a_yes(played, tmp_path, command):
    played("backup", "table.json")
    played("nouveau PNJ Garde : Perception 45")
    before = played("tables").out, (tmp_path / "table.json").read_bytes()
    run = played(*command.split(), stdin="oui\n")
    assert run.status == 1
    assert "--yes" in run.err
    assert (played("tables").out, (tmp_path / "table.json").read_bytes()) == before


def test_a_player_is_erased_from_every_table(played):
    played("--table", "autre", "--player", "Léa", "2d6")
    assert played("delete-player", "lea", "--yes").status == 0
    assert "Léa" not in played("tables").out
    assert "1 personnage (Marc)" in played("tables").out


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("restore absent.json", "absent.json"),
        ("restore other.json --yes", "other.json"),
        ("backup --table ailleurs", "ailleurs"),
        ("backup no/such/folder.json", "folder.json"),
        ("delete-player Zoé --yes", "Zoé"),
    ],
)
def test_a_refusal_names_its_cause(played, tmp_path, command, named):
    (tmp_path / "other.json").write_text('{"name": "package"}')
    run = played(*command.split())
    assert run.status == 1
    assert named in run.err
    assert "2 personnages" in played("tables").out


def test_a_backup_needs_no_extension(played, tmp_path):
    assert played("backup", "campagne").status == 0
    assert played("restore", "campagne", "--table", "copie").status == 0


def test_a_yes_with_a_value_erases_nothing(played):
    assert played("delete-table", "--yes=no").status == 2
    assert "local" in played("tables").out


def test_a_backup_leaves_no_table_out_in_silence(played, tmp_path):
    played("--table", "mardi", "je joue Ilan")
    assert "mardi" in played("backup", "table.json").out
    played("backup")
    saved = sorted(path.name.split("-")[1] for path in tmp_path.glob("souffleur-*.json"))
    assert saved == ["local", "mardi"]


@pytest.mark.parametrize("name", ["souffleur.sqlite3", "souffleur.sqlite3-wal", "config.toml"])
def test_a_backup_never_replaces_souffleurs_own_files(played, tmp_path, name):
    (store,) = tmp_path.rglob("souffleur.sqlite3")
    roundabout = store.parent / ".." / store.parent.name / name
    assert played("backup", str(roundabout), "--yes").status == 1
    assert "2 personnages" in played("tables").out
