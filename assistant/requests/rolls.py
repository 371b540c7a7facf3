"""Requests for dice and odds."""

from typing import Literal

from msgspec import Struct

from assistant.requests.base import Said, Who
from assistant.requests.fights import LiftEffects
from rules.check import Check
from rules.dice import Dice, Interval


class Attempt(Struct, frozen=True, omit_defaults=True):
    who: Who
    check: Check


class Threat(Struct, frozen=True, omit_defaults=True):
    """What those who fail a test suffer. It is thrown once for all."""

    amount: Dice  # A fixed one is `Dice((), 7)`.
    gauge: str | None = None  # None: the game's first.
    halved: bool = False  # Those who succeed take half, and otherwise nothing.
    kind: str = ""
    name: str = ""


class Roll(Said, tag="Roll"):
    """One test each. « Tout le monde » arrives as a list of names."""

    attempts: tuple[Attempt, ...]
    secret: bool = False
    group: bool = False  # They succeed or fail together.
    threat: Threat | None = None


class Contest(Said, tag="Contest"):
    """An opposed test between two attempts."""

    attempts: tuple[Attempt, ...]
    secret: bool = False
    earlier: int | None = None  # The journal entry where the second attempt was already rolled.
    others: tuple[str, ...] = ()  # Who make the first attempt too, against that same die.


class Attack(Said, tag="Attack"):
    """The attacker's attempt, then each target's. Traits left empty are the game's to choose."""

    attempts: tuple[Attempt, ...]
    weapon: str | None = None
    secret: bool = False
    reach: Literal["melee", "ranged"] | None = None  # What its verb tells of the weapon.
    area: bool = False  # One test for all the targets. An explosive makes it so.
    defended: bool | None = None  # Whether the targets roll. None: as the rules have it.
    extra: Dice | None = None  # Added to the damage.
    others: tuple[str, ...] = ()  # Who make the same attack, each with their own dice.
    times: int = 1  # So many attacks, one after the other.
    damage: Dice | None = None  # In place of the weapon's own, which then need not be on the sheet.
    penetration: int | None = None  # The same.
    lifts: tuple[LiftEffects, ...] = ()  # States that are over before it is made.


class Move(Said, tag="Move"):
    """One attempt at a roll that only this game has, by its id: `come_round`, `location`."""

    attempts: tuple[Attempt, ...]
    move: str
    secret: bool = False


Trial = Roll | Contest | Attack | Move


class Correct(Said, tag="Correct"):
    """Rule a journal entry again as `trial`. Each attempt keeps the die in its position.

    An attempt that declares a die replaces a declared one, never one that we rolled.
    """

    entry: int
    trial: Trial


class Spend(Said, tag="Spend"):
    """Spend a point of a pool on the character's last roll, or on acting first."""

    who: Who
    use: str | None  # None: offer the uses that are open.
    pool: str | None = None  # Which one, where several could pay.
    points: int | None = None  # How many, where a use takes any number.


class RollDice(Said, tag="RollDice"):
    dice: Dice
    label: str = ""
    secret: bool = False
    goal: Interval | None = None  # What the total is compared with.
    times: int = 1
    more: "tuple[RollDice, ...]" = ()  # Other rolls of the same message.
    pick: Literal["coin", "player"] | None = None  # The die chooses one of these.


class Odds(Said, tag="Odds"):
    trial: Trial


class DiceOdds(Said, tag="DiceOdds"):
    dice: Dice
    comparison: Literal["at_least", "at_most", "exactly", "between"] = "at_least"
    goal: int | None = None  # None: give the range and the mean.
    until: int = 0  # The upper end of `between`, included.


RollRequest = Trial | Correct | Spend | RollDice | Odds | DiceOdds


def is_opposed(trial: Trial) -> bool:
    return isinstance(trial, Contest | Attack)
