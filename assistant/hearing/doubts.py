"""The one short question that tells rival requests apart."""

from msgspec.structs import replace

from assistant.requests import Choice, Question, Request, Slot
from assistant.requests.rolls import Attempt, Roll
from rules.check import BARE


def question_between(likeliest: Request, others: list[Request]) -> Question:
    """Offer the choices if they differ in one plain thing; else have the likeliest confirmed."""
    rivals = [likeliest, *others]
    attempts = [r.attempts[0] for r in rivals if isinstance(r, Roll) and len(r.attempts) == 1]
    if len(attempts) == len(rivals):
        for slot in (Slot.WHO, Slot.TRAIT, Slot.MODIFIER):
            values, rests = zip(*(_take(slot, attempt) for attempt in attempts), strict=True)
            if None not in values and len(set(values)) > 1 and len(set(rests)) == 1:
                choices = dict(zip(values, rivals, strict=True))
                draft = Roll(
                    (rests[0],), secret=any(r.secret for r in rivals if isinstance(r, Roll))
                )
                offered = tuple(Choice(value, request) for value, request in choices.items())
                return Question(slot, draft, offered, who=rests[0].who)
    return Question(Slot.CONFIRM, likeliest)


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
