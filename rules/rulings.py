"""What a game says of a test, before and after the die, and how it says no."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from rules.check import Check
from rules.dice import Dice
from rules.sheet import Sheet

Scale = dict[int, tuple[int, ...]]
"""For each score, the lowest roll that reaches each of the game's grades of success."""


class Settings(Struct, frozen=True, omit_defaults=True):
    """What a table has changed in its game."""

    options: dict[str, bool] = {}  # An absent option has the game's default.
    situations: dict[str, int] = {}  # The value of one unit: the table's own, or one changed.
    scale: Scale = {}


class ItemEffect(StrEnum):
    FULL = "full"
    CAPPED = "capped"
    NONE = "none"  # The situation does not bear on this test.
    IGNORED = "ignored"  # A point was spent to drop it.


class Item(Struct, frozen=True, omit_defaults=True):
    """One line of the sum. `value` is what it adds in the end."""

    situation: str
    value: int
    count: int = 1
    effect: ItemEffect = ItemEffect.FULL


class PreparedTest(Struct, frozen=True, omit_defaults=True):
    """A test ready for its die."""

    check: Check  # With its traits as the sheet names them.
    score: int | None
    items: tuple[Item, ...] = ()
    modifier: int = 0  # The sum of the items, after the game's cap.
    target: int | None = None  # What the die is compared with, if that is known.
    missing: tuple[str, ...] = ()  # The traits whose score is not known.
    defaulted: str | None = None  # The aptitude that stands in for the skill.
    automatic: bool = False  # A success with no roll.
    needed: str | None = None  # The grade to reach, in a game that sets one.
    scale: str | None = None  # Where the thresholds come from, if the verdict has to say.
    move: str | None = None
    opposed: bool = False
    advantage: int = 0  # Extra dice in favour, or against if negative.
    pool: str | None = None  # The one that pays for `check.use`.
    doomed: bool = False  # It fails whatever the dice show.
    best_on_success: bool = False


class Verdict(Struct, frozen=True, omit_defaults=True):
    grade: str  # The game's id for this degree of success or failure.
    success: bool | None  # None while it depends on something that is not known.
    reading: int | None = None  # The die as it counts: swapped, or with its modifiers.
    critical: bool = False
    margin: int | None = None
    strength: int | None = None  # In an opposed test the higher wins. 0 wins nothing.
    least_score: int | None = None  # With no score known, the lowest that would succeed.
    use: str | None = None  # The point spent, if it did anything.
    points: int = 1  # How many.


class PlainMove(Struct, frozen=True):
    """A move that is no test: dice to read as they fall."""

    dice: Dice
    items: tuple[Item, ...] = ()


class Harm(Struct, frozen=True, omit_defaults=True):
    """A sheet after a blow, and what the rules now call for."""

    sheet: Sheet
    consequences: tuple[str, ...] = ()


def winner(verdicts: Sequence[Verdict]) -> int | None:
    """The position of the side that wins an opposed test. None: a tie, or not known yet."""
    strengths = [verdict.strength for verdict in verdicts if verdict.strength is not None]
    if len(strengths) < len(verdicts):
        return None
    best = max(strengths)
    return strengths.index(best) if best and strengths.count(best) == 1 else None


class RefusedError(Exception):
    """Understood, and not allowed. `reason` picks the wording, which the rest fills in."""

    def __init__(self, reason: str, *, who: str = "", subject: str = "", number: int = 0) -> None:
        super().__init__(reason)
        self.reason = reason
        self.who = who
        self.subject = subject
        self.number = number


class MissingScoreError(Exception):
    """Nothing can be ruled until this score is on the sheet."""

    def __init__(self, trait: str) -> None:
        super().__init__(trait)
        self.trait = trait


def required(sheet: Sheet, trait: str) -> int:
    if trait not in sheet.scores:
        raise MissingScoreError(trait)
    return sheet.scores[trait]
