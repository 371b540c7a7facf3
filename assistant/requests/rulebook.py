"""Requests about the rules."""

from assistant.requests.base import Said
from rules.amounts import Amount

RULING = "house.ruling"
"""The rule of a question that only the GM's own rulings answer."""


class Search(Said, tag="Search"):
    """A look in the table's own books."""

    words: tuple[tuple[str, ...], ...]  # Each word of the subject, then those that mean the same.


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
    lines: tuple[int, ...] = ()  # Those of the entry that fit the question, the best first.
    game: str = ""  # If it is not the table's.
    search: Search | None = None  # The same question, for the table's books.
    rival: "AskRule | None" = None  # A second reading, if it is nearly as likely.


class Uncovered(Said, tag="Uncovered"):
    """A question that no entry settles."""

    nearest: tuple[str, ...] = ()
    other_game: bool = False  # It is about a game that the table does not play.
    search: Search | None = None


class Why(Said, tag="Why"):
    entry: int | None  # None when there is no roll to explain.


class ListRules(Said, tag="ListRules"):
    chapter: str = ""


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


class AddBook(Said, tag="AddBook"):
    """A book that has been indexed joins the table's library."""

    title: str
    index: str  # The name of its index file.
    pages: int  # 0 for a text that has none.
    passages: int


class RemoveBook(Said, tag="RemoveBook"):
    title: str  # Or part of it, or its number in the list. Empty: the only one.


class ListBooks(Said, tag="ListBooks"):
    pass


HouseRule = SetHouseSituation | AddRuling | RemoveHouseRule
BookChange = AddBook | RemoveBook
Consultation = AskRule | Uncovered | Search | Why | ListRules | ListHouseRules | ListBooks
RulebookRequest = Consultation | HouseRule | BookChange
