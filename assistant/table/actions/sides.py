"""One character's side of a test: their dice, the verdict, and what it costs them."""

from assistant.table.actions.trials import is_npc, score_question
from assistant.table.dice_limits import check_dice
from assistant.table.model.events import Side
from assistant.table.transaction import DoubtError, Transaction
from rules import dying
from rules.dice import Throw, rethrow, throw
from rules.gauges import after_blow
from rules.mechanics.throws import Faces
from rules.rulings import MissingScoreError, PreparedTest, RefusedError, Verdict
from rules.sheet import Counter


def rule_side(tx: Transaction, name: str, test: PreparedTest, old: Side | None) -> Side:
    """With `old`, the dice that have fallen stand, and only those that are lacking are rolled."""
    kept = old is not None and old.die is not None
    try:
        faces, declared = _throw(tx, test, old if kept else None)
    except MissingScoreError as missing:
        raise DoubtError(score_question(tx, name, missing.trait)) from None
    roll = tx.game.mechanic.dice.read(test, faces) if faces or not test.automatic else None
    verdict = tx.game.judge(test, None if test.automatic else roll, tx.table.settings)
    sheet = tx.sheet(name)
    cost = tx.game.cost(test, verdict, sheet)
    if verdict.use and test.pool and verdict.points > sheet.points_left(test.pool):
        raise RefusedError("not_enough_points", who=name, subject=test.pool)
    consequences: tuple[str, ...] = ()
    if loss := _loss(tx, test, verdict, old):
        (trait,) = test.check.traits
        cost[trait] = min(max(0, loss.total), sheet.points_left(trait))
        consequences = after_blow(tx.game.definition, sheet.moved(cost), trait, cost[trait])
    game, success = tx.game.definition, bool(verdict.success)
    if tallied := dying.tally(game, sheet, test.check.traits, roll, success=success):
        cost, consequences = cost | tallied, dying.news(game, sheet, tallied)
    charge(tx, name, cost)
    drawn_on = [key for key in cost if key in tx.game.terms.pools or loss]
    left = {key: tx.sheet(name).points_left(key) for key in drawn_on}
    counted = {key: tx.sheet(name).counted(key) for key in cost if key in sheet.counters}
    listed = () if faces == (roll,) else faces
    npc = is_npc(tx, name)
    return Side(
        name,
        npc,
        test,
        verdict,
        roll,
        declared,
        kept,
        cost,
        left,
        listed,
        loss,
        consequences,
        counted,
    )


def charge(tx: Transaction, name: str, cost: dict[str, int]) -> None:
    if cost and (character := tx.table.characters.get(name)):
        sheet, counters = tx.sheet(name), tx.game.definition.counters
        for key in cost.keys() & counters.keys():
            sheet = sheet.with_counter(key, Counter(sheet.counted(key) - cost[key]))
        tx.write(character, sheet.moved({k: it for k, it in cost.items() if k not in counters}))


def check_declaration(tx: Transaction, *, replaces_ours: bool) -> None:
    """A die that was said can replace one that was said, never one that we rolled."""
    tx.require_declared_dice()
    if replaces_ours:
        raise RefusedError("die_stands")


def check_use(tx: Transaction, name: str, test: PreparedTest, old: Side | None) -> None:
    favour, before = test.check.favour, old and old.prepared.check.favour
    if favour and favour.burnt and favour != before:
        tx.require_control(name)
    if before and before.burnt > (favour.burnt if favour else 0):
        tx.require_authority("point_stands")
    use, spent = test.check.use, old.verdict.use if old else None
    if use is None:
        if spent:  # Otherwise a point could be tried on any die, and taken back.
            tx.require_authority("point_stands")
        return
    way = tx.game.terms.uses.get(use)
    if way is None or way.on_initiative:
        raise RefusedError("not_in_this_game" if way is None else "not_on_a_roll")
    pool = test.pool or way.pool
    announced = old is not None and (old.who, old.prepared.check.use) == (name, use)
    if not announced:
        tx.require_control(name)
        if spent not in (None, use):
            raise RefusedError("one_point_per_roll", subject=pool)
        if old and not way.after_roll and old.prepared.check.use != use:
            raise RefusedError("before_the_roll")
    require_point(tx, name, pool)


def require_point(tx: Transaction, name: str, pool: str) -> None:
    sheet = tx.sheet(name)
    if pool not in sheet.scores:
        raise DoubtError(score_question(tx, name, pool))
    if not sheet.points_left(pool):
        raise RefusedError("empty_pool", who=name, subject=pool)


def _throw(tx: Transaction, test: PreparedTest, old: Side | None) -> tuple[Faces, bool]:
    """The dice, and whether they are real ones that were declared."""
    dice, said = tx.game.mechanic.dice, test.check.declared
    faces, declared = (old.thrown, old.declared) if old else ((), False)
    as_before = old and (said, test.check.faces) == (
        old.prepared.check.declared,
        old.prepared.check.faces,
    )
    if test.check.is_total:
        check_declaration(tx, replaces_ours=old is not None and not declared)
    if said is not None and not as_before:
        stated = dice.stated(test)
        if old is None or dice.read(test, stated) != old.die:
            check_declaration(tx, replaces_ours=old is not None and not declared)
            return stated, True
    if old and declared and not dice.can_add_to_declared(old.prepared, test):
        raise RefusedError("declare_again")
    return (faces if test.automatic else dice.throw(test, tx.roller, faces)), declared


def _loss(tx: Transaction, test: PreparedTest, verdict: Verdict, old: Side | None) -> Throw | None:
    """What a test of a gauge takes off that gauge. A critical failure takes the most it can."""
    if not test.check.loss or verdict.success is None:
        return None
    dice = test.check.loss[0 if verdict.success else -1]
    if dice.terms:
        check_dice(dice)
    if verdict.critical and not verdict.success:
        return throw(dice, lambda sides: sides)
    return rethrow(old.loss, dice, tx.roller) if old and old.loss else throw(dice, tx.roller)
