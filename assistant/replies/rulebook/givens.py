"""What a question gives to work with, and the sums that may use it."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Set

from msgspec import Struct

from assistant.replies.rulebook.desk import Desk
from assistant.requests.rulebook import AskRule
from rules.sheet import Sheet


class Givens:
    """A question's numbers and situations. It notes which of them a working has taken."""

    def __init__(self, ask: AskRule, askers_sheet: Sheet) -> None:
        self._ask = ask
        self._taken = Counter[str]()
        self._situations_left = set(ask.situations)
        self.facet, self.traits = ask.facet, ask.traits
        self.sheet = askers_sheet if ask.about_asker else Sheet()

    def one(self, role: str) -> int | None:
        self._taken[role] = self._taken[role] or 1
        return self._ask.first(role)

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

    words: str
    source: str = ""  # If it is not the rule's own.
    situations: tuple[str, ...] = ()  # Those whose values it used.


Working = Callable[[Givens, Desk], Worked | None]
Workings = Mapping[str, tuple[Working, ...]]
"""By rule, in the order to try them."""


def only_with(roles: Set[str], workings: Iterable[Working]) -> tuple[Working, ...]:
    """For a rule that counts something: « avec de l'aide », with no count, has no total."""

    def guarded(working: Working) -> Working:
        return lambda given, desk: None if roles.isdisjoint(given.roles()) else working(given, desk)

    return tuple(map(guarded, workings))


def work_out(ask: AskRule, workings: Iterable[Working], desk: Desk) -> Worked | None:
    """The first working that uses all that was given. Any other figure would mislead."""
    for working in workings:
        givens = Givens(ask, desk.sheet)
        if (worked := working(givens, desk)) and givens.are_all_taken():
            return worked
    return None
