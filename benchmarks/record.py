"""Reading and keeping the record, as the history grows: `python -m benchmarks.record [ROLLS...]`.

Its rolls are of one evening, which is the worst for the recap, and vary in who, what and modifier.

The peer is the floor: SQLite handing over the same rows as text.
"""

import random
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from assistant.bulk import without_cycle_collection
from assistant.config import Config
from assistant.messages import Message
from assistant.requests.characters import WriteSheet
from assistant.requests.rolls import Attempt, Roll
from assistant.requests.table import ExportRecord, ShowHistory, ShowRecap, ShowStatistics
from assistant.souffleur import Souffleur
from assistant.table.storage import backups
from benchmarks.typed import PLAYER
from rules.check import Check, Modifier
from rules.sheet import Sheet

SIZES = (1_000, 10_000)
NAMES = ("Nyx", "Kader", "Solène", "Ilan", "Sam")
SKILLS = (
    "perception",
    "fray",
    "infosec",
    "infiltration",
    "persuasion",
    "blades",
    "climbing",
    "research",
    "kinesics",
    "deception",
)
MODIFIERS = ((), (), (), (-10,), (10,), (-20,), (20,), (-30,), (-10, -10))
REQUESTS = {
    "history": ShowHistory(),
    "recap": ShowRecap(),
    "statistics": ShowStatistics(),
    "export, Markdown": ExportRecord("markdown"),
    "export, CSV": ExportRecord("csv"),
}


def fill(souffleur: Souffleur, rolls: int) -> None:
    chance, message = random.Random(1), Message("0", PLAYER, "")
    with souffleur.store.transaction(write=True):
        for name in NAMES:
            scores = {skill: chance.randint(20, 80) for skill in SKILLS}
            souffleur.ask(message, WriteSheet(name, Sheet(scores)))
        for _ in range(rolls):
            modifiers = tuple(Modifier(value=value) for value in chance.choice(MODIFIERS))
            check = Check((chance.choice(SKILLS),), modifiers=modifiers)
            souffleur.ask(message, Roll((Attempt(chance.choice(NAMES), check),)))


def jobs(souffleur: Souffleur) -> dict[str, Callable[[], object]]:
    store, message = souffleur.store, Message("0", PLAYER, "")
    saved = backups.encoded(store, "0")

    def rows() -> object:
        with store.transaction(write=False) as connection:
            return connection.execute("SELECT deed FROM journal").fetchall()

    @without_cycle_collection()  # As `souffleur restore` does.
    def restore() -> None:
        backups.restore(store, backups.decoded(saved), "copy")

    return {name: partial(souffleur.ask, message, it) for name, it in REQUESTS.items()} | {
        "SQLite alone": rows,
        "backup": lambda: backups.encoded(store, "0"),
        "restore": restore,
    }


def main() -> None:
    results: dict[str, list[float]] = {}
    sizes = [*map(int, sys.argv[1:])] or SIZES
    for rolls in sizes:
        with tempfile.TemporaryDirectory() as home, closing(Souffleur(Config(Path(home)))) as table:
            fill(table, rolls)
            for name, job in jobs(table).items():
                start = time.process_time()
                job()
                results.setdefault(name, []).append(1000 * (time.process_time() - start))
    print(f"{'CPU ms, by rolls':18}" + "".join(f"{rolls:>10,}" for rolls in sizes))
    for name, times in results.items():
        print(f"{name:18}" + "".join(f"{each:10.0f}" for each in times))


if __name__ == "__main__":
    main()
