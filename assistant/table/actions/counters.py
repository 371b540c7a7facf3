"""Counters, on a character or on the table, and advancement, which is paid with one."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

import locales
from assistant import limits
from assistant.requests import Question, Slot
from assistant.requests.base import Who
from assistant.requests.campaign import Advance, Count, Give, RemoveCounter, ShowCounters
from assistant.requests.characters import RemoveTrait
from assistant.table.actions.trials import score_question
from assistant.table.model.campaign import Advanced, Counted, CounterChange, CountersShown
from assistant.table.model.characters import Character
from assistant.table.model.events import Batch, Done, Wrote
from assistant.table.model.state import Patch, TableCounter
from assistant.table.namesakes import numbered
from assistant.table.transaction import DoubtError, Transaction, check_name, check_score
from assistant.understanding.lexicon.tokens import fold
from rules import advancement
from rules.rulings import RefusedError
from rules.scores import with_aptitude
from rules.sheet import AMMUNITION, Counter, Sheet, Weapon, split_field


def count(tx: Transaction, request: Count) -> Counted:
    changes = (_count(tx, holder, request) for holder in _holders(tx, request.who))
    return Counted(tuple(changes), stated=not request.relative)


def give(tx: Transaction, request: Give) -> Counted | Batch:
    """Anyone may be given something. A non-player character has whatever nobody counts for it."""
    giver = tx.editable(request.who)
    receivers: list[Character | None] = [tx.existing(who) for who in request.to]
    receivers = [one for one in receivers if one and one.name != giver.name]
    if request.amount < 0 or not (receivers or request.pot):
        raise RefusedError("nobody")
    if receivers and receivers[0] and (weapon := _weapon_meant(request.name, tx.sheet(giver.name))):
        return _hand_over(tx, weapon, giver, receivers[0])
    taken = Count((), request.name, -request.amount * max(1, len(receivers)), relative=True)
    given = Count((), request.pot or request.name, request.amount, relative=True)
    pays = not giver.npc or _spelled(request.name, tx.sheet(giver.name).counters) is not None
    changes = [_count(tx, giver, taken)] if pays else []
    return Counted((*changes, *(_count(tx, one, given) for one in receivers or [None])))


def _weapon_meant(name: str, sheet: Sheet) -> Weapon | None:
    """One that is also counted, like a grenade, is given by its count."""
    fitting = [it for it in sheet.weapons if it.name.casefold().startswith(name.casefold())]
    is_counted = _spelled(name, sheet.counters) is not None
    return fitting[0] if len(fitting) == 1 and not is_counted else None


def _hand_over(tx: Transaction, weapon: Weapon, giver: Character, receiver: Character) -> Batch:
    """With its rounds. An attack bonus was its wielder's own."""
    old, theirs = tx.sheet(giver.name), tx.sheet(receiver.name)
    given = replace(weapon, bonus=None)
    kept = tuple(it for it in old.weapons if it is not weapon)
    tx.write(giver, replace(old, weapons=kept).with_counter(weapon.counter, None))
    others = (it for it in theirs.weapons if it.name.casefold() != weapon.name.casefold())
    armed = replace(theirs, weapons=(*others, given))
    tx.write(receiver, armed.with_counter(weapon.counter, old.counters.get(weapon.counter)))
    wrote = Wrote(receiver.name, receiver.npc, Sheet(weapons=(given,)))
    return Batch((Done(RemoveTrait(giver.name, weapon.name)), wrote))


def remove(tx: Transaction, request: RemoveCounter) -> Counted:
    changes = []
    for holder in _holders(tx, request.who):
        if (name := _spelled(request.name, _held(tx, holder))) is None:
            raise RefusedError("no_such_counter", subject=request.name)
        changes.append(_write(tx, holder, name, None))
    return Counted(tuple(changes))


