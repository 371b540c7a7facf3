"""What the numbers in a question stand for, once its rule is known."""

from collections.abc import Mapping, Sequence
from functools import cache

import locales
from assistant.limits import LARGEST_NUMBER
from assistant.requests.rulebook import Amount
from assistant.understanding.questions.gist import Gist, Word, phrases
from assistant.understanding.questions.phrases import NUMBER, Phrasebook

_UNCOUNTED = "uncounted"  # « Les deux dés » is no roll of 2.
_DURATIONS = ("usual", "extra", "spent")  # Given in minutes, whatever the unit said.


def read_amounts(
    gist: Gist, language: str, roles: Sequence[str], loose: Sequence[str]
) -> tuple[Amount, ...]:
    """Each number takes the first role that fits it. Those left over take the `loose` ones."""
    words = gist.words
    keys = [word.keys for word in words]
    taken: dict[int, str] = {}
    for role in (_UNCOUNTED, *roles):
        for found in _stated(language, role).find(keys):
            if found.number_at is not None and not _is_a_guess(words, found.number_at):
                taken.setdefault(found.number_at, role)
    free = list(loose)
    for role in taken.values():
        if role in free:
            free.remove(role)
    asked = (at for at, word in enumerate(words) if NUMBER in word.keys and not word.aside)
    left = [at for at in asked if at not in taken and not (at and "@sign" in keys[at - 1])]
    if len(left) <= len(free):  # With more, which is which would be a guess.
        taken |= zip(left, free, strict=False)

    units = locales.data(language, "rulebook_words")["units"]
    amounts = [
        Amount(role, _minutes(words, at, units) if role in _DURATIONS else number)
        for at, role in sorted(taken.items())
        if role != _UNCOUNTED
        and (number := words[at].number) is not None
        and number <= LARGEST_NUMBER
    ]
    for role in roles:
        implied = next(_implied(language, role).find(keys), None)
        if implied and role not in taken.values():
            amounts.append(Amount(role, int(implied.phrase.name)))
    return tuple(amounts)


def _is_a_guess(words: Sequence[Word], at: int) -> bool:
    """A number in a remark after the question: « Lui, il dit moins trente. »"""
    return words[at].aside and not all(word.aside for word in words[:at])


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
