"""What a question gives to work with, and the sums that may use it."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Set
from functools import partial

from msgspec import Struct

from rules.amounts import Amount
from rules.answers.game_in_play import GameInPlay
from rules.answers.lines import Line
from rules.sheet import Sheet


class Asked(Struct, frozen=True):
    facet: str = ""
    amounts: tuple[Amount, ...] = ()
    situations: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()

    def every(self, role: str) -> list[int]:
        return [amount.value for amount in self.amounts if amount.role == role]


class QuestionValues:
    """A question's numbers and situations. It notes which of them a working has taken."""

    def __init__(self, ask: Asked, sheet: Sheet) -> None:
        self._ask = ask
        self._taken = Counter[str]()
        self._situations_left = set(ask.situations)
        self.facet, self.traits, self.sheet = ask.facet, ask.traits, sheet

    def one(self, role: str) -> int | None:
        self._taken[role] = self._taken[role] or 1
        return next(iter(self._ask.every(role)), None)

    def every(self, role: str) -> list[int]:
        values = self._ask.every(role)
        self._taken[role] = len(values)
        return values

    def roles(self) -> list[str]:
        """In the order said. This takes nothing."""
        return [amount.role for amount in self._ask.amounts]

    def situations(self, among: Container[str]) -> tuple[str, ...]:
        taken = tuple(key for key in self._ask.situations if key in among)
        self._situations_left.difference_update(taken)
        return taken

    def bare_modifiers(self) -> list[int]:
        return self.every("bonus") + [-size for size in self.every("penalty")]

    def score(self) -> int | None:
        """The score that the question gives, or else that of the one trait that it names."""
        said = self.one("score")
        if said is None and len(self.traits) == 1:
            return self.sheet.scores.get(self.traits[0])
        return said

    def are_all_taken(self) -> bool:
        return not self._situations_left and Counter(self.roles()) <= self._taken


class Worked(Struct, frozen=True):
    """A rule applied to the asker's own numbers, in one sentence."""

    words: Line
    source: str = ""  # If it is not the rule's own.
    situations: tuple[str, ...] = ()  # Those whose values it used.


Working = Callable[[QuestionValues, GameInPlay], Worked | None]
Workings = Mapping[str, tuple[Working, ...]]
"""By rule, in the order to try them."""


def only_with(roles: Set[str], workings: Iterable[Working]) -> tuple[Working, ...]:
    """For a rule that counts something: « avec de l'aide », with no count, has no total."""

    def guarded(working: Working, given: QuestionValues, table: GameInPlay) -> Worked | None:
        return None if roles.isdisjoint(given.roles()) else working(given, table)

    return tuple(partial(guarded, working) for working in workings)


def work_out(ask: Asked, workings: Iterable[Working], table: GameInPlay) -> Worked | None:
    """The first working that uses all that was given. Any other figure would mislead."""
    for working in workings:
        given = QuestionValues(ask, table.sheet)
        if (worked := working(given, table)) and given.are_all_taken():
            return worked
    return None
