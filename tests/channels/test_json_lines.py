import io
import json
import os
import subprocess
import sys

import pytest

from assistant import limits
from assistant.channels import json_lines


def line(player="Léa", **fields):
    return json.dumps({"table": "table", "player": player, **fields}).encode()


@pytest.fixture
def serve(table):
    def serve(*lines):
        output = io.BytesIO()
        json_lines.serve(table.souffleur, "fr", io.BytesIO(b"\r\n".join(lines)), output)
        return [json.loads(answer) for answer in output.getvalue().splitlines()]

    return serve


def test_a_test_and_its_figures(serve):
    noted, tested = serve(
        b"\xef\xbb\xbf" + line(text="j'ai 55 en Perception", colour="ignored"),
        line(text="jet de Perception à -10, surpris, j'ai fait 33"),
    )
    assert (noted["kind"], tested["kind"]) == ("update", "test")
    figures = {"character": "Léa", "score": 55, "modifier": -20, "roll": 33, "critical": True}
    assert tested["tests"][0].items() >= figures.items()
    assert tested["text"]
    assert tested["speech"]


def test_chatter_gets_silence(serve):
    (answer,) = serve(line(text="qui veut une pizza ?", addressed=False))
    assert answer == {"kind": "silence", "text": "", "speech": ""}


def test_a_secret_goes_to_the_game_master(party, serve):
    (answer,) = serve(line("Hugo", text="jet secret de Perception pour Nyx, j'ai fait 67"))
    assert answer["private"]["to"] == "Hugo"
    assert "67" in answer["private"]["text"]
    assert "67" not in answer["text"] + answer["speech"]


def test_a_button_can_be_pressed(serve):
    (asked,) = serve(line(text="jet de Per 50"))
    (answer,) = serve(line(press=asked["buttons"][1]["token"]))
    assert answer["tests"][0]["trait"] == asked["buttons"][1]["label"]


def test_a_repeated_id_is_not_rolled_again(serve):
    first, second = serve(*[line(text="20d100", id="7")] * 2)
    assert first == second


def test_a_file_becomes_the_players_character(serve, tmp_path):
    (tmp_path / "fiche.txt").write_text("Ilsa\nEsquive 50", encoding="utf-8")
    _, tested, exported = serve(
        line(file=str(tmp_path / "fiche.txt")),
        line(text="jet d'Esquive"),
        line(text="exporte ma fiche"),
    )
    assert (tested["tests"][0]["character"], tested["tests"][0]["score"]) == ("Ilsa", 50)
    assert json.loads(exported["document"]["text"])["name"] == "Ilsa"


@pytest.mark.parametrize(
    "bad",
    [
        b"",
        b"{",
        b"[1]",
        b"\xff\xfe",
        b'{"table": "t", "player": "a", "text": "\xff"}',
        b'{"x":' + b"[" * 100_000,
        b'{"text": "2d6"}',
        b" " * (2 * limits.JSON_LINE_BYTES + 5),
        line(),
        line(" ", text="2d6"),
        line(text=5),
        line(text="\ud800"),
        line(text="2d6", audio="a.ogg"),
        line(text="2d6", addressed="no"),
        line(file="absent.csv"),
        line(file="nul\0"),
        line(file=os.devnull),
        line(audio="absent.ogg"),
        line(press="forged"),
    ],
    ids=lambda bad: repr(bad[-25:]),
)
def test_a_bad_line_gets_one_error_and_the_run_goes_on(serve, bad):
    refused, rolled = serve(bad, line(text="2d6"))
    assert (refused["kind"], rolled["kind"]) == ("error", "dice")
    assert refused["text"]
    assert "bug" not in refused


@pytest.mark.slow
def test_each_answer_is_flushed_before_the_next_line_is_read(tmp_path):
    command = [sys.executable, "-c", "import assistant.cli as c; exit(c.main(['json']))"]
    environment = os.environ | {"SOUFFLEUR_HOME": str(tmp_path), "LC_ALL": "C"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=environment, **pipes) as process:
        for count in (1, 2):
            process.stdin.write(line(text=f"{count}d6") + b"\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["dice"]["expression"] == f"{count}d6"
    assert process.returncode == 0


def test_a_private_line_is_for_its_speaker_and_a_new_gm_is_announced(serve):
    seated, written, history = serve(
        line("Hugo", text="je suis le MJ", private=True),
        line("Hugo", text="fiche de Sniper : Perception 66", private=True),
        line(text="historique"),
    )
    assert "Hugo" in seated["announcement"]
    assert "66" in written["text"]
    assert "Sniper" not in history["text"]
