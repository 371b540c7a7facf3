"""What each request of a fight costs, with 5 fighters and with 50 who bear 500 effects."""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from assistant.config import Config
from assistant.messages import Kind, Message, Sender, Standing
from assistant.requests.fights import SetEffect
from assistant.requests.table import Undo
from assistant.souffleur import Souffleur
from rules.sheet import LastingEffect

HOST = Sender("host", "Hugo", Standing.HOST)
SHEET = (
    "INT 15, RÉF 15, Endurance 400, Perception 40, Esquive 30, Armes cinétiques 95, "
    "Armes de jet 95, armure 6/6, fusil 2d10+6, grenade 3d10+6"
)
EFFECTS_EACH = 10
REPEATS = 30
TIMED = (
    "jet de Perception pour Kader",
    "Kader tire une rafale sur le deuxième garde",
    "le Garde 2 prend 9 dégâts avant armure",
    "Kader a -20 à tout pendant 2 tours",
    "suivant",
    "où en est-on ?",
    "nouveau round",
    "grenade de Kader sur les gardes",
    "les gardes attaquent Kader au fusil",
)


def _set_up(souffleur: Souffleur, table: str, fighters: int) -> None:
    for said in (f"fiche de Kader : {SHEET}", f"{fighters - 1} PNJ Garde : {SHEET}", "initiative"):
        souffleur.answer(Message(table, HOST, said))
    names = tuple(souffleur.context(table, HOST).sheets)
    assert len(names) == fighters
    for number in range(EFFECTS_EACH):
        effect = LastingEffect(f"état {number}", number % 3 - 1, rounds=9 * (number % 2))
        souffleur.ask(Message(table, HOST, ""), SetEffect(names, effect))


def _milliseconds(souffleur: Souffleur, table: str, said: str) -> float:
    """The median, of processor time. Each request is undone, so that all meet the same table."""
    costs = []
    for _ in range(REPEATS):
        start = time.process_time()
        reply = souffleur.answer(Message(table, HOST, said))
        costs.append(1000 * (time.process_time() - start))
        assert reply.kind not in (Kind.UNKNOWN, Kind.ERROR, Kind.QUESTION), reply.text.plain()
        if reply.kind is not Kind.INFO:
            souffleur.ask(Message(table, HOST, ""), Undo())
    return statistics.median(costs)


def _board_milliseconds(souffleur: Souffleur, table: str) -> float:
    start = time.process_time()
    for _ in range(REPEATS):
        souffleur.board(table)
    return 1000 * (time.process_time() - start) / REPEATS


def main() -> None:
    sizes = {"5 fighters": 5, "50 fighters": 50}
    print(f"{'ms':46}", *(f"{table:>12}" for table in sizes))
    with tempfile.TemporaryDirectory() as home, closing(Souffleur(Config(home=Path(home)))) as it:
        for table, fighters in sizes.items():
            _set_up(it, table, fighters)
        for said in TIMED:
            print(f"{said:46}", *(f"{_milliseconds(it, table, said):12.1f}" for table in sizes))
        print(f"{'the fight in view':46}", *(f"{_board_milliseconds(it, t):12.1f}" for t in sizes))


if __name__ == "__main__":
    main()
