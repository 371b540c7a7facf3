"""What the rules make of a named test's result. It is told, and offered: never applied unasked."""

from assistant.requests import Question, Request, Several, Slot
from assistant.requests.characters import Adjust
from assistant.requests.fights import SetEffect
from assistant.requests.rolls import Move
from assistant.table.model.campaign import Aftermath
from assistant.table.model.events import Ruled, Side
from assistant.table.model.outcomes import Outcome, parts_of
from rules.definition import Consequence, Definition
from rules.dice import Dice, parse
from rules.sheet import LastingEffect


def of(ruled: Ruled, game: Definition) -> tuple[Aftermath, ...]:
    trial = ruled.request
    if not isinstance(trial, Move) or trial.move not in game.named_tests:
        return ()
    by_grade = game.named_tests[trial.move].consequences
    return tuple(
        _of_side(side, f"{trial.move}.{side.verdict.grade}", by_grade[side.verdict.grade])
        for side in ruled.sides
        if side.verdict.grade in by_grade
    )


def question_after(outcome: Outcome) -> Question | None:
    """One yes applies the consequences of all its tests."""
    tests = (part for part in parts_of(outcome) if isinstance(part, Ruled))
    offered = tuple(each.offered for test in tests for each in test.aftermath if each.offered)
    if not offered:
        return None
    return Question(Slot.CONFIRM, offered[0] if len(offered) == 1 else Several(offered))


def _of_side(side: Side, key: str, rule: Consequence) -> Aftermath:
    fixed = rule.amount + rule.per_ten_of_margin * ((side.verdict.margin or 0) // 10)
    dice = parse(rule.dice) if rule.dice else None
    amount: int | Dice = dice + fixed if dice else max(0, fixed)
    offered: Request | None = None
    if rule.effect:
        offered = SetEffect((side.who,), LastingEffect(rule.effect))
    elif rule.gauge and amount != 0:
        offered = Adjust((side.who,), rule.gauge, "restore" if rule.heals else "suffer", amount)
    return Aftermath(side.who, key, str(amount), offered)
