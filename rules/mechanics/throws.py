"""The dice of a test: how many, how they are read, and the ways in which they can fall.

A throw is the value of each die, in the order of falling. It may hold more dice than a test
reads: a correction that takes an advantage away must not free that die to be rolled again.
"""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from math import comb

from rules import dice
from rules.definition import TestRules
from rules.dice.odds import Ways, distribution
from rules.rulings import MissingScoreError, PreparedTest, RefusedError

Faces = tuple[int, ...]

_LIKE_DICE = re.compile(r"(\d+)(d(?:\d+|f|%)!?)")


class TestDice(ABC):
    def __init__(self, rules: TestRules, *, low_is_good: bool = False) -> None:
        self.rules, self.low_is_good = rules, low_is_good
        notation = rules.dice.lower().replace(" ", "")
        like = _LIKE_DICE.fullmatch(notation)
        # Anything but a number of like dice is thrown as one die.
        self.count, self.die_notation = (int(like[1]), like[2]) if like else (1, notation)
        self.die = _parsed(self.die_notation)
        self._offset = -1 if rules.reads_from_zero else 0

    @cached_property
    def die_ways(self) -> Ways:
        ways = sorted(distribution(self.die).items())
        return {face + self._offset: count for face, count in ways if count}

    @cached_property
    def rolls(self) -> range:
        """Every number that a throw can read."""
        return range(self.count * min(self.die_ways), self.count * max(self.die_ways) + 1)

    @property
    def is_several(self) -> bool:
        return self.count > 1

    def stated(self, test: PreparedTest) -> Faces:
        """The throw of real dice: each face if they were all said, else one that reads the same."""
        faces = test.check.faces
        if not faces:
            return self.reading_as(test, test.check.declared or 0)
        if len(faces) != self.size(test):
            raise RefusedError("other_number_of_dice", number=self.size(test))
        return tuple(self._face(face, self.die_ways) for face in faces)

    def _face(self, said: int, possible: Collection[int]) -> int:
        if len(possible) == 100 and said in (0, 100) and said not in possible:
            said = 100 - said  # « 00 » and « 100 » are the same face.
        if said not in possible:
            raise RefusedError("no_such_face", number=said)
        return said

    def throw(self, test: PreparedTest, roller: dice.Roller, fallen: Faces = ()) -> Faces:
        """Keep the dice that have fallen, and roll only those that are lacking."""
        faces = list(fallen)
        while len(faces) < self.size(test):
            faces.append(self._another(faces, roller))
        return tuple(faces)

    def can_add_to_declared(self, before: PreparedTest, now: PreparedTest) -> bool:
        """A declared sum says nothing of its dice, so none of them can be dropped or compared."""
        return self.count == 1 or bool(before.check.faces) or before.advantage == now.advantage

    def independent(self, faces: Faces) -> Faces:
        """The dice of a throw that owe nothing to each other."""
        return faces

    def _another(self, fallen: Sequence[int], roller: dice.Roller) -> int:
        return dice.throw(self.die, roller).total + self._offset

    @abstractmethod
    def size(self, test: PreparedTest) -> int:
        """How many dice the test throws."""

    @abstractmethod
    def kept(self, test: PreparedTest, faces: Faces) -> Faces:
        """Those that count."""

    @abstractmethod
    def read(self, test: PreparedTest, faces: Faces) -> int:
        """The roll: the one number that the mechanic judges."""

    @abstractmethod
    def reading_as(self, test: PreparedTest, said: int) -> Faces:
        """A throw that stands for real dice, of which only the roll was said."""

    @abstractmethod
    def ways(self, test: PreparedTest) -> Ways:
        """For each roll, the number of throws that give it."""


