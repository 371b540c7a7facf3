"""A typed request, from its words to its reply, commit included, as a table grows.

The peer is the floor: one row committed to SQLite with the same durability, on the same disk.
`python -m benchmarks.typed 100000` times it after that many rolls.
"""

import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from itertools import cycle
from pathlib import Path

from assistant.config import Config
from assistant.messages import Kind, Message, Sender
from assistant.requests import Several
from assistant.requests.characters import PlayAs, WriteSheet
from assistant.requests.rolls import Attempt, Roll
from assistant.souffleur import Souffleur
from rules.check import Check
from rules.games import GAMES
from rules.sheet import Sheet

SAMPLES = 600
SENTENCES = ("jet de Perception à -10, surpris", "Esquive, difficile", "non, à -20")
GAME = GAMES["eclipse_phase"].definition
SHEET = Sheet(dict.fromkeys(GAME.aptitudes, 15) | dict.fromkeys(GAME.skills, 50))
PLAYER = Sender("1", "Léa")
ROLL = Roll((Attempt(None, Check(("perception",))),))
# Past rolls, characters at each table, tables.
SIZES = ((0, 4, 1), (10_000, 20, 1), (0, 200, 1), (0, 4, 100), (0, 4, 1_000))


def fill(souffleur: Souffleur, rolls: int, characters: int, tables: int) -> None:
    npcs = tuple(WriteSheet(f"Sbire {n}", SHEET, npc=True) for n in range(1, characters))
    with souffleur.store.transaction(write=True):
        for table in range(tables):
            message = Message(str(table), PLAYER, "")
            souffleur.ask(message, Several((PlayAs("Nyx"), WriteSheet(None, SHEET), *npcs)))
        for _ in range(rolls):
            souffleur.ask(Message("0", PLAYER, ""), ROLL)


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """The median and the 95th percentile, in milliseconds."""
    times = []
    for _ in range(SAMPLES):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times), statistics.quantiles(times, n=20)[-1]


def measure(home: Path, rolls: int, characters: int, tables: int) -> tuple[float, float]:
    with closing(Souffleur(Config(home=home))) as souffleur:
        fill(souffleur, rolls, characters, tables)
        turns = cycle((str(table), text) for table in range(tables) for text in SENTENCES)

        def answer() -> None:
            table, text = next(turns)
            assert souffleur.answer(Message(table, PLAYER, text)).kind is Kind.TEST

        answer()
        return timed(answer)


def bare_commit(path: Path) -> tuple[float, float]:
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (line)"
        )
        return timed(lambda: connection.execute("INSERT INTO log VALUES (?)", SENTENCES[:1]))


def main() -> None:
    print(f"{'past rolls':>10}{'characters':>12}{'tables':>8}{'median, ms':>12}{'95th':>8}")
    with tempfile.TemporaryDirectory() as folder:
        asked = [(int(rolls), 20, 1) for rolls in sys.argv[1:]]
        for number, size in enumerate(asked or SIZES):
            median, slow = measure(Path(folder, str(number)), *size)
            print(f"{size[0]:10}{size[1]:12}{size[2]:8}{median:12.2f}{slow:8.2f}", flush=True)
        median, slow = bare_commit(Path(folder, "bare"))
        print(f"{'a bare SQLite commit':>30}{median:12.2f}{slow:8.2f}")


if __name__ == "__main__":
    main()
