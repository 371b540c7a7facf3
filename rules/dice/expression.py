"""A dice expression as an immutable value. `str` gives its notation, which reads back the same."""

from collections.abc import Callable
from math import ceil, log
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

FATE_SIDES = 3
NEGLIGIBLE = 1e-12  # A die stops exploding once the chance of getting that far is below this.


class DiceError(Exception):
    """Dice that cannot be thrown or counted. `reason` is the id of the refusal."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Interval(Struct, frozen=True, omit_defaults=True):
    """The numbers from `low` to `high`, both included. None leaves that end open."""

    low: int | None = None
    high: int | None = None

    def __contains__(self, number: int) -> bool:
        return (self.low is None or self.low <= number) and (
            self.high is None or number <= self.high
        )

    def __str__(self) -> str:
        if self.low == self.high:
            return f"={self.low}"
        return f"<={self.high}" if self.low is None else f">={self.low}"

    def faces(self, sides: int) -> range:
        """Those of a die's faces that are in the span."""
        highest = sides if self.high is None else min(sides, self.high)
        return range(max(1, self.low or 1), highest + 1)


class Pool(Struct, frozen=True, omit_defaults=True, tag="pool"):
    """Dice of one size. Each is rerolled, then explodes; then some are kept, and added or counted.

    An explosion adds to the die that exploded, and each of its faces can be a success.
    """

    count: int
    sides: int
    keep: int = 0  # That many of the highest if positive, of the lowest if negative.
    negative: bool = False  # It is subtracted.
    fate: bool = False  # The faces 1, 2 and 3 are worth -1, 0 and +1.
    reroll: Interval | None = None
    reroll_again: bool = False  # For as long as those faces come up, and not just once.
    explode: Interval | None = None
    success: Interval | None = None  # The pool is worth the number of such faces.

    def __str__(self) -> str:
        text = f"{self.count}d{'f' if self.fate else self.sides}"
        if self.reroll:
            text += ("rr" if self.reroll_again else "ro") + str(self.reroll).removeprefix("=")
        if self.explode == Interval(self.sides, self.sides):
            text += "!"
        elif self.explode:
            text += "e" + str(self.explode).removeprefix("=")
        if self.keep:
            text += f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}"
        if self.success:
            text += ("" if self.counts(self.success) else "cs") + str(self.success)
        return text

    @property
    def kept_count(self) -> int:
        return abs(self.keep) or self.count

    @property
    def most_explosions(self) -> int:
        """Of one die. Throws and odds stop at the same point, so the odds are those of a throw."""
        exploding = len(self.explode.faces(self.sides)) if self.explode else 0
        if not 0 < exploding < self.sides:
            return 0
        return ceil(log(NEGLIGIBLE) / log(exploding / self.sides))

    def counts(self, span: Interval) -> bool:
        """Whether a comparison written just after these dice is about each, not their total."""
        if self.fate or self.kept_count < 2 or (self.keep and self.explode):
            return False
        return span.low != span.high and 0 < len(span.faces(self.sides)) < self.sides

    def worth(self, face: int) -> int:
        if self.success:
            return int(face in self.success)
        return face - 2 if self.fate else face


class Product(Struct, frozen=True, omit_defaults=True, tag="product"):
    """A division rounds down, before the product is added or subtracted."""

    left: "Dice"
    operator: Literal["*", "/"]
    right: "Dice"
    negative: bool = False

    def __str__(self) -> str:
        return self.written(str)

    def written(self, write_pool: Callable[[Pool], str], space: str = "") -> str:
        left, right = self.left.written(write_pool, space), self.right.written(write_pool, space)
        if not self.left.is_single:
            left = f"({left})"
        if not self.right.is_single or any(isinstance(t, Product) for t in self.right.terms):
            right = f"({right})"
        return f"{left}{space}{self.operator}{space}{right}"

    def apply(self, left: int, right: int) -> int:
        return left * right if self.operator == "*" else left // right


Term = Pool | Product


class Dice(Struct, frozen=True, omit_defaults=True):
    """A sum of terms and a constant. Building one does not check that it can be thrown."""

    terms: tuple[Term, ...] = ()
    bonus: int = 0

    @classmethod
    def of(cls, count: int, sides: int, bonus: int = 0, *, keep: int = 0) -> "Dice":
        return cls((Pool(count, sides, keep),), bonus)

    def __str__(self) -> str:
        return self.written(str)

    def written(self, write_pool: Callable[[Pool], str], space: str = "") -> str:
        """The arithmetic, around whatever is written for each pool, from left to right."""
        text = ""
        for term in self.terms:
            body = write_pool(term) if isinstance(term, Pool) else term.written(write_pool, space)
            text += f"{space}{'-' if term.negative else '+'}{space}{body}"
        if self.bonus or not text:
            text += f"{space}{'-' if self.bonus < 0 else '+'}{space}{abs(self.bonus)}"
        return text.removeprefix(f"{space}+{space}").lstrip()

    @property
    def pools(self) -> tuple[Pool, ...]:
        """All of them, those inside products too, from left to right."""
        pools: list[Pool] = []
        for term in self.terms:
            pools += (term,) if isinstance(term, Pool) else term.left.pools + term.right.pools
        return tuple(pools)

    @property
    def is_single(self) -> bool:
        """Whether it is one term or one number, with no sign."""
        if not self.terms:
            return self.bonus >= 0
        return len(self.terms) == 1 and not (self.bonus or self.terms[0].negative)

    def __add__(self, other: "Dice | int") -> "Dice":
        """Dice that are alike are merged: 2d10+6 and 1d10 make 3d10+6."""
        if isinstance(other, int):
            return Dice(self.terms, self.bonus + other)
        terms = list(self.terms)
        for added in other.terms:
            for position, term in enumerate(terms):
                if isinstance(term, Pool) and isinstance(added, Pool) and _are_alike(term, added):
                    terms[position] = replace(term, count=term.count + added.count)
                    break
            else:
                terms.append(added)
        return Dice(tuple(terms), self.bonus + other.bonus)

    def __neg__(self) -> "Dice":
        return Dice(tuple(replace(t, negative=not t.negative) for t in self.terms), -self.bonus)

    def __sub__(self, other: "Dice | int") -> "Dice":
        return self + -other

    def __mul__(self, factor: int) -> "Dice":
        return Dice((Product(self, "*", Dice((), factor)),))

    def __floordiv__(self, divisor: int) -> "Dice":
        return Dice((Product(self, "/", Dice((), divisor)),))


def _are_alike(first: Pool, second: Pool) -> bool:
    return not first.keep and replace(first, count=second.count) == second
