"""Rolling, and ruling the same dice again."""

from itertools import zip_longest

from msgspec.structs import replace

from assistant.requests.rolls import Move, RollDice, Trial
from assistant.table.actions.trials import Lineup, is_npc, line_up, score_question, set_stakes
from assistant.table.model.outcomes import Ruled, Side, Thrown
from assistant.table.storage.journal import Entry, Status
from assistant.table.transaction import DoubtError, Transaction
from rules.dice import Throw, throw_reusing
from rules.game import PlainMove, winner
from rules.rulings import PreparedTest, RefusedError


def roll(tx: Transaction, trial: Trial, before: Ruled | Thrown | None = None) -> Ruled | Thrown:
    """With `before`, each attempt keeps the die that its position had."""
    kept = before.sides if isinstance(before, Ruled) else ()
    for side in kept:
        _charge(tx, side.who, {gauge: -amount for gauge, amount in side.cost.items()})
    lineup = line_up(tx, trial)
    all_stakes = []
    for position in range(len(lineup.checks)):
        stakes = set_stakes(tx, lineup, position)
        if isinstance(stakes, PlainMove):
            return _plain_move(tx, lineup, stakes, before)
        all_stakes.append(stakes)
    if isinstance(before, Thrown):
        raise RefusedError("other_dice")
    rows = list(zip_longest(lineup.names, all_stakes, kept[: len(all_stakes)]))
    for name, stakes, old in rows:
        _check_use(tx, name, stakes.check.use, old)
    sides = tuple(_side(tx, *row) for row in rows)
    damage_dice = before.damage_dice if before else {}
    return _with_hit(tx, lineup, Ruled(lineup.trial, sides, damage_dice=damage_dice))


def correct(tx: Transaction, number: int, trial: Trial) -> Ruled | Thrown:
    entry = tx.entry(number)
    if entry is None or entry.roll is None or entry.status is Status.UNDONE:
        raise RefusedError("no_last_roll")
    entry = tx.latest_ruling(entry)
    before = entry.roll
    assert before is not None
    if not tx.has_authority:
        _check_own_correction(tx, entry, before, trial)
    again = rule_again(tx, entry, trial)
    return replace(again, corrected=True) if isinstance(again, Ruled) else again


def rule_again(tx: Transaction, entry: Entry, trial: Trial) -> Ruled | Thrown:
    before = entry.roll
    if not (tx.is_of_this_game(entry) and tx.may_see(entry)):
        raise RefusedError("no_last_roll")
    if isinstance(before, Ruled) and before.hit and _was_acted_on(tx, entry):
        raise RefusedError("damage_landed")
    tx.follow(entry, Status.AMENDED)
    tx.revised += (entry,)
    return roll(tx, replace(trial, secret=trial.secret or entry.body.secret), before)


def _was_acted_on(tx: Transaction, entry: Entry) -> bool:
    """Whether an answer to it changed something, be it after another question."""
    answers = (e for e in tx.journal.children(entry.id) if e.status is not Status.UNDONE)
    return any(answer.body.event or _was_acted_on(tx, answer) for answer in answers)


def _check_own_correction(
    tx: Transaction, entry: Entry, before: Ruled | Thrown, trial: Trial
) -> None:
    """A player corrects what they asked for, or their own side of what another asked for."""
    tx.require_name()
    old = () if isinstance(before.request, RollDice) else before.request.attempts
    if len(trial.attempts) < len(old) or trial.secret:
        raise RefusedError("game_master_only")
    touched = [was for was, now in zip(old, trial.attempts, strict=False) if was != now] or old
    own_sides = bool(touched) and all(tx.plays(attempt.who or "") for attempt in touched)
    if not own_sides and tx.first_ruling(entry).body.sender.id != tx.sender.id:
        raise RefusedError("not_your_roll")


