"""Initiative, and whose turn it is."""

from itertools import dropwhile, takewhile

from msgspec.structs import replace

from assistant import limits
from assistant.requests.base import Who
from assistant.requests.fights import DelayTurn, EndFight, Entrant, LeaveFight, NextTurn, StartFight
from assistant.table.actions import effects
from assistant.table.actions.health import health_of
from assistant.table.model.characters import Character
from assistant.table.model.events import Done, Event, Ordered, WentFirst
from assistant.table.model.fights import Lifted
from assistant.table.model.state import Patch
from assistant.table.model.turn_order import Action, Fight
from assistant.table.transaction import Transaction, check_number
from rules.dice import Throw
from rules.dying import owes_a_save
from rules.rulings import RefusedError


def start(tx: Transaction, request: StartFight) -> list[Event]:
    tx.require_name()
    fight, joining = tx.table.fight, _joining(tx, request)
    again = not fight.initiatives.keys().isdisjoint(joining)
    if again:
        tx.require_authority("initiative_stands")
    rolled = {
        name: _total(tx, name, entrant, request.modifier) for name, entrant in joining.items()
    }
    totals = (fight.initiatives if request.entrants else {}) | rolled
    if len(totals) > limits.FIGHTERS:
        raise RefusedError("too_many_fighters", number=limits.FIGHTERS)
    order = dict(sorted(totals.items(), key=lambda item: -item[1]))
    unseen = [name for name in fight.unseen if name in order and name not in rolled]
    fight = replace(fight, initiatives=order, unseen=(*unseen, *(rolled if request.secret else ())))
    ended: list[Lifted] = []
    if rolled.keys() != totals.keys() and _is_under_way(fight):
        tx.change(Patch(fight=replace(fight, waiting=_rest_of_the_round(tx, fight))))
    elif fight.done:
        ended = [*_new_round(tx, fight), *_open_turn(tx)]
    else:
        _open_round(tx, fight, fight.first_now)
        ended = _open_turn(tx)
    return [*ended, _ordered(tx, rolled=True, again=again, secret=request.secret)]


def _rest_of_the_round(tx: Transaction, fight: Fight) -> tuple[Action, ...]:
    """Those who join a round under way act when their turn comes. If it is past, in the next."""
    actions, current = _actions(tx, fight.initiatives), fight.waiting[:1]
    past = set(takewhile(lambda action: action not in current, actions)) - set(fight.waiting)
    gone = {*fight.done, *current, *past}
    return (*current, *(action for action in actions if action not in gone))


def _is_under_way(fight: Fight) -> bool:
    return bool(fight.done) or fight.round > 1


def _joining(tx: Transaction, request: StartFight) -> dict[str, Entrant]:
    joining = {}
    for entrant in request.entrants or _everyone(tx, request):
        character = tx.editable(None) if entrant.who is None else tx.existing(entrant.who)
        _admit(tx, character, entrant, secret=request.secret)
        joining[character.name] = entrant
    if not joining:
        raise RefusedError("nobody")
    return joining


def _everyone(tx: Transaction, request: StartFight) -> list[Entrant]:
    """Those who are fighting or, before the first blow, all who are on stage and on their feet."""
    fight, table = tx.table.fight, tx.table.on_stage
    if fight.initiatives and (request.again or _is_under_way(fight)):
        names = list(fight.initiatives)
    else:
        away = table.out_of_action | tx.absent()
        names = [one.name for one in table.in_play if one.name not in away and not one.serves]
    names += [name for name in request.also if name not in names]
    left_out = {tx.name(who) for who in request.but}
    return [Entrant(name) for name in names if name not in left_out]


def _admit(tx: Transaction, character: Character, entrant: Entrant, *, secret: bool) -> None:
    if entrant.total is not None or entrant.die is not None:
        tx.require_declared_dice()
    if character.npc and entrant != Entrant(entrant.who):
        tx.require_authority()
    if character.backstage and (tx.message.private or secret):
        raise RefusedError("fight_is_public", who=character.name)


