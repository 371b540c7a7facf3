"""An item that holds dice: « Pistolet moyen : 2d10+2, PA -2 »."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from assistant.sheets.statblock.lexicon import Lexicon, key_of, runs_of
from rules import dice
from rules.dice import Dice

_DAMAGE = re.compile(
    r"(?<!\w)\d{0,2}d\d{1,3}(?: ?\))?(?: ?[/÷] ?\d)?(?: ?\))?"
    r"(?: ?[+-] ?(?:\d{0,2}d)?\d{1,3}(?!\w)){0,3}(?!\w)",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]+")
_FIGURE = re.compile(r"[\s:=]*[+-]? ?(\d{1,2})(?!\w)")
_NEGATIVE = re.compile(r"(?<![\w)])- ?(\d{1,2})(?!\w)")
_NOTATION = str.maketrans("÷", "/", " ()")
_MOST_PARTICULARS = 12


class Particulars(Struct, frozen=True):
    """`head` is what comes before them: the weapon's name, and perhaps its score."""

    head: str
    damage: Dice | None
    penetration: int
    skill: str | None  # If it was named.


def damage_of(text: str) -> Dice | None:
    """The first dice in a text. What follows them, such as « + (SOM ÷ 10) », is left."""
    found = _DAMAGE.search(text)
    return dice.parse(found[0].lower().translate(_NOTATION)) if found else None


def continues_weapon(piece: str, earlier: list[str], words: Lexicon) -> bool:
    """Whether a piece between commas belongs to the weapon that the earlier ones began."""
    first = _WORD.match(piece)
    if len(earlier) > _MOST_PARTICULARS:
        return False
    if first and words.is_label(first[0], "damage", "penetration"):
        return first[0].isupper() or bool(_DAMAGE.search(" ".join([*earlier, piece])))
    if not any(map(_DAMAGE.search, earlier)):
        return bool(_DAMAGE.match(piece))
    if first and words.is_label(first[0], "particular"):
        return True
    return words.is_weapon_skill(words.trait(piece) or "") or bool(_NEGATIVE.fullmatch(piece))


def apart(item: str, words: Lexicon) -> Iterator[str]:
    """Where commas were left out, a weapon ends before the next score or the next weapon."""
    start = 0
    for found in islice(_DAMAGE.finditer(item), _MOST_PARTICULARS):
        end = found.end()
        label = _WORD.search(item, end)
        if label and words.is_label(label[0], "penetration"):
            end = figure.end() if (figure := _FIGURE.match(item, label.end())) else end
        rest = item[end:].lstrip()
        bracketed = item.count("(", 0, end) > item.count(")", 0, end)
        name = _WORD.match(rest)
        if bracketed or not name or words.is_label(name[0], "damage", "particular"):
            continue
        scored = (trait := words.leading(rest)) and _FIGURE.match(trait[2])
        if scored or (_DAMAGE.search(rest) and words.weapon_skill(rest.partition("(")[0][:80])):
            yield item[start:end]
            start = len(item) - len(rest)
    yield item[start:]


def particulars_of(item: str, words: Lexicon) -> Particulars | None:
    if not (found := _DAMAGE.search(item)):
        return None
    start = found.start()
    rest = f"{item[:start]}{' ' * len(found[0])}{item[found.end() :]}"
    figure = None
    for word in _WORD.finditer(rest):
        if words.is_label(word[0], "penetration"):
            figure = figure or _FIGURE.match(rest, word.end())
        elif not words.is_label(word[0], "damage"):
            continue
        start = min(start, word.start())
    if not figure and (figure := _NEGATIVE.search(rest)):
        start = min(start, figure.start())
    named = (words.trait(run) for run in runs_of(key_of(item[start:])))
    skill = next((trait for trait in named if trait and words.is_weapon_skill(trait)), None)
    return Particulars(item[:start], damage_of(item), int(figure[1]) if figure else 0, skill)
