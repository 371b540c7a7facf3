"""A conversation in a real terminal, which tmux provides."""

import shutil
import subprocess
import sys
import time

import pytest

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed"),
]

PATIENCE = 30  # Seconds.


class Terminal:
    def __init__(self, folder):
        self._folder = folder

    def start(self):
        script = "import assistant.cli as c; print('ended', c.main([])); input()"
        home = f"SOUFFLEUR_HOME={self._folder}"
        command = ["env", "-u", "NO_COLOR", home, sys.executable, "-c", script]
        self._tmux("new-session", "-d", "-x", "120", "-y", "50", *command)
        self.wait_for("\n>")

    def stop(self):
        self._tmux("kill-server")

    def type(self, *keys):
        self._tmux("send-keys", *keys)

    def paste(self, text):
        self._tmux("set-buffer", text)
        self._tmux("paste-buffer", "-p")

    def screen(self, *options):
        return self._tmux("capture-pane", "-p", *options).replace("\xa0", " ")

    def wait_for(self, words):
        self.wait_until(lambda: words in self.screen())

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.screen()
            time.sleep(0.05)

    def _tmux(self, *arguments):
        own_server = ["tmux", "-u", "-S", "tmux", "-f", "/dev/null"]
        return subprocess.check_output([*own_server, *arguments], cwd=self._folder).decode()


@pytest.fixture
def terminal(tmp_path):
    terminal = Terminal(tmp_path)
    terminal.start()
    yield terminal
    terminal.stop()


def test_pasting_completion_colour_history_and_leaving(terminal):
    terminal.paste("Maëlys\nCOG COO INT\n15 20 10\nEsquive 50, Armes cinétiques 60")
    terminal.type("Enter")
    terminal.wait_for("5 valeurs")
    terminal.type("j'ai fait 12 pour mael", "Tab")
    terminal.wait_for("pour Maëlys")
    terminal.type(" en armes cin", "Tab")
    terminal.wait_for("en Armes cinétiques")
    terminal.type("Enter")
    terminal.wait_for("12 ≤ 60")
    assert "32m" in terminal.screen("-e")
    terminal.wait_for("\n> /1 ")
    terminal.type("Up", " et encore")
    terminal.wait_for("cinétiques et encore")
    terminal.type("C-c")
    terminal.wait_for("et encore\n>")
    terminal.type("C-d")
    terminal.wait_for("ended 0")


def test_a_secret_waits_for_enter(terminal):
    terminal.type("jet secret de Perception 70, j'ai fait 67", "Enter")
    terminal.wait_for("Entrée")
    time.sleep(0.5)  # Long enough for the terminal's own replies, which are no key press.
    assert "67 ≤ 70" not in terminal.screen()
    terminal.type("Enter")
    terminal.wait_for("67 ≤ 70")


def test_typing_on_shows_no_secret_and_loses_no_letter(terminal):
    terminal.type("jet secret de Perception 70, j'ai fait 67", "Enter")
    terminal.wait_for("Entrée")
    terminal.type("12d1", "Enter")
    terminal.wait_for("12d1 : 12")
    assert "67 ≤ 70" not in terminal.screen()


def test_a_fight_stays_in_view_and_the_gms_figures_wait_for_a_key(terminal):
    def foot():
        return "\n".join(terminal.screen().splitlines()[-5:])

    for line in (
        "nouveau PNJ Garde : INT 15, REF 20, Solidité 43, Esquive 68",
        "Kader a 15 en INT, 20 en REF, 60 en Armes cinétiques et 30 en Solidité",
        "Kader a un fusil 2d10+6",
        "initiative pour Kader et le Garde",
        "Kader tire sur le Garde, il a fait 55",
    ):
        terminal.type(line, "Enter")
    terminal.wait_for("Ctrl-S")
    terminal.wait_until(lambda: "▶" in foot() and "Kader" in foot() and "Garde" in foot())
    assert " 34" not in terminal.screen()
    terminal.type("C-s")
    terminal.wait_for(" 34")
    terminal.type("fin du combat", "Enter")
    terminal.wait_until(lambda: "▶" not in foot())
