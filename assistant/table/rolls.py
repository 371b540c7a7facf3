"""Rolling, and ruling the same dice again."""

from itertools import zip_longest

from msgspec.structs import replace

from assistant.requests import Question, Slot
from assistant.requests.characters import Adjust
from assistant.requests.rolls import Move, RollDice, Trial
from assistant.table.journal import Entry, Status
from assistant.table.outcomes import Ruled, Side, Thrown
from assistant.table.state import DECLARED_DICE
from assistant.table.trials import Lineup, is_npc, line_up, score_question, set_stakes
from assistant.table.turn import DoubtError, Turn
from rules.dice import Throw
from rules.game import PlainMove, winner
from rules.rulings import RefusedError, Stakes


def roll_dice(turn: Turn, request: RollDice) -> Thrown:
    turn.secret |= request.secret
    return Thrown(request, turn.throw(request.dice), turn.player.character or turn.sender.name)


def roll(turn: Turn, trial: Trial, before: Ruled | Thrown | None = None) -> Ruled | Thrown:
    """With `before`, each attempt keeps the die that its position had."""
    turn.secret |= trial.secret
    kept = before.sides if isinstance(before, Ruled) else ()
    for side in kept:
        _charge(turn, side.who, {gauge: -amount for gauge, amount in side.cost.items()})
    lineup = line_up(turn, trial)
    all_stakes = []
    for position in range(len(lineup.checks)):
        stakes = set_stakes(turn, lineup, position)
        if isinstance(stakes, PlainMove):
            return _plain_move(turn, lineup, stakes, before)
        all_stakes.append(stakes)
    if isinstance(before, Thrown):
        raise RefusedError("other_dice")
    rows = list(zip_longest(lineup.names, all_stakes, kept[: len(all_stakes)]))
    for name, stakes, old in rows:
        _check_use(turn, name, stakes.check.use, old)
    sides = tuple(_side(turn, *row) for row in rows)
    damage = before.damage if before else None
    ruled = _with_hit(turn, lineup, Ruled(lineup.trial, sides, damage=damage))
    _ask_missing_score(turn, ruled)
    return ruled


def correct(turn: Turn, number: int, trial: Trial) -> Ruled | Thrown:
    entry = turn.entry(number)
    if entry is None or entry.roll is None or entry.status is Status.UNDONE:
        raise RefusedError("no_last_roll")
    entry = turn.latest_ruling(entry)
    before = entry.roll
    assert before is not None
    if not turn.has_authority:
        _check_own_correction(turn, entry, before, trial)
    again = rule_again(turn, entry, trial)
    return replace(again, corrected=True) if isinstance(again, Ruled) else again


def rule_again(turn: Turn, entry: Entry, trial: Trial) -> Ruled | Thrown:
    before = entry.roll
    if entry.deed.game != turn.table.setup.game or not turn.may_see(entry):
        raise RefusedError("no_last_roll")
    if isinstance(before, Ruled) and before.hit and _was_acted_on(turn, entry):
        raise RefusedError("damage_landed")
    turn.follow(entry, Status.AMENDED)
    turn.hidden = entry.deed.hidden
    return roll(turn, replace(trial, secret=trial.secret or entry.deed.secret), before)


def _was_acted_on(turn: Turn, entry: Entry) -> bool:
    """Whether an answer to it changed something, be it after another question."""
    answers = (e for e in turn.journal.children(entry.id) if e.status is not Status.UNDONE)
    return any(answer.deed.event or _was_acted_on(turn, answer) for answer in answers)


def _check_own_correction(turn: Turn, entry: Entry, before: Ruled | Thrown, trial: Trial) -> None:
    """A player corrects what they asked for, or their own side of what another asked for."""
    turn.require_name()
    old = () if isinstance(before.request, RollDice) else before.request.attempts
    if len(trial.attempts) < len(old) or trial.secret:
        raise RefusedError("game_master_only")
    touched = [was for was, now in zip(old, trial.attempts, strict=False) if was != now] or old
    own_sides = bool(touched) and all(turn.plays(attempt.who or "") for attempt in touched)
    if not own_sides and _first_ruling(turn, entry).deed.sender.id != turn.sender.id:
        raise RefusedError("not_your_roll")


def _first_ruling(turn: Turn, entry: Entry) -> Entry:
    while (parent := turn.journal.get(entry.deed.parent or 0)) and parent.status is Status.AMENDED:
        entry = parent
    return entry