def _total(tx: Transaction, name: str, entrant: Entrant, shared_modifier: int) -> int:
    for number in (entrant.total, entrant.die, entrant.modifier, shared_modifier):
        check_number(number or 0)
    if entrant.total is not None:
        return entrant.total + entrant.modifier
    modifier, said = entrant.modifier + shared_modifier, entrant.die
    dice = tx.game.combat.initiative(tx.sheet(name)) if tx.game.combat else None
    if said is None:
        if dice is None:
            raise RefusedError("no_initiative_roll")
        return tx.throw(dice).total + modifier
    if dice and [pool.count for pool in dice.pools] == [1] and 1 <= said <= dice.pools[0].sides:
        return Throw(dice, ((said,),)).total + modifier
    return said + modifier


def next_turn(tx: Transaction, request: NextTurn) -> list[Event]:
    fight = _current(tx)
    tx.require_name()
    if request.to:
        return [*_pass_to(tx, tx.existing(request.to).name), _ordered(tx)]
    if request.ending not in (None, fight.acting):
        raise RefusedError("not_their_turn", who=request.ending, subject=fight.acting or "")
    if request.number is not None and request.number <= fight.round:
        return [_ordered(tx)]
    if request.new_round and len(fight.waiting) > 1:
        tx.require_authority()
    return [*_pass(tx, len(fight.waiting) if request.new_round else 1), _ordered(tx)]


def _pass(tx: Transaction, actions: int) -> list[Lifted]:
    fight = tx.table.fight
    done = fight.done + fight.waiting[:actions]
    tx.change(Patch(fight=replace(fight, done=done, waiting=fight.waiting[actions:])))
    return move_on(tx)


def _pass_to(tx: Transaction, name: str) -> list[Lifted]:
    """Only the GM passes over someone who has not played."""
    if name not in tx.table.fight.initiatives:
        raise RefusedError("not_in_the_fight", who=name)
    if not _can_take(tx, Action(name)):
        raise RefusedError("cannot_act", who=name)
    fight = tx.table.fight
    if all(action.who != name for action in (*fight.done, *fight.waiting)):
        tx.require_authority()  # They joined too late for this round, and act at once all the same.
        tx.change(Patch(fight=replace(fight, waiting=(Action(name), *fight.waiting))))
    ended = _pass(tx, 1) if tx.table.fight.acting != name else []
    while tx.table.fight.acting != name:
        tx.require_authority()
        ended += _pass(tx, 1)
    return ended


def delay(tx: Transaction, request: DelayTurn) -> list[Event]:
    fight, name = _current(tx), _fighter(tx, request.who)
    own = next((action for action in fight.waiting if action.who == name), None)
    if own is None:
        raise RefusedError("already_acted", who=name)
    others = [action for action in fight.waiting if action != own]
    after = tx.existing(request.after).name if request.after else None
    awaited = [
        at
        for at, it in enumerate(others)
        if _can_take(tx, it) and it.who != name and after in (None, it.who)
    ]
    # The last of a phase waits for the first of the next.
    ahead = [at for at in awaited if others[at].phase <= own.phase] or awaited[:1]
    if not ahead or ahead[-1] < fight.waiting.index(own):
        raise RefusedError("nobody_to_wait_for")
    others.insert(ahead[-1] + 1, own)
    tx.change(Patch(fight=replace(fight, waiting=tuple(others))))
    ended = move_on(tx) if own == fight.waiting[0] else []
    return [Done(DelayTurn(name, others[ahead[-1]].who)), *ended, _ordered(tx)]


def leave(tx: Transaction, who: Who) -> list[Event]:
    fight, name = _current(tx), _fighter(tx, who)
    tx.change(Patch(fight=fight.renamed(name, None)))
    if not (tx.table.fight.initiatives and fight.acting == name):
        return [Done(LeaveFight(name))]
    return [Done(LeaveFight(name)), *move_on(tx), _ordered(tx)]


