"""Dice notation: what parses reads back the same, and rolls within its own odds."""

from contextlib import suppress
from functools import partial
from random import Random

import atheris

from fuzz.harness import run

with atheris.instrument_imports(include=["assistant", "rules"]):
    from assistant.table.dice_limits import check_dice
    from rules.dice import DiceError, bounds, notation, odds, throw
    from rules.rulings import RefusedError

QUICK_EFFORT = 5_000
SEEDS = (b"2d10+6", b"(2d6+6)*5/2", b"4d6r1kh3-1d4", b"6d10!>=8", b"-3+d%<=45", b"4df", b"2d6e>=5")
WORDS = ("d", "df", "kh", "dl", "rr", "ro", "cs", "!", ">=", "<=", "(", ")", "0", "999", "10000")


def try_one(data: bytes) -> None:
    try:
        read = notation.read(data.decode(errors="ignore"))
        check_dice(read.dice)
    except (notation.NotationError, RefusedError):
        return
    assert notation.read(notation.written(read.dice, read.goal)) == read
    total = throw(read.dice, partial(Random(data).randint, 1)).total
    lowest, highest = bounds.bounds(read.dice)
    assert lowest <= total <= highest
    with suppress(DiceError):
        assert odds.distribution(read.dice, QUICK_EFFORT)[total] > 0


if __name__ == "__main__":
    run(try_one, SEEDS, WORDS, longest=60)
