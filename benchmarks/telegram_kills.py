"""Kills the Telegram bot 100 times during a stream of requests. It takes a few minutes."""

import tempfile
from pathlib import Path

from tests.channels.telegram import kills

KILLS = 100


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        trial = kills.run(Path(home), KILLS)
    for label, count in (
        ("kills", KILLS),
        ("requests", trial.requests),
        ("unanswered", trial.unanswered),
        ("not exactly one die", trial.not_one_die),
        ("same answer sent again", trial.repeated),
    ):
        print(f"{label:24}{count:6}")
    if trial.unanswered or trial.not_one_die:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
