"""Reading and keeping the record, as the history grows. All its rolls are of one evening.

The peer is the floor: SQLite handing over the same rows as text.
"""

import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from assistant.config import Config
from assistant.messages import Message
from assistant.requests.table import ExportRecord, ShowHistory, ShowRecap, ShowStatistics
from assistant.souffleur import Souffleur
from assistant.table.storage import backups
from benchmarks.typed import PLAYER, fill

SIZES = (1_000, 10_000, 100_000)
REQUESTS = {
    "history": ShowHistory(),
    "recap": ShowRecap(),
    "statistics": ShowStatistics(),
    "export, Markdown": ExportRecord("markdown"),
    "export, CSV": ExportRecord("csv"),
}


def jobs(souffleur: Souffleur) -> dict[str, Callable[[], object]]:
    store, message = souffleur.store, Message("0", PLAYER, "")
    saved = backups.encoded(backups.back_up(store, "0"))

    def rows() -> object:
        with store.transaction(write=False) as connection:
            return connection.execute("SELECT deed FROM journal").fetchall()

    return {name: partial(souffleur.ask, message, it) for name, it in REQUESTS.items()} | {
        "SQLite alone": rows,
        "backup": lambda: backups.encoded(backups.back_up(store, "0")),
        "restore": lambda: backups.restore(store, backups.decoded(saved), "copy"),
    }


def main() -> None:
    results: dict[str, list[float]] = {}
    for rolls in SIZES:
        with tempfile.TemporaryDirectory() as home, closing(Souffleur(Config(Path(home)))) as table:
            fill(table, rolls, characters=4, tables=1)
            for name, job in jobs(table).items():
                start = time.perf_counter()
                job()
                results.setdefault(name, []).append(1000 * (time.perf_counter() - start))
    print(f"{'ms, by rolls':18}" + "".join(f"{rolls:>10,}" for rolls in SIZES))
    for name, times in results.items():
        print(f"{name:18}" + "".join(f"{each:10.0f}" for each in times))


if __name__ == "__main__":
    main()