def _side(turn: Turn, name: str, stakes: Stakes, old: Side | None) -> Side:
    faces = turn.game.terms.faces
    die, declared = (old.die, old.declared) if old else (None, False)
    kept, said = die is not None, stakes.check.declared
    if said is not None:
        # « 00 » and « 100 » are the same face.
        face = _declared(turn, said, range(101), repeated=kept and declared)
        face = face if face in faces else 100 - face
        if die not in (None, face) and not declared:
            raise RefusedError("die_stands")
        die, declared = face, declared or die is None
    elif die is None and not stakes.automatic:
        die = faces[turn.roller(len(faces)) - 1]
    verdict = turn.game.judge(stakes, None if stakes.automatic else die, turn.table.settings)
    cost = turn.game.cost(stakes, verdict, turn.sheet(name))
    _charge(turn, name, cost)
    turn.bring_on_stage(name)
    pools = [pool for pool in turn.game.terms.pools if pool in cost]
    left = {pool: turn.sheet(name).points_left(pool) for pool in pools}
    return Side(name, is_npc(turn, name), stakes, verdict, die, declared, kept, cost, left)


def _declared(turn: Turn, die: int, faces: range, *, repeated: bool = False) -> int:
    allowed = turn.table.settings.options.get(DECLARED_DICE, True)
    if not (allowed or repeated or turn.is_game_master):
        raise RefusedError("no_declared_dice")
    if die not in faces:
        raise RefusedError("no_such_face", number=die)
    return die


def _check_use(turn: Turn, name: str, use: str | None, old: Side | None) -> None:
    if use is None:
        return
    way = turn.game.terms.uses.get(use)
    if way is None or way.on_initiative:
        raise RefusedError("not_in_this_game" if way is None else "not_on_a_roll")
    spent = old.verdict.use if old else None
    if spent != use:
        turn.require_control(name)
        if spent:
            raise RefusedError("one_point_per_roll", subject=way.pool)
        if old and not way.after_roll and old.stakes.check.use != use:
            raise RefusedError("before_the_roll")
    require_point(turn, name, way.pool)


def require_point(turn: Turn, name: str, pool: str) -> None:
    sheet = turn.sheet(name)
    if pool not in sheet.scores:
        raise DoubtError(score_question(turn, name, pool))
    if not sheet.points_left(pool):
        raise RefusedError("empty_pool", who=name, subject=pool)


def _charge(turn: Turn, name: str, cost: dict[str, int]) -> None:
    if cost and (character := turn.table.characters.get(name)):
        turn.write(character, turn.sheet(name).moved(cost))


def _with_hit(turn: Turn, lineup: Lineup, ruled: Ruled) -> Ruled:
    """Damage is rolled at once, and lands only when the GM confirms it."""
    weapon, combat = lineup.weapon, turn.game.combat
    if weapon is None or combat is None:
        return ruled
    ruled = replace(ruled, weapon=weapon.name)
    if winner([side.verdict for side in ruled.sides]) != 0:
        return ruled
    attacker, target = ruled.sides
    same_dice = ruled.damage and ruled.damage.dice.pools == weapon.damage.pools
    faces = (ruled.damage if ruled.damage and same_dice else turn.throw(weapon.damage)).faces
    damage = Throw(weapon.damage, faces)
    sheets = turn.sheet(attacker.who), turn.sheet(target.who)
    hit = combat.hit(weapon, damage, attacker.verdict, *sheets)
    if hit.amount and turn.find(target.who):
        draft = Adjust((target.who,), hit.gauge, "suffer", hit.amount)
        turn.question, turn.asked = Question(Slot.CONFIRM, draft), turn.confidant
    return replace(ruled, damage=damage, hit=hit)


def _ask_missing_score(turn: Turn, ruled: Ruled) -> None:
    for side in ruled.sides:
        if side.stakes.missing and side.who and turn.question is None:
            turn.question = score_question(turn, side.who, side.stakes.missing[0])
            if turn.secret or side.npc:
                turn.asked = turn.confidant


def _plain_move(
    turn: Turn, lineup: Lineup, move: PlainMove, before: Ruled | Thrown | None
) -> Thrown:
    assert isinstance(lineup.trial, Move)
    if isinstance(before, Ruled) or (before and before.throw.dice.pools != move.dice.pools):
        raise RefusedError("other_dice")
    said, declared = lineup.checks[0].declared, before.declared if before else False
    if said is not None and (before is None or declared):
        sides = move.dice.pools[0].sides
        faces: tuple[tuple[int, ...], ...] = ((_declared(turn, said or sides, range(sides + 1)),),)
        declared = True
    else:
        faces = (before.throw if before else turn.throw(move.dice)).faces
    throw, kept = Throw(move.dice, faces), before is not None
    return Thrown(lineup.trial, throw, lineup.names[0], move.items, declared, kept)
