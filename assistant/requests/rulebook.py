"""Requests about the rules."""

from assistant.requests.base import Said


class AskRule(Said):
    rule: str


class Uncovered(Said):
    """A question that the rules do not answer."""

    nearest: tuple[str, ...] = ()


class Why(Said):
    entry: int


class ListRules(Said):
    pass


class SetHouseSituation(Said):
    """`situation` is the game's id when one of its own is changed, else the GM's words."""

    situation: str
    value: int


class AddRuling(Said):
    text: str


class RemoveHouseRule(Said):
    name: str  # A situation, or a ruling's text.


class ListHouseRules(Said):
    pass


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
