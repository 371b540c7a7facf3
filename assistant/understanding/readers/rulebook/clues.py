"""Weigh what a question's notions say for each rule of a game, and against them all."""

import tomllib
from collections.abc import Iterator, Mapping, Set
from functools import cache
from importlib.resources import files
from itertools import product

from msgspec import Struct, convert

from rules.games import GAMES

NAMED, DECISIVE, STRONG, FAIR, SLIGHT = 9.5, 7.0, 5.0, 3.5, 2.0
# Further clues add little: a general rule has many, and must not outweigh a precise one.
_FURTHER_CLUE = 0.12
_CLOSE = 1.2
_ASIDE = 0.8  # What evidence is worth when it lies outside the sentence that asks.


@cache
def _terms(clue: str) -> tuple[tuple[frozenset[str], bool], ...]:
    return tuple((frozenset(term.lstrip("!").split("|")), term[0] == "!") for term in clue.split())


def holds(clue: str, notions: Set[str]) -> bool:
    return all(either.isdisjoint(notions) == absent for either, absent in _terms(clue))


class Notions(Struct, frozen=True):
    said: frozenset[str]
    asked: frozenset[str]  # Without those of the remarks around the question.


class Clues(Struct, frozen=True, forbid_unknown_fields=True):
    named: tuple[str, ...] = ()
    decisive: tuple[str, ...] = ()
    strong: tuple[str, ...] = ()
    fair: tuple[str, ...] = ()
    slight: tuple[str, ...] = ()

    def graded(self) -> Iterator[tuple[float, str]]:
        grades = (self.named, self.decisive, self.strong, self.fair, self.slight)
        for weight, clues in zip((NAMED, DECISIVE, STRONG, FAIR, SLIGHT), grades, strict=True):
            yield from ((weight, clue) for clue in clues)

    def weigh(self, notions: Notions) -> float:
        whole = self._weigh(notions.said)
        if notions.asked == notions.said:
            return whole
        asked = self._weigh(notions.asked)
        return max(asked, _ASIDE * whole + (1 - _ASIDE) * asked)

    def _weigh(self, notions: Set[str]) -> float:
        weights = [weight for weight, clue in self.graded() if holds(clue, notions)]
        return sum(weights[:1]) + _FURTHER_CLUE * sum(weights[1:])


class RuleClues(Clues, frozen=True):
    general: bool = False  # Its words are in most questions, so it gives way to any close rival.
    facets: dict[str, str] = {}
    sums: bool = False  # It adds up modifiers, so the game's `factors` count in it too.
    amounts: tuple[str, ...] = ()
    loose: tuple[str, ...] = ()
    people: str = ""  # What the characters named in the question count as.

    def facet(self, notions: Notions) -> str:
        facets = product((notions.asked, notions.said), self.facets.items())
        return next((name for among, (name, clue) in facets if holds(clue, among)), "")


class GameClues(Struct, frozen=True, forbid_unknown_fields=True):
    house_situations_under: str = ""
    on_topic: str = ""
    uncovered: Clues = Clues()
    rules: dict[str, RuleClues] = {}
    own_sheet: str = ""  # When the asker's sheet may supply a score.
    factors: dict[str, tuple[str, ...]] = {}  # By clue: the amounts or situations that size it.
    kinds: dict[str, tuple[str, ...]] = {}  # Traits that are not skills, by their notion.

    def ranked(
        self, notions: Notions, leaning: Mapping[str, float] | None = None
    ) -> list[tuple[float, str]]:
        """The rules that have any clue for them, with their clues' weight, likeliest first."""
        leant = leaning or {}
        weighed = [(clues.weigh(notions), rule) for rule, clues in self.rules.items()]

        def likelihood(pair: tuple[float, str]) -> float:
            weight, rule = pair
            return weight + leant.get(rule, 0.0) - _CLOSE * self.rules[rule].general

        return sorted((pair for pair in weighed if pair[0]), key=likelihood, reverse=True)


@cache
def clues_of(game: str) -> GameClues:
    """Read from rules/<game>/clues.toml. A game that has none answers no question."""
    source = files("rules.games") / game / "clues.toml"
    return convert(tomllib.loads(source.read_text("utf-8")) if source.is_file() else {}, GameClues)


def game_of(rule: str) -> str:
    return next(game for game in GAMES if rule in clues_of(game).rules)
