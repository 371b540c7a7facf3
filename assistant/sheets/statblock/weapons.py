"""An item that holds dice: « Pistolet moyen : 2d10+2, PA -2 »."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

import locales
from assistant.limits import NAME_CHARACTERS
from assistant.sheets.statblock.scores import EDGES
from assistant.sheets.vocabulary import DERIVED, SheetVocabulary
from assistant.understanding.lexicon.coined import coined_name
from rules import dice
from rules.dice import Dice
from rules.games import GAMES
from rules.sheet import Weapon

_DAMAGE = re.compile(
    r"(?<!\w)\d{0,2}d\d{1,3}(?: ?\))?(?: ?[/÷] ?\d)?(?: ?\))?"
    r"(?: ?[+-] ?(?:\d{0,2}d)?\d{1,3}(?!\w)){0,3}(?!\w)",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]+")
_FIGURE = re.compile(r"[\s:=]*[+-]? ?(\d{1,2})(?!\w)")
_NEGATIVE = re.compile(r"(?<![\w)])- ?(\d{1,2})(?!\w)")
_BONUS = re.compile(r"(?<![\w)])[+-]\d{1,2}(?!\w)")
_ATTACK = re.compile(r"(?P<name>[^\d.:,]{2,60})\.[^\d.:]{3,80}: ?(?P<bonus>[+-]\d{1,2})(?!\w)")
_NEXT_SCORE = re.compile(r"[\s:]+[+-]?\d+(?:/\d+)?\b")
_LAST_SCORE = re.compile(r"\s(\d{2,3}) ?%?$")
_COUNT_THEN_WORD = re.compile(r"(?<![\w+-])(?<![+-] )(\d{1,3}) ([^\W\d_]+)(?![\w\s:]*\d)")
_WORD_THEN_COUNT = re.compile(r"\b([^\W\d_]+)(?: \w\w)?[\s:=]+(\d{1,3})(?!\w)")
_NOTATION = str.maketrans("÷", "/", " ()")
_MOST_PARTICULARS = 12


class WeaponText(Struct, frozen=True):
    weapon: Weapon | None  # None if its name, its dice or its skill cannot be told.
    scores: list[str]  # Given along with it: « Armes cinétiques 60 (pistolet, 2d10) ».
    own_score: int | None = None  # Of its skill, beside its name: « Pistolet 60, 2d10 ».


def damage_of(text: str) -> Dice | None:
    """The first dice in a text. What follows them, such as « + (SOM ÷ 10) », is left."""
    found = _DAMAGE.search(text)
    return dice.parse(found[0].lower().translate(_NOTATION)) if found else None


def shortened_attack(line: str, words: SheetVocabulary) -> str:
    """A book's sentence on an attack, as « Cimeterre +4 1d6+2 ». Any other line is kept."""
    attack = _ATTACK.match(line) if words.terms.signed_scores else None
    damage = _DAMAGE.search(line, attack.end()) if attack else None
    if not (attack and damage):
        return line
    more = "".join(f"; {dice[0]}" for dice in _DAMAGE.finditer(line, damage.end()))
    return f"{attack['name']} {attack['bonus']} {damage[0].rstrip(' )')}{more.replace(')', '')}"


def is_unfinished_attack(line: str, following: str, words: SheetVocabulary) -> bool:
    """Whether a book's sentence on an attack gives its dice on the next line."""
    begun = words.terms.signed_scores and _ATTACK.match(line) and not _DAMAGE.search(line)
    return bool(begun and _DAMAGE.search(following) and not _ATTACK.match(following))


def continues_weapon(piece: str, earlier: list[str], words: SheetVocabulary) -> bool:
    """Whether a piece between commas belongs to the weapon that the earlier ones began."""
    first = _WORD.match(piece)
    if len(earlier) > _MOST_PARTICULARS:
        return False
    if first and words.is_label(first[0], "damage", "penetration"):
        return first[0].isupper() or bool(_DAMAGE.search(" ".join([*earlier, piece])))
    if not any(map(_DAMAGE.search, earlier)):
        return bool(_DAMAGE.match(piece))
    if (first and words.is_label(first[0], "particular")) or _magazine(piece, words):
        return True
    return words.is_weapon_skill(words.trait(piece) or "") or bool(_NEGATIVE.fullmatch(piece))


def apart(item: str, words: SheetVocabulary) -> Iterator[str]:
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
        if bracketed or not name or words.is_label(name[0], "damage", "magazine", "particular"):
            continue
        scored = (trait := words.leading(rest)) and _FIGURE.match(trait[2])
        if scored or (_DAMAGE.search(rest) and words.weapon_skill(rest.partition("(")[0][:80])):
            yield item[start:end]
            start = len(item) - len(rest)
    yield item[start:]


