"""Opposed odds beside icepool, and plain dice beside d20."""

import timeit
from collections.abc import Callable
from fractions import Fraction

import d20
import icepool

from assistant.souffleur import system_roller
from rules import dice, odds
from rules.check import Check
from rules.games import GAMES
from rules.rulings import Settings
from rules.sheet import Sheet

TARGETS = (58, 45)
NOTATIONS = ("1d100", "2d10+6", "4d6kh3", "3d10+1d6-2", "(2d6+6)*5", "2d6ro1+3", "3d6e6")


def our_odds() -> Fraction:
    game, settings = GAMES["eclipse_phase"], Settings()
    sides = (
        game.prepared(Check(score=score), Sheet(), settings, opposed=True) for score in TARGETS
    )
    return odds.of_contest(*(game.outcomes(prepared, settings) for prepared in sides)).first


def _strength(roll: int, target: int) -> int:
    return roll + 1 if roll == 0 or (roll != 99 and roll <= target) else 0


def icepool_by_pairs() -> Fraction:
    """The rule as it reads: a function of the two rolls."""
    d100 = icepool.d100 - 1
    wins = icepool.map(lambda a, b: _strength(a, TARGETS[0]) > _strength(b, TARGETS[1]), d100, d100)
    return Fraction(wins.probability(True))


def icepool_by_ranks() -> Fraction:
    """With our own shortcut: rank each side alone, then compare."""
    d100 = icepool.d100 - 1
    first, second = (d100.map(lambda roll, at=target: _strength(roll, at)) for target in TARGETS)
    return Fraction((first > second).probability(True))


def our_dice() -> None:
    for notation in NOTATIONS:
        parsed = dice.parse(notation)
        assert parsed is not None
        assert dice.throw(parsed, system_roller).total


def d20_dice(roller: d20.Roller) -> None:
    for notation in NOTATIONS:
        roller._parse_cache.clear()
        assert roller.roll(notation).total


def microseconds(work: Callable[[], object]) -> float:
    timer = timeit.Timer(work)
    number, _ = timer.autorange()
    return 1e6 * min(timer.repeat(5, number)) / number


def main() -> None:
    assert our_odds() == icepool_by_pairs() == icepool_by_ranks()
    roller, count = d20.Roller(), len(NOTATIONS)
    opposed, plain = microseconds(our_odds), microseconds(our_dice) / count
    rows = [
        ("opposed odds", opposed, "icepool, by pairs", microseconds(icepool_by_pairs)),
        ("opposed odds", opposed, "icepool, by ranks", microseconds(icepool_by_ranks)),
        ("parse and roll", plain, "d20, uncached", microseconds(lambda: d20_dice(roller)) / count),
    ]
    print(f"{'':16}{'ours, µs':>10}  {'peer':20}{'µs':>8}{'ratio':>8}")
    for name, ours, peer, theirs in rows:
        print(f"{name:16}{ours:10.1f}  {peer:20}{theirs:8.0f}{theirs / ours:8.1f}")


if __name__ == "__main__":
    main()
