"""How the dice have fallen, beside what chance predicts."""

from math import erfc, exp, gamma, sqrt

from msgspec import Struct

from rules.dice.odds import Ways

_MOST_BINS = 10
_FEWEST_IN_A_BIN = 5  # Expected: the usual condition of the chi-squared test.


class Bin(Struct):
    """Neighbouring faces of the die of tests."""

    lowest: int
    highest: int
    chance: float
    count: int = 0


class Luck(Struct):
    """The dice that we rolled, each counted once, under the ruling that it first had."""

    bins: list[Bin]
    tests: int = 0  # Those whose chances are known and may be told.
    successes: int = 0
    expected_successes: float = 0
    plain_dice: int = 0
    plain_total: int = 0
    expected_total: float = 0

    @property
    def dice(self) -> int:
        return sum(each.count for each in self.bins)

    @property
    def fewest_to_judge(self) -> int:
        return round(_FEWEST_IN_A_BIN / min(each.chance for each in self.bins))

    def chance_of_as_uneven(self) -> float:
        """Pearson's test: how often a fair die strays at least this far from its spread."""
        expected = ((each.count, self.dice * each.chance) for each in self.bins)
        distance = sum((count - mean) ** 2 / mean for count, mean in expected)
        return _chi_squared_tail(distance, len(self.bins) - 1)


def bins_of(die: Ways) -> list[Bin]:
    """At most ten, about as likely as each other."""
    bins: dict[int, Bin] = {}
    throws, below = sum(die.values()), 0
    for face, ways in sorted(die.items()):
        each = bins.setdefault(below * _MOST_BINS // throws, Bin(face, face, 0))
        each.highest, each.chance = face, each.chance + ways / throws
        below += ways
    return list(bins.values())


def _chi_squared_tail(distance: float, freedom: int) -> float:
    """The upper incomplete gamma function, which is a finite sum at half-integers."""
    half, is_odd = distance / 2, freedom % 2
    powers = (step + is_odd / 2 for step in range(freedom // 2))
    series = sum(half**power / gamma(power + 1) for power in powers)
    return float(is_odd * erfc(sqrt(half)) + exp(-half) * series)
