"""What is said of dice in words, written as the notation's own modifiers."""

import re

from assistant.understanding.readers.rolls.dice_words import Mark, Part
from rules.dice import parse

SUFFIXES = {
    Part.KEEP_HIGH: "kh{0}",
    Part.KEEP_LOW: "kl{0}",
    Part.DROP_HIGH: "dh{0}",
    Part.DROP_LOW: "dl{0}",
    Part.BEST: "kh1",
    Part.WORST: "kl1",
    Part.ADVANTAGE: "kh1",
    Part.DISADVANTAGE: "kl1",
    Part.EXPLODE: "!",
    Part.EXPLODE_ON: "e{0}",
    Part.EXPLODE_FROM: "e>={0}",
    Part.REROLL: "r{once}{0}",
    Part.REROLL_UP_TO: "r{once}<={0}",
    Part.SUCCESS_FROM: "cs>={0}",
    Part.SUCCESS_UP_TO: "cs<={0}",
    Part.SUCCESS_ON: "cs={0}",
    Part.SOME_FACES: "cs={1}",
    Part.SOME_FACES_FROM: "cs>={1}",
    Part.DOUBLE_FACE: "cs={0}",
    Part.NO_FACE: "cs={0}",
}
COUNTING = [part for part, suffix in SUFFIXES.items() if suffix.startswith("cs")]
_ADVANTAGES = (Part.ADVANTAGE, Part.DISADVANTAGE)
_KEEPING = (Part.KEEP_HIGH, Part.KEEP_LOW, Part.BEST, Part.WORST)
_ONE_DIE = re.compile(r"1?d")


class UnreadError(Exception):
    """Something that may change the dice was not read. It begins at `start` in the text."""

    def __init__(self, start: int) -> None:
        super().__init__(start)
        self.start = start


def target_of(modifier: Mark, beside: Mark | None, pools: list[Mark]) -> Mark:
    """Of several pools, the d20 for an advantage, and otherwise the one that it follows."""
    if modifier.part in _ADVANTAGES:
        pools = [pool for pool in pools if pool.notation.endswith("d20")] or pools
    if beside in pools and beside is not None:
        return beside
    if len(pools) > 1:
        raise UnreadError(modifier.start)
    return pools[0]


def keeps_one(modifier: Mark) -> bool:
    return modifier.part in _KEEPING and modifier.numbers in ((), (1,))


def is_one_die(pool: str) -> bool:
    return bool(_ONE_DIE.match(pool))


def with_count(one_die: str, count: int) -> str:
    return _ONE_DIE.sub(f"{count}d", one_die, count=1)


def modified(pool: str, modifier: Mark, *, reroll_again: bool) -> str:
    if modifier.part in _ADVANTAGES and is_one_die(pool):
        pool = with_count(pool, 2)
    elif modifier.part in _ADVANTAGES and not pool.startswith("2d20"):
        raise UnreadError(modifier.start)
    suffix = SUFFIXES[modifier.part].format(*modifier.numbers, once="r" if reroll_again else "o")
    if parse(pool) is None:
        return pool  # What was typed is at fault, and the grammar will say where.
    if parse(pool + suffix) is None:
        raise UnreadError(modifier.start)
    return pool + suffix
