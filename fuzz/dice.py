"""Dice notation: what parses reads back the same, and rolls within its own odds."""

import atheris

from fuzz.harness import run

with atheris.instrument_imports(include=["assistant", "rules"]):
    from assistant.table.turn import check_dice

    from rules import dice, odds
    from rules.rulings import RefusedError

QUICK_EFFORT = 2_000
SEEDS = (b"2d10+6", b"d10/2", b"4d6kh3-1d4", b"2d20kl1*3", b"-3+d100")


def try_one(data: bytes) -> None:
    parsed = dice.parse(data.decode(errors="ignore"))
    if parsed is None:
        return
    try:
        check_dice(parsed)
    except RefusedError:
        return
    assert dice.parse(str(parsed)) == parsed
    total = dice.throw(parsed, lambda sides: 1 + len(data) % sides).total
    if odds.effort(parsed) <= QUICK_EFFORT:
        assert odds.of_dice(parsed)[total] > 0


if __name__ == "__main__":
    run(try_one, SEEDS, ("d", "kh", "kl", "*", "/", "+", "-", "0", "999", "10000"), longest=60)
