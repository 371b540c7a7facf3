import io
from typing import NamedTuple

import pytest

from assistant.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def souffleur(tmp_path, monkeypatch, capsys):
    """The command, run in this process, in a folder and a home of its own."""
    monkeypatch.setenv("SOUFFLEUR_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LOGNAME", "hugo")
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = main(arguments)
        return Run(status, *(text.replace("\xa0", " ") for text in capsys.readouterr()))

    return run
