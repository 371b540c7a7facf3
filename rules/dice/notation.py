"""The grammar of typed dice. It is lower case, and spaces may stand between its parts.

roll     = sum [comparison]
sum      = product {("+" | "-") product}
product  = factor {("*" | "x" | "/") factor}
factor   = {"+" | "-"} (pool | number | "(" sum ")")
pool     = [number] "d" (number | "%" | "f") {modifier} [comparison]
modifier = ("k" | "kh" | "kl" | "d" | "dl" | "dh") [number]
         | ("r" | "ro" | "rr" | "cs") faces | ("!" | "!!" | "e") [faces]
"""

import re
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.expression import FATE_SIDES, Dice, Interval, Pool, Product, Term

MOST_NESTING = 50  # Brackets and products in one expression.

_NUMBER = r"[0-9]{1,12}(?![0-9])"
_RELATION = r"[<>]=?|==?"
_FACTOR = re.compile(rf" *(?:({_NUMBER})?d({_NUMBER}|%|f)|({_NUMBER})|([-+(]))")
_OPERATOR = re.compile(r" *([-+*/)]|x(?! )|(?<![0-9])x)")  # « 3x 1d20 » is a repeat.
_COMPARISON = re.compile(rf" *({_RELATION}) *(-?{_NUMBER})")
_MODIFIER = re.compile(
    rf"(?: *(?P<select>k[hl]?|d[hl])|(?P<drop>d)(?=[0-9]))(?P<count>{_NUMBER})?"
    rf"|(?: *(?P<name>r[or]?|cs|e)|!(?=[0-9]))(?P<relation>{_RELATION})?(?P<face>{_NUMBER})"
    # After « ! », other bots disagree on whether > and = say which faces explode.
    r"|(?:!!?|e)(?![0-9!=]|[<>](?!=))"
)


class Notation(Struct, frozen=True):
    dice: Dice
    goal: Interval | None = None  # What the total is compared with.


class NotationError(Exception):
    """The text was read up to `position`, and no further."""

    def __init__(self, position: int) -> None:
        super().__init__(position)
        self.position = position


def parse(text: str) -> Dice | None:
    """Dice and nothing else: `2d10+6`, `(2d6+6)*5`, `4d6kh3`, `3d6!`, `6d10>=8`."""
    try:
        notation = read(text)
    except NotationError:
        return None
    return None if notation.goal else notation.dice


def read(text: str) -> Notation:
    """Dice, and perhaps a comparison of their total. Raises unless the whole text is that."""
    parser = _Parser(text)
    dice = parser.sum()
    comparison = parser.take(_COMPARISON)
    if parser.position < len(text.rstrip()):
        raise NotationError(parser.position)
    if not parser.has_dice:
        raise NotationError(0)
    return Notation(dice, span(comparison[1], int(comparison[2])) if comparison else None)


def written(dice: Dice, goal: Interval | None) -> str:
    """With brackets where the comparison would otherwise be read as counting successes."""
    if goal is None:
        return str(dice)
    text = f"{dice}{goal}"
    with suppress(NotationError):
        if read(text).goal == goal:
            return text
    return f"({dice}){goal}"


def span(relation: str, number: int) -> Interval:
    match relation:
        case ">=" | ">":
            return Interval(low=number + (relation == ">"))
        case "<=" | "<":
            return Interval(high=number - (relation == "<"))
    return Interval(number, number)


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.position = text, 0
        self.has_dice, self.nesting = False, 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def operator(self, wanted: str) -> str:
        found = _OPERATOR.match(self.text, self.position)
        if found is None or found[1] not in wanted:
            return ""
        self.position = found.end()
        return found[1]

    def sum(self) -> Dice:
        terms: list[Term] = []
        bonus, sign = 0, self.operator("+-") or "+"
        while sign:
            part = self.product() if sign == "+" else -self.product()
            terms += part.terms
            bonus += part.bonus
            sign = self.operator("+-")
        return Dice(tuple(terms), bonus)

    def product(self) -> Dice:
        left = self.factor()
        while operator := self.operator("*x/"):
            self.nest()
            left = Dice((Product(left, "/" if operator == "/" else "*", self.factor()),))
        return left

    def factor(self) -> Dice:
        start, found = self.position, self.take(_FACTOR)
        if found is None:
            raise NotationError(max(0, start - 1))  # From the operator that leads nowhere.
        count, sides, number, symbol = found.groups()
        if sides:
            return Dice((self.pool(int(count or 1), sides),))
        if number:
            return Dice((), int(number))
        self.nest()
        if symbol != "(":
            return self.factor() if symbol == "+" else -self.factor()
        inside = self.sum()
        if not self.operator(")"):
            raise NotationError(self.position if self.text[self.position :].strip() else start)
        return inside

    def nest(self) -> None:
        self.nesting += 1
        if self.nesting > MOST_NESTING:
            raise NotationError(self.position - 1)

    def pool(self, count: int, size: str) -> Pool:
        self.has_dice = True
        sides = FATE_SIDES if size == "f" else 100 if size == "%" else int(size)
        pool = Pool(count, sides, fate=size == "f")
        while modifier := self.take(_MODIFIER):
            field, changes = _changes(modifier, pool)
            changed = replace(pool, **changes)
            if getattr(pool, field) or not changes[field] or not _is_coherent(changed):
                raise NotationError(modifier.start())
            pool = changed
        if not pool.success and (comparison := _COMPARISON.match(self.text, self.position)):
            success = span(comparison[1], int(comparison[2]))
            if pool.counts(success):
                self.position = comparison.end()
                return replace(pool, success=success)
        return pool


def _changes(modifier: re.Match[str], pool: Pool) -> tuple[str, dict[str, Any]]:
    """The field that a modifier is about, and all that it sets."""
    if select := modifier["select"] or modifier["drop"]:
        count = int(modifier["count"] or 1)
        kept = count if select[0] == "k" else max(0, pool.count - count)
        return "keep", {"keep": -kept if select in ("kl", "dh") else kept}
    faces = span(modifier["relation"] or "=", int(modifier["face"] or pool.sides))
    match modifier["name"]:
        case "cs":
            return "success", {"success": faces}
        case "r" | "ro" | "rr" as name:
            return "reroll", {"reroll": faces, "reroll_again": name == "rr"}
    return "explode", {"explode": faces}


def _is_coherent(pool: Pool) -> bool:
    """Fate dice have no numbers, and it is unclear which successes of an exploded die are kept."""
    if pool.fate:
        return not (pool.reroll or pool.explode or pool.success)
    return not (pool.keep and pool.explode and pool.success)
