"""What the numbers in a question stand for, once its rule is known."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

import locales
from assistant.limits import LARGEST_NUMBER
from assistant.requests.rulebook import Amount
from assistant.understanding.readers.rulebook.gist import Gist, Word, phrases
from assistant.understanding.readers.rulebook.phrases import NUMBER, Phrasebook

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
    gist: Gist, language: str, roles: Sequence[str], loose: Sequence[str]
) -> tuple[Amount, ...]:
    """Each number takes the first role that fits it. Those left over take the `loose` ones."""
    amounts = _amounts(gist.words, language, roles, loose)
    if gist.situations or any(amount.role in _UNITS for amount in amounts):
        # Beside what has a value of its own, « -10 » is as often that value as a further one.
        joined = (f"{role}:joined" if role in _MODIFIERS else role for role in roles)
        return _amounts(gist.words, language, (_QUOTED, *joined), loose)
    return amounts


def _amounts(
    words: Sequence[Word], language: str, roles: Sequence[str], loose: Sequence[str]
) -> tuple[Amount, ...]:
    keys = [word.keys for word in words]
    taken = _stated_roles(words, language, roles)
    free = list((Counter(loose) - Counter(taken.values())).elements())
    if not set(taken.values()).isdisjoint(_COUNTS):  # « Deux échecs sur la porte 12 ».
        free = [role for role in free if role not in _COUNTS]
    left = [at for at, word in enumerate(words) if NUMBER in word.keys and at not in taken]
    plain = [at for at in left if not words[at].aside and not (at and "@sign" in keys[at - 1])]
    if len(plain) <= len(free):  # With more, which is which would be a guess.
        taken |= {at: role for at, role in zip(plain, free, strict=False) if _fits(words[at], role)}
    taken = dict.fromkeys(left, UNPLACED) | taken

    units = locales.data(language, "rulebook_words")["units"]
    amounts = [
        _amount(role, _minutes(words, at, units) if role in _DURATIONS else words[at].number or 0)
        for at, role in sorted(taken.items())
        if role != _UNCOUNTED
    ]
    for role in roles:
        implied = next(_implied(language, role).find(keys), None)
        if implied and role not in taken.values():
            amounts.append(Amount(role, int(implied.phrase.name)))
    return tuple(amounts)


def is_a_role(name: str, language: str) -> bool:
    return name in locales.data(language, "rulebook_words")["amounts"]


def _stated_roles(words: Sequence[Word], language: str, roles: Sequence[str]) -> dict[int, str]:
    """By the number's place. « roll:thrown » is a narrower wording of « roll »."""
    keys, taken = [word.keys for word in words], _afterthoughts(words)
    for wording in (_UNCOUNTED, *roles):
        role = wording.partition(":")[0]
        for found in _stated(language, wording).find(keys):
            if found.number_at is not None and _fits(words[found.number_at], role):
                taken.setdefault(found.number_at, role)
    # The 30 of « 2 h 30 » is counted with its hours.
    hours = (at for at, role in taken.items() if role in _DURATIONS and at + 2 < len(words))
    return {at + 2: _UNCOUNTED for at in hours if "@hour" in keys[at + 1]} | taken


def _afterthoughts(words: Sequence[Word]) -> dict[int, str]:
    """The numbers after the question. « Lui, il dit moins trente » is only a guess at it."""
    asked = next((at for at, word in enumerate(words) if not word.aside), len(words))
    remark = {at: word for at, word in enumerate(words) if word.aside and at > asked}
    role = _UNCOUNTED if any("@claim" in word.keys for word in remark.values()) else UNPLACED
    return {
        at: role if NUMBER in word.keys else _UNCOUNTED
        for at, word in remark.items()
        if word.number is not None
    }


def _fits(word: Word, role: str) -> bool:
    return role not in _COUNTS or (word.number or 0) <= _LARGEST_COUNT


def _amount(role: str, value: int) -> Amount:
    return Amount(role, value) if value <= LARGEST_NUMBER else Amount(UNPLACED, 0)


def _minutes(words: Sequence[Word], at: int, units: Mapping[str, int]) -> int:
    """« 2 h 30 » is 150, like « deux heures et demie ». With no unit, the first one holds."""
    sizes = [next((units[u] for u in units if f"@{u}" in word.keys), 0) for word in words]
    size = next(filter(None, sizes[at + 1 : at + 3] + sizes), 1)
    minutes = (words[at].number or 0) * size
    following = words[at + 2 : at + 4] if size > 1 and any(sizes[at + 1 : at + 2]) else ()
    if any("@half" in word.keys for word in following):
        return minutes + size // 2
    return minutes + sum(word.number or 0 for word in following[:1] if NUMBER in word.keys)


@cache
def _stated(language: str, role: str) -> Phrasebook:
    return Phrasebook(phrases({role: locales.data(language, "rulebook_words")["amounts"][role]}))


@cache
def _implied(language: str, role: str) -> Phrasebook:
    return Phrasebook(phrases(locales.data(language, "rulebook_words")["implied"].get(role, {})))
