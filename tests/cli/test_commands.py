import os
import re
import shlex
import shutil
import subprocess
import sys
import wave

import pytest

from assistant.cli.arguments import Command, parse


@pytest.mark.parametrize(
    "line",
    [
        "-10 en Perception",
        "'-10, Perception'",
        "Perception -10",
        "-1d4+6",
        "import de ma fiche",
        "'import'' de fiche.csv'",
        "restore my Moxie",
        "explain how teamwork works",
        "voice of the guard",
        "tables des dégâts",
        "-- json",
    ],
)
def test_a_request_is_not_taken_for_a_command_or_an_option(line):
    words = shlex.split(line)
    arguments = parse(words)
    assert arguments.command is Command.ASK
    assert list(arguments.words) == [word for word in words if word != "--"]


def test_options_go_anywhere():
    arguments = parse(["import", "--table=b", "nyx.csv", "--player", "Léa", "--yes"])
    assert (arguments.command, arguments.words) == (Command.IMPORT, ("nyx.csv",))
    assert (arguments.table, arguments.player, arguments.yes) == ("b", "Léa", True)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("--tabel x", "--table"),
        ("--table", "--table"),
        ("import", "import"),
        ("--language de", "fr"),
    ],
)
def test_a_slip_is_named(souffleur, line, named):
    run = souffleur(*line.split())
    assert (run.status, run.out) == (2, "")
    assert named in run.err


def test_one_request_and_the_next_share_a_table(souffleur):
    souffleur("j'ai 55 en Perception")
    run = souffleur("jet de Perception à -10, surpris, j'ai fait 33")
    assert run.status == 0
    assert "réussite critique" in run.out
    assert "33 ≤ 35" in run.out
    assert "\x1b" not in run.out


def test_what_is_refused_has_status_1(souffleur):
    assert souffleur("1d0").status == 1


def test_the_language_option_changes_the_table(souffleur):
    souffleur("j'ai 55 en Perception")
    souffleur("--language", "en", "2d6")
    assert "critical success" in souffleur("Perception test, I rolled 33").out


@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_help_names_every_command_and_its_examples_work(souffleur, language):
    text = souffleur("--language", language, "--help").out
    assert all(f"souffleur {command}" in text for command in Command)
    examples = re.findall(r'^  souffleur (?:--language en )?"(.+)"$', text, re.MULTILINE)
    assert len(examples) >= 4
    for example in examples:
        assert souffleur("--language", language, example).status == 0, example


def test_lines_from_a_pipe(souffleur):
    lines = "\ufeffje joue Nyx\r\n\r\njet de Per 50, j'ai fait 12\n/2\nquitter\n2d6\n"
    run = souffleur(stdin=lines)
    assert "Nyx · Persuasion" in run.out
    assert "2d6" not in run.out


def test_a_secret_is_kept_out_of_a_pipe(souffleur):
    run = souffleur("jet secret de Perception 70, j'ai fait 67")
    assert "67" not in run.out
    assert "67" in run.err


def test_a_sheet_goes_out_and_comes_back_and_no_file_is_overwritten(souffleur, tmp_path):
    (tmp_path / "groupe.csv").write_text("Nom;Esquive\nNyx;48\nKader;60", encoding="utf-8")
    assert souffleur("import", "groupe.csv").status == 0
    (tmp_path / "Nyx.json").write_text("mine")
    assert "Nyx-2.json" in souffleur("exporte la fiche de Nyx").out
    assert (tmp_path / "Nyx.json").read_text() == "mine"
    souffleur("--table", "autre", "Nyx-2.json")
    assert "≤ 48" in souffleur("--table", "autre", "jet d'Esquive pour Nyx, j'ai fait 12").out


@pytest.mark.parametrize("arguments", [("import", "absent.csv"), ("import", "."), ("absent.ogg",)])
def test_a_missing_file_is_refused(souffleur, arguments):
    run = souffleur(*arguments)
    assert run.status == 1
    assert run.out.count("\n") == 1


def test_statistics_come_with_bars(souffleur):
    souffleur("jet de Perception 55")
    bars = [line for line in souffleur("tes dés sont truqués").out.splitlines() if "–" in line]
    assert len(bars) == 10
    assert sum("█" in line for line in bars) == 1


def test_explain_changes_nothing(souffleur):
    assert "perception" in souffleur("explain", "j'ai 55 en Perception").out
    assert "Aucune table" in souffleur("tables").out


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")
def test_the_reply_as_a_sound_file(souffleur, tmp_path):
    assert souffleur("--output", "reply.wav", "jet de Perception 55").status == 0
    with wave.open(str(tmp_path / "reply.wav")) as sound:
        assert sound.getnframes() > sound.getframerate()


def test_a_bad_configuration_stops_with_its_cause(souffleur, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "config.toml").write_text('langage = "fr"')
    run = souffleur("2d6")
    assert (run.status, run.out) == (2, "")
    assert "language" in run.err


@pytest.mark.parametrize("arguments", [["2d6"], ["explain", "2d6"], ["tables"], ["backup"]])
def test_a_damaged_store_is_named(souffleur, tmp_path, arguments):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "souffleur.sqlite3").write_bytes(b"not a database" * 100)
    run = souffleur(*arguments)
    assert run.status == 1
    assert (run.out + run.err).count("\n") == 1


def test_a_fault_of_ours_costs_one_reply(souffleur, tmp_path, monkeypatch):
    monkeypatch.setattr("random.SystemRandom.randint", lambda *_: 1 / 0)
    run = souffleur(stdin="2d6\nje joue Nyx\n")
    assert "erreur" in run.out
    assert "Nyx" in run.out
    assert "ZeroDivisionError" in (tmp_path / "home" / "last-fault.txt").read_text("utf-8")


@pytest.mark.slow
def test_a_typed_request_loads_nothing_heavy(tmp_path):
    script = "import sys, assistant.cli as c; c.main(['jet de Perception 55']); print(*sys.modules)"
    environment = os.environ | {"SOUFFLEUR_HOME": str(tmp_path), "LC_ALL": "C"}
    output = subprocess.check_output([sys.executable, "-c", script], env=environment).decode()
    heavy = {"numpy", "av", "telegram", "httpx", "prompt_toolkit", "openpyxl", "pypdfium2"}
    assert "🎲" in output
    assert not heavy & set(output.split())


def test_explaining_in_another_language_leaves_the_tables_own(souffleur):
    souffleur("je joue Nyx")
    assert "fray" in souffleur("explain", "roll to dodge", "--language", "en").out
    assert "Tu joues" in souffleur("je joue Kader").out


@pytest.mark.parametrize(
    "dropped", [r"'fiche d'\''Ilsa (2).txt' ", r"fiche\ d\'Ilsa\ \(2\).txt", "fiche d'Ilsa (2).txt"]
)
def test_a_dropped_file_is_found_however_the_terminal_quotes_it(souffleur, tmp_path, dropped):
    (tmp_path / "fiche d'Ilsa (2).txt").write_text("Ilsa\nEsquive 50")
    assert "Esquive 50" in souffleur(stdin=dropped).out


def test_a_choice_that_is_not_offered_is_refused(souffleur):
    assert "bouton" in souffleur(stdin="/7").out
