"""What can be known of dice without throwing them."""

from itertools import product

from rules.dice.expression import Dice, DiceError, Pool, Term

MOST_THROWS_PER_DIE = 20  # On average, with its rerolls or its explosions.


def bounds(dice: Dice) -> tuple[int, int]:
    """No total lies outside these. Raises `DiceError` for dice that cannot be thrown."""
    lowest = highest = dice.bonus
    for term in dice.terms:
        low, high = _term_bounds(term)
        lowest += -high if term.negative else low
        highest += -low if term.negative else high
    return lowest, highest


def _term_bounds(term: Term) -> tuple[int, int]:
    if isinstance(term, Pool):
        _check(term)
        most_faces = term.kept_count * (1 + term.most_explosions)
        if term.success:
            return 0, most_faces
        return term.kept_count * term.worth(1), most_faces * term.worth(term.sides)
    left, right = bounds(term.left), bounds(term.right)
    if term.operator == "/" and right[0] <= 0 <= right[1]:
        raise DiceError("division_by_zero")
    corners = [term.apply(*pair) for pair in product(left, right)]
    return min(corners), max(corners)


def _check(pool: Pool) -> None:
    if not (pool.sides > 0 and 0 < pool.kept_count <= pool.count):
        raise DiceError("bad_dice")
    for faces, repeats in ((pool.reroll, pool.reroll_again), (pool.explode, True)):
        if faces is None:
            continue
        again = len(faces.faces(pool.sides))
        if not again:
            raise DiceError("no_such_faces")
        if repeats and (pool.sides - again) * MOST_THROWS_PER_DIE < pool.sides:
            raise DiceError("endless_dice")
