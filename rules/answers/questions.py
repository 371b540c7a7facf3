"""What a game's entries can work out, from the optional `questions.toml` of its folder."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from msgspec import Struct, convert

from rules.amounts import Amount
from rules.answers.lines import Figure, Signed
from rules.games import GAMES


class Rate(Struct, frozen=True, forbid_unknown_fields=True):
    """`each` for every `per` of an amount, then `plus` and `less`. A name is a game's figure."""

    each: int | str = 1
    per: int = 1
    plus: int = 0
    less: int | str = 0
    most: int | None = None
    rounds_up: bool = False

    def of(self, amount: int, figures: Mapping[str, Figure]) -> int | None:
        """None where the rate has not begun to apply, such as within a sleight's range."""
        steps = -(-amount // self.per) if self.rounds_up else amount // self.per
        each = _value(self.each, figures)
        figure = each * steps + self.plus - _value(self.less, figures)
        if figure * each <= 0:
            return None
        return figure if self.most is None else min(figure, self.most)


def _value(number: int | str, figures: Mapping[str, Figure]) -> int:
    figure = figures[number] if isinstance(number, str) else number
    value = figure.value if isinstance(figure, Signed) else figure
    assert isinstance(value, int)
    return value


class RuleSubject(Struct, frozen=True, forbid_unknown_fields=True):
    facets: dict[str, str] = {}  # By name: the notions that ask for that part of the rule.
    amounts: tuple[str, ...] = ()  # What its numbers may stand for, tried in this order.
    loose: tuple[str, ...] = ()  # What the numbers left over stand for.
    sums: bool = False  # It adds up modifiers, so the game's `factors` count in it too.
    people: str = ""  # What the characters named in the question count as.
    rates: dict[str, Rate] = {}  # By amount.

    def rated(self, amounts: Sequence[Amount], figures: Mapping[str, Figure]) -> int | None:
        """The figure for a question's only amount, if it has a rate."""
        rate = self.rates.get(amounts[0].role) if len(amounts) == 1 else None
        return rate.of(amounts[0].value, figures) if rate else None


class Questions(Struct, frozen=True, forbid_unknown_fields=True):
    house_situations_under: str = ""  # The entry that answers for a table's own situations.
    factors: dict[str, tuple[str, ...]] = {}  # By notions: the amounts or situations that size it.
    rules: dict[str, RuleSubject] = {}

    def subject(self, rule: str) -> RuleSubject:
        return self.rules.get(rule) or RuleSubject()


@cache
def questions_of(game: str) -> Questions:
    source = files("rules.games") / GAMES.folder_of(game) / "questions.toml"
    return convert(tomllib.loads(source.read_text("utf-8")) if source.is_file() else {}, Questions)
