"""What a game must provide. The rest of the program knows a game through this alone."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from rules.check import Check
from rules.dice import Dice, Throw
from rules.rulings import Harm, Item, PreparedTest, RefusedError, Scale, Settings, Verdict
from rules.sheet import Sheet, Weapon
from rules.situations import Situation


class Use(Struct, frozen=True):
    """A way to spend one point of a pool."""

    pool: str
    after_roll: bool = False
    on_initiative: bool = False


class Terms(Struct, frozen=True, kw_only=True):
    """A game's ids. Their words are in `locales/<language>/<game>/vocabulary.toml`."""

    faces: range  # How the die of a test reads.
    situations: Mapping[str, Situation]
    aptitudes: tuple[str, ...] = ()  # Traits that can be multiplied or summed.
    field_skills: frozenset[str] = frozenset()
    free_traits: bool = False  # Any two traits may be summed.
    melee: tuple[str, ...] = ()  # Traits that strike from close by. The first needs no weapon.
    ranged: frozenset[str] = frozenset()
    defences: tuple[str, ...] = ()  # Traits that the target of an attack rolls.
    stats: tuple[str, ...] = ()  # On the sheet, and never rolled.
    gauges: tuple[str, ...] = ()  # What harm adds up.
    pools: tuple[str, ...] = ()
    plain_moves: tuple[str, ...] = ()  # Those that need no sheet, and so no character.
    uses: Mapping[str, Use] = {}
    options: Mapping[str, bool] = {}  # With their defaults.
    scale_grades: tuple[str, ...] = ()  # Worst first, if the GM has to give their thresholds.
    scale_scores: range = range(0)

    @property
    def difficulties(self) -> tuple[str, ...]:
        return tuple(key for key, it in self.situations.items() if it.scale == "difficulty")

    @property
    def lasting(self) -> tuple[str, ...]:
        return tuple(key for key, it in self.situations.items() if it.lasting)


class PlainMove(Struct, frozen=True):
    """A move that is no test: dice to read as they fall."""

    dice: Dice
    items: tuple[Item, ...] = ()


class Hit(Struct, frozen=True, omit_defaults=True):
    throw: Throw
    bonuses: tuple[Item, ...]
    armour: int  # What it stops, after penetration.
    gauge: str
    amount: int


class Combat(Protocol):
    """The rules of a fight, for a game whose text gives them."""

    def initiative(self, sheet: Sheet) -> Dice: ...

    def phases(self, sheet: Sheet) -> int:
        """How many times a character acts in a round: 0 if out of action."""

    def usual_weapon(self, sheet: Sheet, attack: Check) -> Weapon | None:
        """The weapon of an attack that names none, if there is no doubt."""

    def engage(self, attack: Check, defence: Check, weapon: Weapon | None) -> tuple[Check, Check]:
        """Both checks, with the traits that were left unsaid."""

    def hit(
        self, weapon: Weapon, throw: Throw, verdict: Verdict, attacker: Sheet, target: Sheet
    ) -> Hit: ...

    def suffer(self, sheet: Sheet, gauge: str, amount: int) -> Harm: ...

    def ceiling(self, sheet: Sheet, gauge: str) -> int | None:
        """The level of a gauge that puts a character out of action, if it is known."""


class Game(ABC):
    """`terms`, `stakes` and `judge` make a game. The rest is for those that have more.

    Any method may raise `RefusedError` or `MissingScoreError`.
    """

    terms: Terms
    combat: Combat | None = None

    @abstractmethod
    def stakes(
        self, check: Check, sheet: Sheet, settings: Settings, *, opposed: bool
    ) -> PreparedTest:
        """All that can be said of a test before its die."""

    @abstractmethod
    def judge(self, stakes: PreparedTest, die: int | None, settings: Settings) -> Verdict:
        """`die` is None only for an automatic success."""

    def judge_each_face(self, stakes: PreparedTest, settings: Settings) -> list[Verdict]:
        return [self.judge(stakes, face, settings) for face in self.terms.faces]

    def cost(self, stakes: PreparedTest, verdict: Verdict, sheet: Sheet) -> dict[str, int]:
        """What the roll adds to the character's gauges."""
        return {}

    def highest_score(self, trait: str) -> int | None:
        return None

    def move(
        self, move: str, check: Check, sheet: Sheet, settings: Settings
    ) -> PreparedTest | PlainMove:
        raise RefusedError("not_in_this_game")

    def with_scale(self, settings: Settings, scale: Scale) -> Settings:
        """With the GM's own thresholds in force."""
        raise RefusedError("not_in_this_game")


def winner(verdicts: Sequence[Verdict]) -> int | None:
    """The position of the side that wins an opposed test. None: a tie, or not known yet."""
    strengths = [verdict.strength for verdict in verdicts if verdict.strength is not None]
    if len(strengths) < len(verdicts):
        return None
    best = max(strengths)
    return strengths.index(best) if best and strengths.count(best) == 1 else None
