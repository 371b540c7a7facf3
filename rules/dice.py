"""Plain dice: their notation."""

import re

from msgspec import Struct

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


class Dice(Struct, frozen=True, omit_defaults=True):
    """A sum of pools and a constant. Parsing does not check that it can be rolled."""

    pools: tuple[Pool, ...]
    bonus: int = 0

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return ("".join(map(str, self.pools)) + bonus).removeprefix("+")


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
