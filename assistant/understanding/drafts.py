"""From a trial as said to a request: the trial itself, or the one question that it still needs."""

from collections.abc import Callable

from msgspec.structs import replace

from assistant import limits
from assistant.requests import Choice, NotUnderstood, Question, Request, Slot, Trouble
from assistant.requests.rolls import Attempt, Contest, Correct, Odds, Roll, Trial
from assistant.understanding.phrases import UNSTATED
from rules.check import Check, Modifier

Stray = tuple[int, tuple[int, ...]]
"""A number left over, and the positions of the attempts that it is said of."""

Draft = Trial | Odds | Correct

_MOST_STRAYS = 2


def trial_of(draft: Draft) -> Trial:
    return draft.trial if isinstance(draft, Odds | Correct) else draft


def with_trial(draft: Draft, trial: Trial) -> Draft:
    return replace(draft, trial=trial) if isinstance(draft, Odds | Correct) else trial


def with_checks(draft: Draft, change: Callable[[Check], Check], *positions: int) -> Draft:
    """Change the checks at these positions or, with none given, all of them."""
    trial = trial_of(draft)
    attempts = tuple(
        Attempt(each.who, change(each.check)) if position in positions or not positions else each
        for position, each in enumerate(trial.attempts)
    )
    return with_trial(draft, replace(trial, attempts=attempts))


def with_bare(check: Check, value: int) -> Check:
    return replace(check, modifiers=(*check.modifiers, Modifier(value=value)))


def completed(draft: Draft, strays: tuple[Stray, ...] = ()) -> Request:
    trial = trial_of(draft)
    checks = [attempt.check for attempt in trial.attempts]
    if absurd := [n for check in checks for n in _numbers(check) if abs(n) > limits.LARGEST_NUMBER]:
        return NotUnderstood(Trouble.ABSURD_NUMBER, str(absurd[0]))
    if len(strays) > _MOST_STRAYS:
        return NotUnderstood()
    if strays:
        return _what_is(strays[0], draft, strays[1:])
    for attempt in trial.attempts:
        blank = not attempt.check.traits and attempt.check.score is None
        if blank and needs_traits(trial):
            return Question(Slot.TRAIT, draft, who=attempt.who if len(checks) > 1 else None)
        for modifier in attempt.check.modifiers:
            if modifier.count == UNSTATED and modifier.value is None:
                return Question(Slot.AMOUNT, draft, subject=modifier.situation)
    return draft


def needs_traits(trial: Trial) -> bool:
    return isinstance(trial, Roll | Contest)


def _numbers(check: Check) -> list[int]:
    numbers = [check.score, check.declared, check.margin, check.times]
    numbers += [number for each in check.modifiers for number in (each.count, each.value)]
    return [number for number in numbers if number is not None]


def _what_is(stray: Stray, draft: Draft, others: tuple[Stray, ...]) -> Request:
    number, positions = stray
    if number > limits.LARGEST_NUMBER:
        return NotUnderstood(Trouble.ABSURD_NUMBER, str(number))
    roles: dict[str, Callable[[Check], Check]] = {
        "bonus": lambda check: with_bare(check, number),
        "penalty": lambda check: with_bare(check, -number),
        "score": lambda check: replace(check, score=number),
        "die": lambda check: replace(check, declared=number),
    }
    check = trial_of(draft).attempts[positions[0] if positions else 0].check
    if isinstance(draft, Odds) or (check.declared is not None and not isinstance(draft, Correct)):
        del roles["die"]
    choices = tuple(
        Choice(role, completed(with_checks(draft, change, *positions), others))
        for role, change in roles.items()
    )
    return Question(Slot.NUMBER, draft, choices, subject=str(number))
