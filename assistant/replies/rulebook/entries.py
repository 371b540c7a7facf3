"""The entries of locales/*/<game>/rulebook.toml, with the figures in force at a table."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Protocol

from msgspec import Struct, convert

import locales
from assistant.replies.rulebook import eclipse_phase, indecises, plain
from assistant.replies.rulebook.desk import Desk
from assistant.replies.rulebook.givens import Workings
from assistant.table.model.outcomes import Side
from rules.games import GAMES
from rules.rulings import Verdict


class Wording(Protocol):
    """What a game adds to its entries: its figures, its sums, and the steps of its rulings."""

    WORKINGS: Workings

    def figures(self, desk: Desk) -> dict[str, object]: ...

    def score_steps(self, side: Side, desk: Desk) -> Iterator[str]: ...

    def target_steps(self, side: Side, desk: Desk) -> Iterator[str]: ...

    def verdict_steps(self, side: Side, desk: Desk) -> Iterator[str]: ...

    def contest_step(
        self, verdicts: Sequence[Verdict], best: int | None, who: str, desk: Desk
    ) -> str: ...


_WORDINGS: dict[str, Wording] = {"eclipse_phase": eclipse_phase, "indecises": indecises}


def wording_of(game: str) -> Wording:
    return _WORDINGS.get(game, plain)


class RuleEntry(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    source: str
    rule: str
    details: tuple[str, ...] = ()
    survey: bool = False  # The rule says little without its details.
    facets: dict[str, str] = {}
    sources: dict[str, str] = {}  # For the facets that come from elsewhere.
    option: str = ""  # A table setting that changes the rule, with what to add either way.
    on: str = ""
    off: str = ""
    facets_on: dict[str, str] = {}

    def is_on(self, desk: Desk) -> bool:
        default = GAMES[desk.game].terms.options.get(self.option, False)
        return desk.settings.options.get(self.option, default)

    def note(self, desk: Desk) -> str:
        return self.on if self.is_on(desk) else self.off

    def facet(self, name: str, desk: Desk) -> str:
        return (self.facets | self.facets_on if self.is_on(desk) else self.facets).get(name, "")


class Book(Struct, frozen=True, forbid_unknown_fields=True):
    about: str = ""
    sources: dict[str, str] = {}
    rules: dict[str, RuleEntry] = {}


@cache
def book(language: str, game: str) -> Book:
    written = (locales.FOLDER / language / game / "rulebook.toml").is_file()
    return convert(locales.data(language, f"{game}/rulebook"), Book) if written else Book()