def show(tx: Transaction, request: ShowCounters) -> CountersShown:
    """Asked in public, the items noted in private come in a private copy."""
    shown = _listed(tx, request, tx.sheet_shown)
    in_full = _listed(
        tx, request, lambda who: (tx.sheet if tx.knows_belongings_of(who) else tx.sheet_shown)(who)
    )
    if in_full == shown or shown.secret:
        return in_full if tx.is_game_master else shown
    return replace(shown, copied_to=tx.sender, in_full=in_full.holdings)


def _listed(
    tx: Transaction, request: ShowCounters, sheet_of: Callable[[str], Sheet]
) -> CountersShown:
    named = [tx.existing(who) for who in request.who]
    if not all(map(tx.may_read, named)):
        raise RefusedError("hidden_sheet")
    wanted = {name.casefold() for name in request.names}

    def asked_for(counters: dict[str, Counter]) -> dict[str, Counter]:
        listed = (it for it in counters.items() if split_field(it[0])[0] != AMMUNITION)
        return {
            name: it
            for name, it in listed
            if (name.casefold() in wanted or not wanted) and not is_gone(name, it)
        }

    def is_gone(name: str, counter: Counter) -> bool:
        """An item of which none is left, unless its holder is asked about it."""
        is_an_item = counter.maximum is None and name not in tx.game.definition.counters
        return is_an_item and not (counter.value or (named and wanted))

    if named:
        holdings = {one.name: asked_for(sheet_of(one.name).counters) for one in named}
        secret = request.secret or any(one.npc for one in named)
        gear = {} if wanted else {one.name: _gear(tx, tx.sheet(one.name)) for one in named}
        return CountersShown(holdings, request.names, secret, gear)
    players = {one.name: sheet_of(one.name).counters for one in tx.cast() if not one.npc}
    own = {name: it.counter for name, it in tx.shown.counters.items()}
    clocks = {name: it for name, it in own.items() if not wanted or name.casefold() in wanted}
    everyone = {"": clocks} | {who: asked_for(counters) for who, counters in players.items()}
    holdings = {who: held for who, held in everyone.items() if held}
    return CountersShown(holdings, request.names, request.secret)


def _gear(tx: Transaction, sheet: Sheet) -> Sheet:
    game = tx.game.definition
    armours = (*game.resleeving.armours, game.attack and game.attack.armour)
    worn = {stat: score for stat, score in sheet.scores.items() if stat in armours}
    return Sheet(worn, weapons=sheet.weapons)


def advance(tx: Transaction, request: Advance) -> Advanced:
    game = tx.game.definition
    if game.advancement is None:
        raise RefusedError("not_in_this_game")
    character = tx.editable(request.who)
    sheet = tx.sheet(character.name)
    trait = next(iter(sheet.matching(request.trait)), request.trait)
    if (before := advancement.score_now(trait, sheet, game)) is None:
        raise DoubtError(score_question(tx, character.name, trait))
    points = request.points if request.score is None else request.score - before
    if points is None:
        budget = min(request.price or 0, limits.LARGEST_NUMBER)
        points = advancement.points_for(budget, trait, sheet, game)
    if points < 1:
        raise RefusedError("no_advance", subject=trait)
    price = advancement.price(trait, points, sheet, game)
    paid = _count(tx, character, Count((), game.advancement.counter, -price, relative=True))
    if request.price not in (None, price):
        raise DoubtError(Question(Slot.CONFIRM, Advance(request.who, trait, points, price=price)))
    if trait in game.counters:
        _count(tx, character, Count((), trait, points, relative=True))
        scores = {trait: (before, tx.sheet(character.name).counted(trait))}
        return Advanced(character.name, character.npc, scores, paid)
    check_score(tx, trait, before + points)
    sheet = tx.sheet(character.name)
    raised = replace(sheet, scores=sheet.scores | {trait: before + points})
    if trait in game.aptitudes:
        raised = with_aptitude(sheet, trait, before + points, game)
    tx.write(tx.table.characters[character.name], raised)
    moved = (it for it in raised.scores.items() if it[1] != sheet.scores.get(it[0]))
    scores = {key: (sheet.scores.get(key, before), score) for key, score in moved}
    return Advanced(character.name, character.npc, scores, paid)