class SummedDice(TestDice):
    """Each advantage adds a die, and the worst is dropped. A disadvantage drops the best."""

    def size(self, test: PreparedTest) -> int:
        return self.count + abs(test.advantage)

    def kept(self, test: PreparedTest, faces: Faces) -> Faces:
        thrown = sorted(faces[: self.size(test)], reverse=self._keeps_highest(test))
        return tuple(thrown[: self.count])

    def read(self, test: PreparedTest, faces: Faces) -> int:
        return sum(self.kept(test, faces))

    def reading_as(self, test: PreparedTest, said: int) -> Faces:
        share, rest = divmod(self._face(said, self.rolls), self.count)
        faces = (share + 1,) * rest + (share,) * (self.count - rest)
        dropped = min(faces) if self._keeps_highest(test) else max(faces)
        return faces + (dropped,) * abs(test.advantage)

    def ways(self, test: PreparedTest) -> Ways:
        if self.count == 1:
            return self._best_of(self.die_ways, test)
        keep = f"k{'h' if self._keeps_highest(test) else 'l'}{self.count}" if test.advantage else ""
        sums = distribution(_parsed(f"{self.size(test)}{self.die_notation}{keep}"))
        return {total + self.count * self._offset: ways for total, ways in sums.items()}

    def _keeps_highest(self, test: PreparedTest) -> bool:
        return (test.advantage > 0) != self.low_is_good

    def _best_of(self, die: Ways, test: PreparedTest) -> Ways:
        """A face is kept when no die beats it, and at least one shows it."""
        if not test.advantage:
            return die
        thrown, beaten, ways = self.size(test), 0, {}
        for face in sorted(die, reverse=not self._keeps_highest(test)):
            ways[face] = (beaten + die[face]) ** thrown - beaten**thrown
            beaten += die[face]
        return ways


class TensDice(SummedDice):
    """A d100 whose advantage is another tens die, read with the same units."""

    def independent(self, faces: Faces) -> Faces:
        return faces[:1]

    def _another(self, fallen: Sequence[int], roller: dice.Roller) -> int:
        if not fallen:
            return super()._another(fallen, roller)
        return self._with_units(fallen[0] % 10)[roller(10) - 1]

    def ways(self, test: PreparedTest) -> Ways:
        ways: Ways = {}
        for units in range(10):
            ways |= self._best_of(dict.fromkeys(self._with_units(units), 1), test)
        return ways

    def _with_units(self, units: int) -> list[int]:
        return [roll for roll in self.rolls if roll % 10 == units]


class CountedDice(TestDice):
    """A pool. Each point of the score and of its modifiers is a die, and so is an advantage."""

    MOST = 100

    @property
    def is_several(self) -> bool:
        return True

    @cached_property
    def rolls(self) -> range:
        return range(self.MOST + 1)

    @cached_property
    def success_from(self) -> int:
        return max(self.die_ways) if self.rules.success_from is None else self.rules.success_from

    def size(self, test: PreparedTest) -> int:
        if test.score is None:
            raise MissingScoreError(test.missing[0])
        size = max(self.rules.fewest_dice, test.score + test.modifier + test.advantage)
        if size > self.MOST:
            raise RefusedError("too_many_dice", number=self.MOST)
        return size

    def kept(self, test: PreparedTest, faces: Faces) -> Faces:
        return tuple(face for face in faces[: self.size(test)] if face >= self.success_from)

    def read(self, test: PreparedTest, faces: Faces) -> int:
        return len(self.kept(test, faces))

    def reading_as(self, test: PreparedTest, said: int) -> Faces:
        if not 0 <= said <= self.size(test):
            raise RefusedError("no_such_face", number=said)
        return (self.success_from,) * said + (self.success_from - 1,) * (self.size(test) - said)

    def ways(self, test: PreparedTest) -> Ways:
        size, die = self.size(test), Counter[bool]()
        for face, ways in self.die_ways.items():
            die[face >= self.success_from] += ways
        return {
            hits: comb(size, hits) * die[True] ** hits * die[False] ** (size - hits)
            for hits in range(size + 1)
        }


def _parsed(notation: str) -> dice.Dice:
    parsed = dice.parse(notation)
    if parsed is None:
        raise RefusedError("bad_dice")
    return parsed