def weapon_in(item: str, words: SheetVocabulary) -> WeaponText | None:
    """None if the item holds no dice, or only those behind a stat: « PV 7 (2d6) »."""
    if not (found := _DAMAGE.search(item)) or _is_stat(item[: found.start()], words):
        return None
    start, penetration = _penetration(item, found, words)
    named = (words.trait(run) for run in words.runs_of(item[start:]))
    skill = next((trait for trait in named if trait and words.is_weapon_skill(trait)), None)
    head, scores = item[:start], []
    while (trait := words.leading(head)) and (score := _NEXT_SCORE.match(trait[2])):
        scores.append(trait[1] + score[0])
        skill = skill or _weapon_skill(trait[1], words)
        head = trait[2][score.end() :].lstrip(EDGES)
    bonus = _BONUS.search(head) if words.terms.signed_scores else None
    head = head[: bonus.start()] if bonus else head
    name, *notes = (part.strip(EDGES) for part in re.split(r"[(:,\t]|\. ", head))
    scores += [note for note in notes if _weapon_skill(note, words) and _LAST_SCORE.search(note)]
    own_score = _own_score(name, words)
    name = name[: own_score.start()].strip() if own_score else name
    skills = (_weapon_skill(part, words) for part in (*notes, name))
    skill = skill or next(filter(None, skills), None) or words.weapon_skill(head)
    if skill and not name:
        name = locales.name_of(words.language, words.game, "traits", skill)
    if not skill and (bonus or not words.lists_melee_weapons):
        skill = next(iter(words.terms.melee), None)
    skill = skill or _improvised(name, words)
    name, damage = coined_name(name, words.language), damage_of(item)
    if skill is None or not (damage and 0 < len(name) <= NAME_CHARACTERS):
        return WeaponText(None, scores)
    weapon = Weapon(
        name,
        skill,
        damage,
        penetration,
        _magazine(item, words),
        bonus=int(bonus[0]) if bonus else None,
        kind=(words.damage_kinds(item) or [""])[-1],
    )
    return WeaponText(weapon, scores, int(own_score[1]) if own_score else None)


def _own_score(name: str, words: SheetVocabulary) -> re.Match[str] | None:
    """« Pistolet 60 » gives one, and « fusil calibre 12 » does not."""
    found = _LAST_SCORE.search(name)
    is_a_model = found and words.is_label(name[: found.start()].rpartition(" ")[2], "model")
    return None if is_a_model else found


def _improvised(name: str, words: SheetVocabulary) -> str | None:
    """Where anything can be swung: « louchet 1d8 », but not « perte de SAN 1/1d8 »."""
    rules = GAMES[words.game].definition.attack
    is_a_thing = not (any(map(str.isdigit, name)) or any(map(words.trait, words.runs_of(name))))
    return rules.improvised if rules and rules.improvised and is_a_thing else None


def _is_stat(head: str, words: SheetVocabulary) -> bool:
    found = words.leading(head.lstrip("0123456789 "))  # « 59 PV (7d10+21) ».
    if not found or not (found[0] in words.terms.stats or found[0] == DERIVED):
        return False
    return not any(map(str.isalpha, found[2]))


def _penetration(item: str, damage: re.Match[str], words: SheetVocabulary) -> tuple[int, int]:
    """Where the weapon's figures start, and the armour that it ignores."""
    start, figure = damage.start(), None
    rest = f"{item[:start]}{' ' * len(damage[0])}{item[damage.end() :]}"
    for word in _WORD.finditer(rest):
        if words.is_label(word[0], "penetration"):
            figure = figure or _FIGURE.match(rest, word.end())
        elif not words.is_label(word[0], "damage"):
            continue
        start = min(start, word.start())
    if not (figure or words.terms.signed_scores) and (figure := _NEGATIVE.search(rest)):
        start = min(start, figure.start())
    return start, int(figure[1]) if figure else 0


def _magazine(text: str, words: SheetVocabulary) -> int:
    """« 30 balles » or « Munitions 30 », and not « 2 chargeurs »."""
    for found in _COUNT_THEN_WORD.finditer(text):
        if words.is_label(found[2], "rounds"):
            return int(found[1])
    labelled = _WORD_THEN_COUNT.finditer(text)
    return next((int(it[2]) for it in labelled if words.is_label(it[1], "magazine")), 0)


def _weapon_skill(text: str, words: SheetVocabulary) -> str | None:
    found = words.leading(text)
    return found[0] if found and words.is_weapon_skill(found[0]) else None
