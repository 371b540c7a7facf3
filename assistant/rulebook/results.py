"""What consulting the rules returns. Nothing is left to work out."""

from collections.abc import Mapping

from msgspec import Struct

from assistant.requests.rulebook import AskRule, ListHouseRules, ListRules, Search
from rules.answers.lines import Figure, Line


class Topic(Struct, frozen=True):
    """Something to open next. One with no title is named by what it asks."""

    request: AskRule | ListRules | ListHouseRules | Search
    title: str = ""


class RuleAnswer(Struct, frozen=True):
    rule: str
    game: str
    rulings: tuple[str, ...] = ()  # The GM's, which come first since they override the rule.
    worked: Line | None = None
    texts: tuple[str, ...] = ()  # The entry's, with `figures` still between braces.
    figures: Mapping[str, Figure] = {}
    source: tuple[Figure, ...] = ()
    spoken_whole: bool = False
    rival: "RuleAnswer | None" = None  # Another entry, which may be the one that was meant.
    topics: tuple[Topic, ...] = ()


class Passage(Struct, frozen=True):
    text: str
    book: str
    heading: str
    page: int | None  # None in a book that has no pages.


class Passages(Struct, frozen=True):
    found: tuple[Passage, ...]
    topics: tuple[Topic, ...] = ()


class NotCovered(Struct, frozen=True):
    topics: tuple[Topic, ...] = ()  # The nearest entries.
    other_game: bool = False
    has_entries: bool = True
    searched: bool = False  # The table's books were searched too.


class TableOfContents(Struct, frozen=True):
    title: str  # Of a chapter, or else empty.
    topics: tuple[Topic, ...]
    has_house_rules: bool = False


class HouseRules(Struct, frozen=True):
    situations: Mapping[str, int]
    rulings: tuple[str, ...]


class ListedBook(Struct, frozen=True):
    title: str
    pages: int
    private: bool
    missing: bool  # Its index is not on this machine.


class Shelf(Struct, frozen=True):
    books: tuple[ListedBook, ...]


class SideSteps(Struct, frozen=True):
    who: Figure
    traits: tuple[str, ...]
    steps: tuple[Line, ...]


class Explanation(Struct, frozen=True):
    """A ruling, step by step. With nothing in it, there was no roll to explain."""

    sides: tuple[SideSteps, ...] = ()
    outcome: tuple[Line, ...] = ()


Finding = RuleAnswer | Passages | NotCovered | TableOfContents | HouseRules | Shelf | Explanation


def topics_of(finding: Finding) -> tuple[Topic, ...]:
    """What to offer next."""
    match finding:
        case NotCovered(has_entries=True):
            return (*finding.topics, Topic(ListRules()))
        case TableOfContents(has_house_rules=True):
            return (*finding.topics, Topic(ListHouseRules()))
        case RuleAnswer() | Passages() | TableOfContents():
            return finding.topics
    return ()
