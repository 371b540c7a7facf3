"""Plain dice: their notation, and rolling them."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

Roller = Callable[[int], int]
"""Rolls one die: given its number of sides, returns a face from 1 to that number."""

Fallen = dict[int, tuple[int, ...]]
"""Dice that lie on the table: their faces, by their number of sides."""

_TERM = re.compile(
    r"([+-]|^)(?:(\d{0,12})d(\d{1,12})(?:k([hl])(\d{1,12}))?(?:\*(\d{1,12}))?(?:/(\d{1,12}))?"
    r"|(\d{1,12})(?![\dd]))"
)


class Pool(Struct, frozen=True, omit_defaults=True):
    """Dice of one size. `keep` counts the highest dice if positive, the lowest if negative."""

    count: int
    sides: int
    keep: int = 0
    factor: int = 1  # Negative when the pool is subtracted.
    divisor: int = 1

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        factor = f"*{abs(self.factor)}" if abs(self.factor) != 1 else ""
        divisor = f"/{self.divisor}" if self.divisor != 1 else ""
        sign = "-" if self.factor < 0 else "+"
        return f"{sign}{self.count}d{self.sides}{keep}{factor}{divisor}"

    def kept(self, faces: Sequence[int]) -> Sequence[int]:
        if not self.keep:
            return faces
        return sorted(faces, reverse=self.keep > 0)[: abs(self.keep)]

    def worth(self, kept_sum: int) -> int:
        """A division rounds down, before the pool is added or subtracted."""
        amount = kept_sum * abs(self.factor) // self.divisor
        return -amount if self.factor < 0 else amount


class Dice(Struct, frozen=True, omit_defaults=True):
    """A sum of pools and a constant. Parsing does not check that it can be rolled."""

    pools: tuple[Pool, ...]
    bonus: int = 0

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return ("".join(map(str, self.pools)) + bonus).removeprefix("+")


class Throw(Struct, frozen=True):
    dice: Dice
    faces: tuple[tuple[int, ...], ...]  # By pool, as they fell.

    @property
    def total(self) -> int:
        pools = zip(self.dice.pools, self.faces, strict=True)
        return self.dice.bonus + sum(pool.worth(sum(pool.kept(faces))) for pool, faces in pools)


def throw(dice: Dice, roller: Roller) -> Throw:
    return Throw(dice, tuple(tuple(map(roller, [pool.sides] * pool.count)) for pool in dice.pools))


def throw_reusing(dice: Dice, fallen: Fallen, roller: Roller) -> tuple[Throw, Fallen]:
    """Read the dice that have already fallen, and roll only those that are lacking."""
    unread, fallen = {sides: list(faces) for sides, faces in fallen.items()}, dict(fallen)

    def next_face(sides: int) -> int:
        if unread.get(sides):
            return unread[sides].pop(0)
        fallen[sides] = (*fallen.get(sides, ()), roller(sides))
        return fallen[sides][-1]

    return throw(dice, next_face), fallen


def parse(notation: str) -> Dice | None:
    """Read lower-case notation without spaces: `2d10+6`, `d10/2`, `4d6kh3-1d4`."""
    pools, bonus, position = [], 0, 0
    while position < len(notation):
        term = _TERM.match(notation, position)
        if term is None:
            return None
        sign, count, sides, end, kept, factor, divisor, constant = term.groups()
        direction = -1 if sign == "-" else 1
        if constant:
            bonus += direction * int(constant)
        elif end and not int(kept):
            return None
        else:
            keep = int(kept or 0) * (-1 if end == "l" else 1)
            scale = direction * int(factor or 1)
            pools.append(Pool(int(count or 1), int(sides), keep, scale, int(divisor or 1)))
        position = term.end()
    return Dice(tuple(pools), bonus) if pools else None
