"""From a trial as said to a request: the trial itself, or the one question that it still needs."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from assistant import limits
from assistant.requests import Choice, NotUnderstood, Question, Request, Slot, Trouble
from assistant.requests.rolls import Attempt, Contest, Correct, Odds, Roll, Trial
from assistant.understanding.lexicon.phrases import UNSTATED
from assistant.understanding.readers.rolls.traits import Mention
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


def with_trait(check: Check, mention: Mention, traits: tuple[str, ...]) -> Check:
    return replace(check, traits=traits, times=mention.times, halved=mention.halved)


def retraited(draft: Draft, mention: Mention, traits: tuple[str, ...], *positions: int) -> Draft:
    def change(check: Check) -> Check:
        # A score given for the old trait is not the new one's.
        stale = isinstance(draft, Correct) and check.traits and check.traits != traits
        return with_trait(replace(check, score=None) if stale else check, mention, traits)

    return with_checks(draft, change, *positions)


def with_bare(check: Check, value: int) -> Check:
    return replace(check, modifiers=(*check.modifiers, Modifier(value=value)))


def completed(draft: Draft, strays: tuple[Stray, ...] = (), takes_target: bool = False) -> Request:
    numbers = [number for attempt in trial_of(draft).attempts for number in _numbers(attempt.check)]
    if len(strays) > _MOST_STRAYS:
        return NotUnderstood()
    if strays:
        question = _what_is(strays[0], draft, strays[1:], takes_target)
        return unless_absurd(question, [*numbers, strays[0][0]])
    return unless_absurd(_missing(draft) or draft, numbers)


def _missing(draft: Draft) -> Question | None:
    trial = trial_of(draft)
    for attempt in trial.attempts:
        blank = not attempt.check.traits and attempt.check.score is None
        if blank and isinstance(trial, Roll | Contest):
            return Question(
                Slot.TRAIT, draft, who=attempt.who if isinstance(trial, Contest) else None
            )
        for modifier in attempt.check.modifiers:
            if modifier.count == UNSTATED and modifier.value is None:
                return Question(Slot.AMOUNT, draft, subject=modifier.situation)
    return None


def unless_absurd(request: Request, numbers: Iterable[int]) -> Request:
    absurd = [number for number in numbers if abs(number) > limits.LARGEST_NUMBER]
    return NotUnderstood(Trouble.ABSURD_NUMBER, str(absurd[0])) if absurd else request


def _numbers(check: Check) -> list[int]:
    numbers = [check.score, check.declared, check.margin, check.times, check.target]
    numbers += [number for each in check.modifiers for number in (each.count, each.value)]
    return [number for number in numbers if number is not None]


def _what_is(stray: Stray, draft: Draft, others: tuple[Stray, ...], takes_target: bool) -> Request:
    number, positions = stray
    roles: dict[str, Callable[[Check], Check]] = {
        "bonus": lambda check: with_bare(check, number),
        "penalty": lambda check: with_bare(check, -number),
        "score": lambda check: replace(check, score=number),
        "die": lambda check: replace(check, declared=number, faces=()),
    }
    if takes_target:
        roles = {"target": lambda check: replace(check, target=number)} | roles
    check = trial_of(draft).attempts[positions[0] if positions else 0].check
    if isinstance(draft, Odds) or (check.declared is not None and not isinstance(draft, Correct)):
        del roles["die"]
    choices = tuple(
        Choice(role, completed(with_checks(draft, change, *positions), others, takes_target))
        for role, change in roles.items()
    )
    return Question(Slot.NUMBER, draft, choices, subject=str(number))
