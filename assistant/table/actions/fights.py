"""Initiative, and whose turn it is."""

from msgspec.structs import replace

from assistant.requests.base import Who
from assistant.requests.characters import EndFight, LeaveFight, StartFight
from assistant.table.actions.health import health_of
from assistant.table.model.outcomes import Done, Ordered, WentFirst
from assistant.table.model.state import Action, Fight, Patch
from assistant.table.transaction import Transaction
from rules.game import Combat
from rules.rulings import RefusedError


def start(tx: Transaction, request: StartFight) -> Ordered:
    combat, fight = _combat(tx), tx.table.fight
    tx.require_name()
    if request.who:
        joining = [tx.editable(None) if who is None else tx.existing(who) for who in request.who]
    else:
        joining = tx.table.on_stage.in_play
    if not joining:
        raise RefusedError("nobody")
    if request.declared is not None:
        tx.require_declared_dice()
    again = any(one.name in fight.initiatives for one in joining)
    if again or any(one.backstage for one in joining):
        tx.require_authority("initiative_stands")
    if tx.message.private and (unmet := [one.name for one in joining if one.backstage]):
        raise RefusedError("fight_is_public", who=unmet[0])
    rolled = {}
    for character in joining:
        tx.bring_on_stage(character.name)
        dice = combat.initiative(tx.sheet(character.name))
        declared = request.declared
        rolled[character.name] = tx.throw(dice).total if declared is None else declared
    totals = (fight.initiatives if request.who else {}) | rolled
    order = dict(sorted(totals.items(), key=lambda item: -item[1]))
    if request.who and (fight.done or fight.round > 1):
        # Those who join a round under way act when their turn comes, or next if it is past.
        current, gone = fight.waiting[:1], {*fight.done, *fight.waiting[:1]}
        later = [action for action in _actions(tx, order) if action not in gone]
        fight = replace(fight, initiatives=order, waiting=(*current, *later))
    else:
        fight = _round(tx, order, 1, fight.first_now if request.who else ())
    tx.change(Patch(fight=fight))
    return Ordered(fight, rolled=True, again=again)


def next_turn(tx: Transaction) -> Ordered:
    fight, combat = _current(tx), _combat(tx)
    tx.require_name()
    able = tuple(a for a in fight.waiting[1:] if combat.phases(tx.sheet(a.who)) >= a.phase)
    tx.change(Patch(fight=replace(fight, done=fight.done + fight.waiting[:1], waiting=able)))
    move_on_if_over(tx)
    return Ordered(tx.table.fight)


def move_on_if_over(tx: Transaction) -> None:
    fight = tx.table.fight
    if fight.initiatives and not fight.waiting:
        tx.change(Patch(fight=_round(tx, fight.initiatives, fight.round + 1, fight.first_next)))


def leave(tx: Transaction, who: Who) -> Done:
    fight, name = _current(tx), tx.existing(who).name
    tx.require_control(name)
    if name not in fight.initiatives:
        raise RefusedError("not_in_the_fight", who=name)
    tx.change(Patch(fight=renamed(fight, name, None)))
    move_on_if_over(tx)
    return Done(LeaveFight(name))


def end(tx: Transaction) -> Done:
    _current(tx)
    tx.require_authority()
    tx.change(Patch(fight=Fight()))
    return Done(EndFight())


def go_first(tx: Transaction, name: str, pool: str) -> WentFirst:
    """At once if the round has just begun, and otherwise in the next."""
    fight = _current(tx)
    if name not in fight.initiatives:
        raise RefusedError("not_in_the_fight", who=name)
    now = not fight.done
    if name in (fight.first_now if now else fight.first_next):
        raise RefusedError("already_first", who=name)
    if now:
        fight = _round(tx, fight.initiatives, fight.round, (*fight.first_now, name))
    else:
        fight = replace(fight, first_next=(*fight.first_next, name))
    tx.change(Patch(fight=fight))
    character = tx.existing(name)
    tx.write(character, tx.sheet(name).moved({pool: 1}))
    return WentFirst(health_of(tx, character), pool, now)


def renamed(fight: Fight, old: str, new: str | None) -> Fight:
    """With no new name, the character leaves the fight."""
    names = {name: new if name == old else name for name in fight.initiatives}

    def some(before: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for who in before if (name := names[who]))

    def actions(before: tuple[Action, ...]) -> tuple[Action, ...]:
        return tuple(replace(action, who=name) for action in before if (name := names[action.who]))

    order = {name: total for who, total in fight.initiatives.items() if (name := names[who])}
    if not order:
        return Fight()
    done, waiting = actions(fight.done), actions(fight.waiting)
    return Fight(order, fight.round, done, waiting, some(fight.first_now), some(fight.first_next))


def _round(tx: Transaction, order: dict[str, int], number: int, first: tuple[str, ...]) -> Fight:
    """Those who paid to act first open it, in the order of their initiative."""
    opening = [Action(name) for name in first]
    waiting = sorted(_actions(tx, order), key=lambda action: action not in opening)
    return Fight(order, number, waiting=tuple(waiting), first_now=first)


def _actions(tx: Transaction, order: dict[str, int]) -> tuple[Action, ...]:
    """A whole round: everyone acts in the first phase, and the quick ones again in the next."""
    phases = {name: _combat(tx).phases(tx.sheet(name)) for name in order}
    return tuple(
        Action(name, phase)
        for phase in range(1, max(phases.values()) + 1)
        for name in order
        if phases[name] >= phase
    )


def _current(tx: Transaction) -> Fight:
    if not tx.table.fight.initiatives:
        raise RefusedError("no_fight")
    return tx.table.fight


def _combat(tx: Transaction) -> Combat:
    if tx.game.combat is None:
        raise RefusedError("not_in_this_game")
    return tx.game.combat
