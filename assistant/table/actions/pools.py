"""Spending a point of a pool after the die has fallen."""

from msgspec.structs import replace

from assistant.requests import Choice, Question, Slot
from assistant.requests.rolls import Spend
from assistant.table.actions import fights
from assistant.table.actions.rolls import require_point, rule_again
from assistant.table.actions.trials import with_attempt
from assistant.table.model.outcomes import Event, Ruled, Side
from assistant.table.rights import TableView
from assistant.table.transaction import DoubtError, Transaction
from rules.rulings import RefusedError, Verdict


def spend(tx: Transaction, request: Spend) -> Event:
    uses = tx.game.terms.uses
    if not uses or (request.use and request.use not in uses):
        raise RefusedError("not_in_this_game")
    name = _spender(tx, request)
    tx.require_control(name)
    if request.use and uses[request.use].on_initiative:
        require_point(tx, name, uses[request.use].pool)
        return fights.go_first(tx, name, uses[request.use].pool)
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
        raise RefusedError("one_point_per_roll", subject=uses[side.verdict.use].pool)
    # A refusal or a question is said aloud, and must tell nothing of a secret die.
    any_use = [use for use, way in uses.items() if way.after_roll]
    open_uses = any_use if entry.body.secret else list(verdicts_by_use(tx, side))
    if not open_uses or (request.use and request.use not in open_uses):
        raise RefusedError("use_changes_nothing")
    if request.use is None:
        require_point(tx, name, uses[open_uses[0]].pool)
        choices = tuple(Choice(use, Spend(name, use)) for use in open_uses)
        only = choices[0].request if len(choices) == 1 else None  # « Oui » is then an answer.
        raise DoubtError(Question(Slot.USE, only, choices))
    attempt = ruled.request.attempts[position]
    attempt = replace(attempt, check=replace(attempt.check, use=request.use))
    return rule_again(tx, entry, with_attempt(ruled.request, position, attempt))


def verdicts_by_use(view: TableView, side: Side) -> dict[str, Verdict]:
    """What each use that is open after this roll would make of it."""
    if side.verdict.use or side.stakes.automatic:
        return {}
    verdicts = {}
    for use, way in view.game.terms.uses.items():
        if way.after_roll:
            stakes = replace(side.stakes, check=replace(side.stakes.check, use=use))
            verdict = view.game.judge(stakes, side.die, view.table.settings)
            if verdict.use:
                verdicts[use] = verdict
    return verdicts


def _spender(tx: Transaction, request: Spend) -> str:
    """A GM who names nobody means whoever has just rolled."""
    if request.who is None and tx.is_game_master and not tx.player.character:
        entry = tx.last_roll(None)
        if entry and isinstance(entry.roll, Ruled) and len(entry.roll.sides) == 1:
            return entry.roll.sides[0].who
    return tx.name(request.who)
