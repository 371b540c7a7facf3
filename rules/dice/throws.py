"""Throwing dice, and reading what fell."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.expression import Dice, Pool

Roller = Callable[[int], int]
"""Rolls one die: given its number of sides, returns a face from 1 to that number."""

Fallen = dict[int, tuple[int, ...]]
"""Dice that lie on the table: their faces, by their number of sides."""


class Die(Struct, frozen=True):
    """One die of a pool, once it has come to rest."""

    faces: tuple[int, ...]  # More than one if it exploded.
    rerolled: tuple[int, ...] = ()
    kept: bool = True


class Throw(Struct, frozen=True):
    dice: Dice
    faces: tuple[tuple[int, ...], ...]  # By pool, as they fell: rerolls and explosions too.

    @property
    def total(self) -> int:
        return _total(self.dice, iter(self.faces))

    @property
    def by_pool(self) -> list[tuple[Pool, list[Die]]]:
        pools = zip(self.dice.pools, self.faces, strict=True)
        return [(pool, _read(pool, faces)) for pool, faces in pools]

    @property
    def kept(self) -> tuple[int, ...]:
        """The faces that count, of all pools."""
        dice = (die for _, pool in self.by_pool for die in pool if die.kept)
        return tuple(face for die in dice for face in die.faces)

    @property
    def fallen(self) -> Fallen:
        fallen: Fallen = {}
        for pool, faces in zip(self.dice.pools, self.faces, strict=True):
            fallen[pool.sides] = fallen.get(pool.sides, ()) + faces
        return fallen


def throw(dice: Dice, roller: Roller) -> Throw:
    return Throw(dice, tuple([_throw_pool(pool, roller) for pool in dice.pools]))


def rethrow(before: Throw, dice: Dice, roller: Roller) -> Throw:
    """Read a throw under other dice. What fell is kept, and only what is lacking is rolled."""
    return throw_reusing(dice, before.fallen, roller)[0]


def throw_reusing(dice: Dice, fallen: Fallen, roller: Roller) -> tuple[Throw, Fallen]:
    """As `rethrow`, and return all that has fallen, so that a die left unread can come back."""
    unread, fallen = {sides: list(faces) for sides, faces in fallen.items()}, dict(fallen)

    def next_face(sides: int) -> int:
        if unread.get(sides):
            return unread[sides].pop(0)
        face = roller(sides)
        fallen[sides] = (*fallen.get(sides, ()), face)
        return face

    return throw(dice, next_face), fallen


def _throw_pool(pool: Pool, roller: Roller) -> tuple[int, ...]:
    if not (pool.reroll or pool.explode):
        return tuple(map(roller, [pool.sides] * pool.count))
    dice = [_settle(pool, partial(roller, pool.sides)) for _ in range(pool.count)]
    return tuple(face for die in dice for face in die.rerolled + die.faces)


def _settle(pool: Pool, next_face: Callable[[], int]) -> Die:
    rerolled: list[int] = []
    faces = [next_face()]
    while pool.reroll and faces[0] in pool.reroll and (pool.reroll_again or not rerolled):
        rerolled.append(faces[0])
        faces[0] = next_face()
    while pool.explode and faces[-1] in pool.explode and len(faces) <= pool.most_explosions:
        faces.append(next_face())
    return Die(tuple(faces), tuple(rerolled))


def _read(pool: Pool, faces: tuple[int, ...]) -> list[Die]:
    next_face = iter(faces).__next__
    dice = [_settle(pool, next_face) for _ in range(pool.count)]
    if pool.keep:
        ranked = sorted(range(pool.count), key=lambda i: sum(dice[i].faces), reverse=pool.keep > 0)
        for dropped in ranked[pool.kept_count :]:
            dice[dropped] = replace(dice[dropped], kept=False)
    return dice


def _total(dice: Dice, faces: Iterator[tuple[int, ...]]) -> int:
    total = dice.bonus
    for term in dice.terms:
        if isinstance(term, Pool):
            value = _pool_total(term, next(faces))
        else:
            value = term.apply(_total(term.left, faces), _total(term.right, faces))
        total += -value if term.negative else value
    return total


def _pool_total(pool: Pool, faces: tuple[int, ...]) -> int:
    if pool.reroll or pool.explode:
        kept = [face for die in _read(pool, faces) if die.kept for face in die.faces]
    else:
        kept = sorted(faces, reverse=pool.keep > 0)[: pool.kept_count]
    return sum(map(pool.worth, kept)) if pool.success or pool.fate else sum(kept)
