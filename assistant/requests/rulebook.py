"""Requests about the rules."""

from msgspec import Struct

from assistant.requests.base import Said

RULING = "house.ruling"
"""The rule of a question that only the GM's own rulings answer."""


class Amount(Struct, frozen=True, array_like=True):
    """A number in a question, and what it stands for: `helpers`, `roll`, `armour`."""

    role: str
    value: int


class AskRule(Said, tag="AskRule"):
    """A rule by its id, with what the question gives to work the answer out."""

    rule: str
    facet: str = ""  # The part of the rule that is asked about.
    amounts: tuple[Amount, ...] = ()
    situations: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()  # Those of the GM that bear on the question.
    detailed: bool = False
    about_asker: bool = False  # Their sheet may then supply a score.

    def every(self, role: str) -> list[int]:
        return [amount.value for amount in self.amounts if amount.role == role]

    def first(self, role: str) -> int | None:
        return next(iter(self.every(role)), None)


class Uncovered(Said, tag="Uncovered"):
    """A question that the rules do not answer."""

    nearest: tuple[str, ...] = ()
    other_game: bool = False  # It names a game that we do not know.


class Why(Said, tag="Why"):
    entry: int | None  # None when there is no roll to explain.


class ListRules(Said, tag="ListRules"):
    pass


class SetHouseSituation(Said, tag="SetHouseSituation"):
    """`situation` is the game's id when one of its own is changed, else the GM's words."""

    situation: str
    value: int


class AddRuling(Said, tag="AddRuling"):
    text: str


class RemoveHouseRule(Said, tag="RemoveHouseRule"):
    name: str  # A situation, or a ruling's text.


class ListHouseRules(Said, tag="ListHouseRules"):
    pass


HouseRule = SetHouseSituation | AddRuling | RemoveHouseRule
RulebookRequest = (
    AskRule
    | Uncovered
    | Why
    | ListRules
    | SetHouseSituation
    | AddRuling
    | RemoveHouseRule
    | ListHouseRules
)
