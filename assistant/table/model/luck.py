"""How the dice have fallen, beside what chance predicts."""

from math import erfc, exp, pi, sqrt

from msgspec import Struct

TENS = 10
FEWEST_DICE_TO_JUDGE = 5 * TENS  # The usual condition of the chi-squared test.


class Luck(Struct):
    """The dice that we rolled, each counted once, under the ruling that it first had."""

    tens: list[int]  # The dice of tests, by tenth of the die's range.
    tests: int = 0  # Those whose chances are known and may be told.
    successes: int = 0
    expected_successes: float = 0
    plain_dice: int = 0
    plain_total: int = 0
    expected_total: float = 0

    @property
    def dice(self) -> int:
        return sum(self.tens)

    def chance_of_as_uneven(self) -> float:
        """Pearson's test: how often a fair die strays at least this far from an even spread."""
        even = self.dice / TENS
        distance = sum((count - even) ** 2 / even for count in self.tens)
        # The tail of the chi-squared law has a closed form for 9 degrees of freedom.
        series = 1 + distance / 3 + distance**2 / 15 + distance**3 / 105
        return erfc(sqrt(distance / 2)) + sqrt(2 * distance / pi) * exp(-distance / 2) * series
