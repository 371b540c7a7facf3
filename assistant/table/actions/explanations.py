"""« Pourquoi ? »: a ruling, step by step. A non-player character's figures stay hidden."""

from collections.abc import Iterator

from assistant.requests.rolls import is_opposed
from assistant.rulebook.results import Explanation, SideSteps
from assistant.table.model.events import Ruled, Side, Thrown
from rules.answers import answers_at
from rules.answers.game_in_play import GameInPlay
from rules.answers.lines import Figure, Line, Named, Signed, line, situation_name
from rules.check import BARE
from rules.mechanics.grades import may_tell_die
from rules.preparation import SUBSTITUTE
from rules.rulings import Item, ItemEffect, winner

_UNNAMED = {BARE: "why.bare", SUBSTITUTE: "why.substitute"}


def explain(roll: Ruled | Thrown, table: GameInPlay) -> Explanation:
    if isinstance(roll, Thrown):
        throw = roll.throw
        faces = tuple(face for pool in throw.faces for face in pool)
        total = line("why.throw", dice=str(throw.dice), faces=faces, total=throw.total)
        return Explanation(outcome=(*(_item(item, table) for item in roll.items), total))
    sides = (
        SideSteps(_name(it), it.prepared.check.traits, (*_steps(it, table),)) for it in roll.sides
    )
    return Explanation(tuple(sides), tuple(_outcome(roll, table)))


def _name(side: Side) -> Figure:
    return side.who or line("why.opponent")


def _steps(side: Side, table: GameInPlay) -> Iterator[Line]:
    answers, test = answers_at(table), side.prepared
    if side.npc:
        yield line("why.hidden")
    else:
        if not test.check.is_total:
            yield from answers.score_steps(test)
            yield line("why.no_score" if test.score is None else "why.score", score=test.score)
        yield from (_item(item, table) for item in test.items)
        if not test.check.hidden_target:
            yield from answers.target_steps(test)
    was_rolled = side.die is not None and not test.automatic
    if was_rolled and may_tell_die(test, side.verdict, hidden=side.npc):
        digits = len(str(table.game.terms.faces[-1] - 1)) if table.game.terms.faces else 1
        die = f"{side.die:02}" if digits > 1 and not table.game.terms.takes_target else side.die
        yield line("why.declared" if side.declared else "why.die", die=die)
    yield from answers.verdict_steps(test, side.verdict, hidden=side.npc)


def _item(item: Item, table: GameInPlay) -> Line:
    key = item.situation
    name: Figure = situation_name(key) if key in table.situations else Named(key)
    if key in _UNNAMED:
        name = line(_UNNAMED[key])
    if (situation := table.game.terms.situations.get(key)) and situation.counted:
        name = line("why.counted", name=name, times=item.count)
    if key in table.settings.situations:
        name = line("why.house", name=name)
    if item.effect is ItemEffect.FULL and situation and not (item.value or situation.value):
        return line("why.item.named", name=name)  # It acts on the dice or on the target.
    return line(f"why.item.{item.effect}", name=name, value=Signed(item.value))


def _outcome(roll: Ruled, table: GameInPlay) -> Iterator[Line]:
    verdicts = [side.verdict for side in roll.sides]
    if not is_opposed(roll.request) or len(verdicts) < 2:
        return
    if any(verdict.strength is None for verdict in verdicts):
        yield line("why.undecided")
        return
    best = winner(verdicts)
    yield answers_at(table).contest_step(verdicts, best, _name(roll.sides[best or 0]))
    # The sum would give away a non-player character's armour or strength.
    for hit in (blow.hit for blow in roll.blows[:1] if not (blow.npc or roll.sides[0].npc)):
        bonus = sum(item.value for item in hit.bonuses)
        yield line("why.hit", rolled=hit.points - bonus, bonus=Signed(bonus), amount=hit.amount)
