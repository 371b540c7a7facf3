"""Weigh what a question's notions say for each rule of a game, and against them all."""

import tomllib
from collections.abc import Set
from functools import cache
from pathlib import Path

from msgspec import Struct, convert

FOLDER = Path(__file__).with_name("games")
GAMES = tuple(sorted(path.stem for path in FOLDER.glob("*.toml")))

DECISIVE, STRONG, FAIR, SLIGHT = 7.0, 5.0, 3.5, 2.0
# Further clues add little: a general rule has many, and must not outweigh a precise one.
_FURTHER_CLUE = 0.12


@cache
def _terms(clue: str) -> tuple[tuple[frozenset[str], bool], ...]:
    return tuple((frozenset(term.lstrip("!").split("|")), term[0] == "!") for term in clue.split())


def holds(clue: str, notions: Set[str]) -> bool:
    return all(either.isdisjoint(notions) == absent for either, absent in _terms(clue))


class Clues(Struct, frozen=True, forbid_unknown_fields=True):
    decisive: tuple[str, ...] = ()
    strong: tuple[str, ...] = ()
    fair: tuple[str, ...] = ()
    slight: tuple[str, ...] = ()

    def graded(self) -> list[tuple[float, str]]:
        grades = {
            DECISIVE: self.decisive,
            STRONG: self.strong,
            FAIR: self.fair,
            SLIGHT: self.slight,
        }
        return [(weight, clue) for weight, clues in grades.items() for clue in clues]

    def weigh(self, notions: Set[str]) -> float:
        weights = [weight for weight, clue in self.graded() if holds(clue, notions)]
        return sum(weights[:1]) + _FURTHER_CLUE * sum(weights[1:])


class RuleClues(Clues, frozen=True):
    facets: dict[str, str] = {}
    situations: tuple[str, ...] = ()
    amounts: tuple[str, ...] = ()
    loose: tuple[str, ...] = ()
    people: str = ""  # What the characters named in the question count as.

    def facet(self, notions: Set[str]) -> str:
        return next((name for name, clue in self.facets.items() if holds(clue, notions)), "")


class GameClues(Struct, frozen=True, forbid_unknown_fields=True):
    house_situations_under: str
    on_topic: str
    uncovered: Clues
    rules: dict[str, RuleClues]
    kinds: dict[str, tuple[str, ...]] = {}  # Traits that are not skills, by their notion.

    def ranked(self, notions: Set[str]) -> list[tuple[float, str]]:
        """The rules that have any clue for them, likeliest first."""
        weighed = [(clues.weigh(notions), rule) for rule, clues in self.rules.items()]
        return sorted((pair for pair in weighed if pair[0]), key=lambda pair: -pair[0])


@cache
def clues_of(game: str) -> GameClues:
    return convert(tomllib.loads((FOLDER / f"{game}.toml").read_text(encoding="utf-8")), GameClues)


def game_of(rule: str) -> str | None:
    return next((game for game in GAMES if rule in clues_of(game).rules), None)
