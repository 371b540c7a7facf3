"""Spending a point of a pool after the die has fallen."""

from msgspec.structs import replace

from assistant.requests import Choice, Question, Slot
from assistant.requests.rolls import Spend
from assistant.table.actions import fights
from assistant.table.actions.rolls import rule_again
from assistant.table.actions.sides import require_point
from assistant.table.actions.trials import with_attempt
from assistant.table.model.events import Event, Ruled, Side
from assistant.table.transaction import DoubtError, Transaction
from assistant.table.view import TableView
from rules.rulings import PreparedTest, RefusedError, Verdict
from rules.spending import is_barred


def spend(tx: Transaction, request: Spend) -> Event:
    uses = tx.game.terms.uses
    if not uses or (request.use and request.use not in uses):
        raise RefusedError("not_in_this_game")
    name = _spender(tx, request)
    tx.require_control(name)
    if request.use and uses[request.use].on_initiative:
        pool = uses[request.use].pool
        require_point(tx, name, pool)
        return fights.go_first(tx, name, pool)
    if request.use and not uses[request.use].after_roll:
        raise RefusedError("before_the_roll")

    entry = tx.last_roll(name)
    if entry is None or not isinstance(ruled := entry.roll, Ruled):
        raise RefusedError("no_last_roll")
    if name not in (names := [side.who for side in ruled.sides]):
        raise RefusedError("no_last_roll")
    position = names.index(name)
    side = ruled.sides[position]
    if side.verdict.use:
        pool = side.prepared.pool or uses[side.verdict.use].pool
        raise RefusedError("one_point_per_roll", subject=pool)
    attempt = ruled.request.attempts[position]
    use = _chosen_use(tx, replace(request, who=name), side, secret=entry.body.secret)
    check = replace(attempt.check, use=use, pool=request.pool, points=request.points)
    trial = with_attempt(ruled.request, position, replace(attempt, check=check))
    return rule_again(tx, entry, trial)


def uses_open(view: TableView, side: Side) -> dict[str, Verdict]:
    """What each use that the character can pay for would make of this roll."""
    sheet = view.sheet(side.who)
    return {
        use: verdict
        for use, (test, verdict) in _with_each_use(view, side, Spend(side.who, None)).items()
        if verdict.use and sheet.points_left(test.pool or "") >= verdict.points
    }


def _chosen_use(tx: Transaction, request: Spend, side: Side, *, secret: bool) -> str:
    tried = _with_each_use(tx, side, request)
    # A refusal or a question is said aloud, and must tell nothing of a secret die.
    useful = [use for use, (_, verdict) in tried.items() if secret or verdict.use]
    if not useful or (request.use and request.use not in useful):
        uses = tx.game.terms.uses
        barred = any(is_barred(uses[use], side.prepared, side.verdict) for use in tried)
        raise RefusedError("use_barred" if barred else "use_changes_nothing")
    if request.use or len(tried) == 1:
        return request.use or useful[0]
    require_point(tx, side.who, tried[useful[0]][0].pool or "")
    choices = tuple(Choice(use, replace(request, use=use)) for use in useful)
    only = choices[0].request if len(choices) == 1 else None  # « Oui » is then an answer.
    raise DoubtError(Question(Slot.USE, only, choices))


def _with_each_use(
    view: TableView, side: Side, spent: Spend
) -> dict[str, tuple[PreparedTest, Verdict]]:
    """The same roll, ruled under each use that may follow it."""
    if side.verdict.use or side.prepared.automatic:
        return {}
    game, settings, sheet = view.game, view.table.settings, view.sheet(side.who)
    tried = {}
    for use, way in game.terms.uses.items():
        if way.after_roll and (not way.pool or spent.pool in (None, way.pool)):
            check = replace(side.prepared.check, use=use, pool=spent.pool, points=spent.points)
            test = game.with_use(replace(side.prepared, check=check), sheet, settings)
            tried[use] = test, game.judge(test, side.die, settings)
    return tried


def _spender(tx: Transaction, request: Spend) -> str:
    """A GM who names nobody means whoever has just rolled or, of several, the only player's."""
    entry = tx.last_roll(None) if request.who is None and tx.is_narrator else None
    if entry and isinstance(entry.roll, Ruled):
        sides = [side for side in entry.roll.sides if not side.npc] or entry.roll.sides
        if len(sides) == 1:
            return sides[0].who
    return tx.name(request.who)
