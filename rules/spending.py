"""What a point of a pool does to a test, before or after its dice."""

from msgspec.structs import replace

from rules.check import Check
from rules.definition import Definition, Use
from rules.mechanics.grades import is_double
from rules.mechanics.mechanic import Mechanic
from rules.rulings import Item, ItemEffect, PreparedTest, RefusedError, Verdict
from rules.scores import aptitudes_tested
from rules.sheet import Sheet


def flipped(roll: int) -> int:
    tens, units = divmod(roll % 100, 10)
    return 10 * units + tens


def _pool_for(use: Use, check: Check, sheet: Sheet, game: Definition) -> str:
    """The pool that was named, else the first that bears on the test and has a point left."""
    if use.pool:
        return use.pool
    tested = aptitudes_tested(check, game)
    fitting = [
        key
        for key, pool in game.pools.items()
        if not (pool.aptitudes and tested and tested.isdisjoint(pool.aptitudes))
    ]
    if check.pool and check.pool not in fitting:
        raise RefusedError("wrong_pool", subject=check.pool)

    def can_pay(pool: str) -> tuple[bool, bool]:
        return sheet.points_left(pool) > 0, pool in sheet.scores

    return check.pool or max(fitting, key=can_pay, default="")


def _items_after(key: str, use: Use, items: tuple[Item, ...]) -> tuple[Item, ...]:
    """The lines of the sum once the point is spent."""

    def dropped(item: Item) -> bool:
        return item.value < 0 if use.ignores == "penalties" else bool(use.ignores and item.value)

    kept = (replace(it, value=0, effect=ItemEffect.IGNORED) if dropped(it) else it for it in items)
    return (*kept, Item(key, use.bonus)) if use.bonus else tuple(kept)


def with_use(test: PreparedTest, sheet: Sheet, by: Mechanic) -> PreparedTest:
    """With what the use named in its check does to the sum, and the pool that pays."""
    key = test.check.use
    if key is None or (use := by.game.uses.get(key)) is None:
        return test
    items, pool = _items_after(key, use, test.items), _pool_for(use, test.check, sheet, by.game)
    test = replace(test, items=items, modifier=by.modifier(items), pool=pool)
    return replace(test, target=by.target(test, test.target))


def is_barred(use: Use, test: PreparedTest, verdict: Verdict) -> bool:
    said = {*test.check.traits, *(item.situation for item in test.items), verdict.grade}
    return not said.isdisjoint(use.barred)


def verdict_after(use: Use, test: PreparedTest, roll: int, by: Mechanic) -> Verdict | None:
    """None if the point would do nothing, or may not be spent."""
    verdict = by.judge(test, roll)
    if is_barred(use, test, verdict):
        return None
    if use.bonus or any(item.effect is ItemEffect.IGNORED for item in test.items):
        return verdict
    if use.swaps_digits and not is_double(roll):
        return by.judge(test, flipped(roll))
    if use.moves_roll:
        return _moved(test, roll, verdict, by)
    if grade := use.regrades.get(verdict.grade):
        strength = verdict.strength and by.strength(test, grade, roll, verdict.reading or 0)
        return replace(verdict, grade=grade, critical=by.grades[grade].critical, strength=strength)
    return None


def _moved(test: PreparedTest, roll: int, verdict: Verdict, by: Mechanic) -> Verdict | None:
    """With no number of points said, just enough to succeed. No critical can be bought."""
    points = test.check.points or (0 if verdict.success else verdict.margin)
    if not points:
        return None
    if by.takes_target:
        bought = by.judge(replace(test, modifier=test.modifier + points), roll)
    else:
        bought = by.judge(test, max(by.dice.rolls.start, roll - points))
    worthless = bought.grade == verdict.grade and not test.opposed
    return None if worthless or bought.critical else replace(bought, points=points)
