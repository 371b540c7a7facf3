"""Rolling, and ruling the same dice again."""

from itertools import zip_longest

from msgspec.structs import replace

from assistant.requests.rolls import Attack, Contest, Move, Roll, RollDice, Trial
from assistant.table.actions import aftermath, attacks, boosts, threats
from assistant.table.actions.opposing import oppose_earlier, others_oppose
from assistant.table.actions.sides import charge, check_declaration, check_use, rule_side
from assistant.table.actions.trials import Lineup, line_up, prepare_test
from assistant.table.model.events import Ruled, Thrown
from assistant.table.storage.entries import Entry, Status
from assistant.table.transaction import Transaction
from rules.dice import Throw
from rules.rulings import PlainMove, RefusedError


def roll(tx: Transaction, trial: Trial, before: Ruled | Thrown | None = None) -> Ruled | Thrown:
    """With `before`, each attempt keeps the die that its position had."""
    if isinstance(trial, Contest) and trial.earlier and before is None:
        return oppose_earlier(tx, trial)
    kept = before.sides if isinstance(before, Ruled) else ()
    for side in kept:
        charge(tx, side.who, {gauge: -amount for gauge, amount in side.cost.items()})
    lineup = boosts.settled(tx, lineup_of(tx, trial))
    prepared_tests = []
    for position in range(len(lineup.checks)):
        prepared = prepare_test(tx, lineup, position)
        if isinstance(prepared, PlainMove):
            return _plain_move(tx, lineup, prepared, before)
        prepared_tests.append(prepared)
    if isinstance(before, Thrown):
        raise RefusedError("other_dice")
    rows = list(zip_longest(lineup.names, prepared_tests, kept[: len(prepared_tests)]))
    for name, prepared, old in rows:
        check_use(tx, name, prepared, old)
    sides = tuple(rule_side(tx, *row) for row in rows)
    damage_dice = before.damage_dice if before else {}
    ruled = Ruled(lineup.trial, sides, damage_dice=damage_dice)
    ruled = replace(ruled, aftermath=aftermath.of(ruled, tx.game.definition))
    if isinstance(trial, Attack):
        return threats.after_riposte(tx, attacks.conclude(tx, lineup, ruled))
    if isinstance(trial, Roll) and trial.threat:
        return threats.after_saves(tx, ruled, trial.threat)
    return ruled


def contest_of_several(tx: Transaction, contest: Contest) -> list[Ruled]:
    first = roll(tx, replace(contest, others=()))
    assert isinstance(first, Ruled)
    return [first, *others_oppose(tx, contest, first)]


def lineup_of(tx: Transaction, trial: Trial) -> Lineup:
    lineup = attacks.line_up(tx, trial) if isinstance(trial, Attack) else line_up(tx, trial)
    return boosts.with_dice_due(tx, lineup)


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
    if isinstance(before, Ruled) and (before.blows or isinstance(before.request, Attack)):
        attacks.take_back(tx, entry, before)
    tx.follow(entry, Status.AMENDED)
    tx.revised += (entry,)
    return roll(tx, replace(trial, secret=trial.secret or entry.body.secret), before)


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


def _plain_move(
    tx: Transaction, lineup: Lineup, move: PlainMove, before: Ruled | Thrown | None
) -> Thrown:
    assert isinstance(lineup.trial, Move)
    if isinstance(before, Ruled) or (before and before.throw.dice.pools != move.dice.pools):
        raise RefusedError("other_dice")
    said = lineup.checks[0].declared
    declared = before.declared if before else said is not None
    faces = before.throw.faces if before else None
    if said is not None and faces != ((said,),):
        sides = move.dice.pools[0].sides
        if not 0 <= said <= sides:
            raise RefusedError("no_such_face", number=said)
        check_declaration(tx, replaces_ours=before is not None and not declared)
        faces = ((said or sides,),)  # A d10 shows its ten as « 0 ».
    faces = faces or tx.throw(move.dice).faces
    throw, kept = Throw(move.dice, faces), before is not None
    return Thrown(lineup.trial, throw, lineup.names[0], move.items, declared, kept)
