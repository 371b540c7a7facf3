"""The one short question that settles a doubt."""

from msgspec.structs import replace

from assistant.requests import Choice, Question, Request, Slot
from assistant.requests.characters import SetScores
from assistant.requests.rolls import Attempt, Roll
from rules.check import BARE


def confirmation(request: Request, words: str) -> Question:
    """It repeats the words, unless they are a secret."""
    secret = getattr(request, "secret", False)
    return Question(Slot.CONFIRM, request, subject="" if secret else words)


def question_between(requests: list[Request], pending: Question | None) -> Question | None:
    """A choice between requests that differ in one thing. The likeliest is first."""
    return _between_scores(requests, pending) or _between_rolls(requests)


def _between_scores(requests: list[Request], pending: Question | None) -> Question | None:
    """« Douze ou deux ? »"""
    if pending is None or pending.slot is not Slot.SCORE:
        return None
    choices = {
        score: Choice(score, request)
        for request in requests
        if isinstance(request, SetScores) and (score := request.scores.get(pending.subject))
    }
    return replace(pending, choices=tuple(choices.values())) if len(choices) > 1 else None


def _between_rolls(requests: list[Request]) -> Question | None:
    """They may differ in who, which trait or how much."""
    rolls = [it for it in requests if isinstance(it, Roll) and len(it.attempts) == 1]
    if len(rolls) < len(requests):
        return None
    for slot in (Slot.WHO, Slot.TRAIT, Slot.MODIFIER):
        values, rests = zip(*(_take(slot, roll.attempts[0]) for roll in rolls), strict=True)
        if None not in values and len(set(values)) > 1 and len(set(rests)) == 1:
            choices = (Choice(value, rolls[values.index(value)]) for value in dict.fromkeys(values))
            draft = replace(rolls[0], attempts=rests[:1])
            return Question(slot, draft, tuple(choices), who=rests[0].who)
    return None


def _take(slot: Slot, attempt: Attempt) -> tuple[str | int | None, Attempt]:
    """The attempt's one value for this slot, if it has just one, and the attempt without it."""
    check = attempt.check
    if slot is Slot.WHO:
        return attempt.who, replace(attempt, who=None)
    if slot is Slot.TRAIT:
        trait = check.traits[0] if len(check.traits) == 1 else None
        return trait, replace(attempt, check=replace(check, traits=()))
    numbers = [modifier.value for modifier in check.modifiers if modifier.situation == BARE]
    situations = tuple(modifier for modifier in check.modifiers if modifier.situation != BARE)
    number = numbers[0] if len(numbers) == 1 else None
    return number, replace(attempt, check=replace(check, modifiers=situations))