def _holders(tx: Transaction, named: tuple[Who, ...]) -> Sequence[Character | None]:
    """None is the table."""
    return [tx.editable(who) for who in named] if named else [None]


def _count(tx: Transaction, holder: Character | None, request: Count) -> CounterChange:
    """A counter stops at its maximum. Going under 0 is refused."""
    check_name(request.name)
    held = _held(tx, holder)
    name = _spelled(request.name, held) or request.name
    old = held.get(name, Counter(0))
    value = old.value if request.amount is None else request.amount + old.value * request.relative
    if value < 0:
        reason = "counter_short" if holder and not holder.npc else "counter_short_unsaid"
        reason = reason if name in held else "counter_unknown"
        raise RefusedError(
            reason, who=holder.name if holder else "", subject=name, number=old.value
        )
    maximum = request.maximum or old.maximum
    if max(value, maximum or 0) > limits.LARGEST_COUNT:
        raise RefusedError("count_too_large", number=limits.LARGEST_COUNT)
    rules = tx.game.definition.counters.get(name)
    highest = maximum or (rules and rules.highest) or value
    if value > highest and not request.relative:
        raise RefusedError("past_highest", subject=name, number=highest)
    if name not in held and len(held) >= limits.COUNTERS:
        raise RefusedError("too_many_counters", number=limits.COUNTERS)
    new = Counter(min(value, highest), maximum)
    if holder and not holder.npc and _is_an_item(tx, name):
        return _write_item(tx, holder, name, new)
    return _write(tx, holder, name, new)


def _write_item(tx: Transaction, holder: Character, name: str, new: Counter) -> CounterChange:
    """What is gained in private is hidden, and leaves no trace if it also goes in private."""
    old = tx.sheet(holder.name).counters.get(name, Counter(0))
    if tx.message.private:
        hidden = max(0, old.hidden + new.value - old.value)
        leaves_no_trace = old.seen is None and not new.value
        return _write(tx, holder, name, None if leaves_no_trace else replace(new, hidden=hidden))
    if not old.hidden or tx.plays(holder.name) or new.value < old.hidden:
        return _write(tx, holder, name, new)  # Used in public, it is a secret no longer.
    kept = replace(new, hidden=old.hidden)
    return replace(_write(tx, holder, name, kept), before=old.seen, after=kept.seen or Counter(0))


def _is_an_item(tx: Transaction, name: str) -> bool:
    """Money and the game's own counters are figures of the sheet, which the table may read."""
    coins = locales.data(tx.table.setup.language, "templates/campaign")["coins"]
    return not (name in tx.game.definition.counters or split_field(name)[1] or fold(name) in coins)


def _write(
    tx: Transaction, holder: Character | None, name: str, counter: Counter | None
) -> CounterChange:
    if holder:
        sheet = tx.sheet(holder.name)
        tx.write(tx.table.characters[holder.name], sheet.with_counter(name, counter))
        return CounterChange(holder.name, name, sheet.counters.get(name), counter, holder.npc)
    tx.require_name()
    old = tx.known.counters.get(name)
    if old is None and (unknown := _spelled(name, tx.table.counters)):
        namesake, free = tx.table.counters[unknown], numbered(unknown, tx.table.counters)
        tx.change(Patch(counters={unknown: None, free: namesake}))
        tx.tell_displaced(namesake.author, unknown, free)
    is_a_clock = old is not None and old.counter.maximum is not None
    if is_a_clock or counter is None:
        tx.require_authority()
    prepared = tx.message.private and tx.has_authority
    author = old.author if old else tx.sender.id if prepared else None
    tx.change(Patch(counters={name: TableCounter(counter, author) if counter else None}))
    return CounterChange("", name, old.counter if old else None, counter)


def _held(tx: Transaction, holder: Character | None) -> dict[str, Counter]:
    if holder:
        return tx.sheet(holder.name).counters
    return {name: it.counter for name, it in tx.known.counters.items()}


def _spelled(name: str, held: Iterable[str]) -> str | None:
    return next((known for known in held if known.casefold() == name.casefold()), None)