def end(tx: Transaction) -> list[Event]:
    _current(tx)
    tx.require_authority()
    tx.change(Patch(fight=Fight()))
    return [Done(EndFight()), *effects.end_fight(tx)]


def go_first(tx: Transaction, name: str, pool: str) -> WentFirst:
    """At once if the round has just begun, and otherwise in the next."""
    fight, name = _current(tx), _fighter(tx, name)
    now = not fight.done
    if name in (fight.first_now if now else fight.first_next):
        raise RefusedError("already_first", who=name)
    if now:
        _open_round(tx, fight, (*fight.first_now, name))
    else:
        tx.change(Patch(fight=replace(fight, first_next=(*fight.first_next, name))))
    character = tx.existing(name)
    tx.write(character, tx.sheet(name).moved({pool: 1}))
    return WentFirst(health_of(tx, character), pool, now)


def move_on(tx: Transaction) -> list[Lifted]:
    """To the first who can act, in a new round if need be. Returns the effects that end."""
    fight = tx.table.fight
    over = fight.initiatives and not any(_can_take(tx, action) for action in fight.waiting)
    return [*(_new_round(tx, fight) if over else []), *_open_turn(tx)]


def _open_turn(tx: Transaction) -> list[Lifted]:
    fight = tx.table.fight
    waiting = tuple(dropwhile(lambda action: not _can_take(tx, action), fight.waiting))
    tx.change(Patch(fight=replace(fight, waiting=waiting)))
    return effects.begin_turn(tx, waiting[0].who) if waiting else []


def _new_round(tx: Transaction, fight: Fight) -> list[Lifted]:
    _open_round(tx, replace(fight, round=fight.round + 1, first_next=()), fight.first_next)
    return effects.end_round(tx)


def _open_round(tx: Transaction, fight: Fight, first: tuple[str, ...]) -> None:
    """Those who paid to act first open it, in the order of their initiative."""
    first = tuple(name for name in first if name in fight.initiatives)
    opening = [Action(name) for name in first]
    waiting = sorted(_actions(tx, fight.initiatives), key=lambda action: action not in opening)
    number = max(1, fight.round)
    fight = replace(fight, round=number, done=(), waiting=tuple(waiting), first_now=first)
    tx.change(Patch(fight=fight))


def _actions(tx: Transaction, order: dict[str, int]) -> tuple[Action, ...]:
    """A whole round: everyone has the first phase, and the quick ones the next too."""
    phases = {name: max(1, tx.table.phases(name)) for name in order}
    return tuple(
        Action(name, phase)
        for phase in range(1, max(phases.values()) + 1)
        for name in order
        if phases[name] >= phase
    )


def _can_take(tx: Transaction, action: Action) -> bool:
    return tx.table.phases(action.who) >= action.phase or _is_dying(tx, action.who)


def _is_dying(tx: Transaction, name: str) -> bool:
    """A player's character keeps their turn, to roll against death."""
    return not tx.table.characters[name].npc and owes_a_save(tx.game.definition, tx.sheet(name))


def _ordered(tx: Transaction, **how: bool) -> Ordered:
    fight = tx.table.fight
    then = next((action.who for action in fight.waiting[1:] if _can_take(tx, action)), "")
    dying = fight.acting is not None and _is_dying(tx, fight.acting)
    return Ordered(fight, then=then, dying=dying, **how)


def _fighter(tx: Transaction, who: Who) -> str:
    name = tx.existing(who).name
    tx.require_control(name)
    if name not in tx.table.fight.initiatives:
        raise RefusedError("not_in_the_fight", who=name)
    return name


def _current(tx: Transaction) -> Fight:
    if not tx.table.fight.initiatives:
        raise RefusedError("no_fight")
    return tx.table.fight
