"""What the numbers in a question stand for, once its rule is known."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from assistant.limits import LARGEST_NUMBER
from assistant.understanding.readers.rulebook.features import QuestionFeatures, QuestionWord
from assistant.understanding.readers.rulebook.wordings import Wordings, listed, section
from rules.amounts import Amount

UNPLACED = "unplaced"
"""The role of what may change the figure, and was not understood. No sum takes it."""
TEAM = ("team", "helpers", "crowd")

_UNCOUNTED = "uncounted"  # « Les deux dés » is no roll of 2.
_QUOTED = f"{_UNCOUNTED}:quoted"
_DURATIONS = ("usual", "extra", "spent")  # Given in minutes, whatever the unit said.
_COUNTS = (*TEAM, "retries", "attempt")
_UNITS = (*_COUNTS, *_DURATIONS, "percent", "times", "wounds", "traumas")
_MODIFIERS = ("bonus", "penalty")
_LARGEST_COUNT = 19  # « À 50 » is a score, not a team.


def read_amounts(
    features: QuestionFeatures, roles: Sequence[str], loose: Sequence[str]
) -> tuple[Amount, ...]:
    """Each number takes the first role that fits it. Those left over take the `loose` ones."""
    if not (roles or loose):
        return ()
    amounts = _amounts(features, roles, loose)
    if features.situations or any(amount.role in _UNITS for amount in amounts):
        # Beside what has a value of its own, « -10 » is as often that value as a further one.
        joined = (f"{role}:joined" if role in _MODIFIERS else role for role in roles)
        return _amounts(features, (_QUOTED, *joined), loose)
    return amounts


def is_a_role(name: str, language: str) -> bool:
    return name in section(language, "amounts")


def _amounts(
    features: QuestionFeatures, roles: Sequence[str], loose: Sequence[str]
) -> tuple[Amount, ...]:
    words, taken = features.words, _stated_roles(features, roles)
    free = list((Counter(loose) - Counter(taken.values())).elements())
    if not set(taken.values()).isdisjoint(_COUNTS):  # « Deux échecs sur la porte 12 ».
        free = [role for role in free if role not in _COUNTS]
    left = [at for at, word in enumerate(words) if word.is_number and at not in taken]
    plain = [at for at in left if not words[at].aside and not features.has(at - 1, "sign")]
    if len(plain) <= len(free):  # With more, which is which would be a guess.
        taken |= {at: role for at, role in zip(plain, free, strict=False) if _fits(words[at], role)}
    taken = dict.fromkeys(left, UNPLACED) | taken

    amounts = [
        _amount(role, _minutes(features, at) if role in _DURATIONS else words[at].number or 0)
        for at, role in sorted(taken.items())
        if role != _UNCOUNTED
    ]
    for role in roles:
        implied = next(_implied(features.language, role).find(features.edges), None)
        if implied and role not in taken.values():
            amounts.append(Amount(role, int(implied.name)))
    return tuple(amounts)


def _stated_roles(features: QuestionFeatures, roles: Sequence[str]) -> dict[int, str]:
    """By the number's place. « roll:thrown » is a narrower wording of « roll »."""
    words, taken = features.words, _afterthoughts(features)
    if all(word.number is None for word in words):
        return {}
    for wording in (_UNCOUNTED, *roles):
        role = wording.partition(":")[0]
        for found in _stated(features.language, wording).find(features.edges):
            if found.number_at is not None and _fits(words[found.number_at], role):
                taken.setdefault(found.number_at, role)
    # The 30 of « 2 h 30 » is counted with its hours.
    hours = (at for at, role in taken.items() if role in _DURATIONS and at + 2 < len(words))
    return {at + 2: _UNCOUNTED for at in hours if features.has(at + 1, "hour")} | taken


def _afterthoughts(features: QuestionFeatures) -> dict[int, str]:
    """The numbers after the question. « Lui, il dit moins trente » is only a guess at it."""
    words = features.words
    asked = next((at for at, word in enumerate(words) if not word.aside), len(words))
    remark = {at: word for at, word in enumerate(words) if word.aside and at > asked}
    role = _UNCOUNTED if any(features.has(at, "claim") for at in remark) else UNPLACED
    return {
        at: role if word.is_number else _UNCOUNTED
        for at, word in remark.items()
        if word.number is not None
    }


def _fits(word: QuestionWord, role: str) -> bool:
    return role not in _COUNTS or (word.number or 0) <= _LARGEST_COUNT


def _amount(role: str, value: int) -> Amount:
    return Amount(role, value) if value <= LARGEST_NUMBER else Amount(UNPLACED, 0)


def _minutes(features: QuestionFeatures, at: int) -> int:
    """« 2 h 30 » is 150, like « deux heures et demie ». With no unit, the first one holds."""
    words, units = features.words, section(features.language, "units")
    sizes = [
        next((units[u] for u in units if features.has(place, u)), 0) for place in range(len(words))
    ]
    size: int = next(filter(None, sizes[at + 1 : at + 3] + sizes), 1)
    minutes = (words[at].number or 0) * size
    if size == 1 or not any(sizes[at + 1 : at + 2]):
        return minutes
    if features.has(at + 2, "half") or features.has(at + 3, "half"):
        return minutes + size // 2
    return minutes + sum(word.number or 0 for word in words[at + 2 : at + 3] if word.is_number)


@cache
def _stated(language: str, role: str) -> Wordings:
    return Wordings(language, listed({role: section(language, "amounts")[role]}))


@cache
def _implied(language: str, role: str) -> Wordings:
    return Wordings(language, listed(section(language, "implied").get(role, {})))