def _side(tx: Transaction, name: str, stakes: PreparedTest, old: Side | None) -> Side:
    faces = tx.game.terms.faces
    die, declared = (old.die, old.declared) if old else (None, False)
    kept, said = die is not None, stakes.check.declared
    if said is not None:
        die, declared = _declared(tx, said, faces, die, declared), declared or die is None
    elif die is None and not stakes.automatic:
        die = faces[tx.roller(len(faces)) - 1]
    verdict = tx.game.judge(stakes, None if stakes.automatic else die, tx.table.settings)
    cost = tx.game.cost(stakes, verdict, tx.sheet(name))
    _charge(tx, name, cost)
    pools = [pool for pool in tx.game.terms.pools if pool in cost]
    left = {pool: tx.sheet(name).points_left(pool) for pool in pools}
    return Side(name, is_npc(tx, name), stakes, verdict, die, declared, kept, cost, left)


def _declared(
    tx: Transaction, said: int, faces: range, before: int | None, was_declared: bool
) -> int:
    """The face that was said. It can replace one that was said, never one that we rolled."""
    if not 0 <= said <= len(faces):
        raise RefusedError("no_such_face", number=said)
    face = said if said in faces else len(faces) - said  # « 00 » and « 100 » are the same face.
    if face == before:
        return face
    tx.require_declared_dice()
    if before is not None and not was_declared:
        raise RefusedError("die_stands")
    return face


def _check_use(tx: Transaction, name: str, use: str | None, old: Side | None) -> None:
    spent = old.verdict.use if old else None
    if use is None:
        if spent:  # Otherwise a point could be tried on any die, and taken back.
            tx.require_authority("point_stands")
        return
    way = tx.game.terms.uses.get(use)
    if way is None or way.on_initiative:
        raise RefusedError("not_in_this_game" if way is None else "not_on_a_roll")
    announced = old is not None and (old.who, old.stakes.check.use) == (name, use)
    if not announced:
        tx.require_control(name)
        if spent not in (None, use):
            raise RefusedError("one_point_per_roll", subject=way.pool)
        if old and not way.after_roll and old.stakes.check.use != use:
            raise RefusedError("before_the_roll")
    require_point(tx, name, way.pool)


def require_point(tx: Transaction, name: str, pool: str) -> None:
    sheet = tx.sheet(name)
    if pool not in sheet.scores:
        raise DoubtError(score_question(tx, name, pool))
    if not sheet.points_left(pool):
        raise RefusedError("empty_pool", who=name, subject=pool)


def _charge(tx: Transaction, name: str, cost: dict[str, int]) -> None:
    if cost and (character := tx.table.characters.get(name)):
        tx.write(character, tx.sheet(name).moved(cost))


def _with_hit(tx: Transaction, lineup: Lineup, ruled: Ruled) -> Ruled:
    """Damage is rolled at once, and lands only when the GM confirms it."""
    weapon, combat = lineup.weapon, tx.game.combat
    if weapon is None or combat is None:
        return ruled
    ruled = replace(ruled, weapon=weapon.name)
    if winner([side.verdict for side in ruled.sides]) != 0:
        return ruled
    attacker, target = ruled.sides
    damage, damage_dice = throw_reusing(weapon.damage, ruled.damage_dice, tx.roller)
    sheets = tx.sheet(attacker.who), tx.sheet(target.who)
    hit = combat.hit(weapon, damage, attacker.verdict, *sheets)
    return replace(ruled, damage_dice=damage_dice, hit=hit)


def _plain_move(
    tx: Transaction, lineup: Lineup, move: PlainMove, before: Ruled | Thrown | None
) -> Thrown:
    assert isinstance(lineup.trial, Move)
    if isinstance(before, Ruled) or (before and before.throw.dice.pools != move.dice.pools):
        raise RefusedError("other_dice")
    said = lineup.checks[0].declared
    declared = before.declared if before else said is not None
    if said is None:
        faces = (before.throw if before else tx.throw(move.dice)).faces
    else:
        die = before.throw.faces[0][0] if before else None
        faces = ((_declared(tx, said, range(1, move.dice.pools[0].sides + 1), die, declared),),)
    throw, kept = Throw(move.dice, faces), before is not None
    return Thrown(lineup.trial, throw, lineup.names[0], move.items, declared, kept)
