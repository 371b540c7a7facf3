"""The outcomes that the journal keeps. Their tags and fields are the store's format."""

from typing import Literal

from msgspec import Struct, field

from assistant.requests import Request
from assistant.requests.rolls import Move, RollDice, Trial
from assistant.table.model.campaign import Aftermath, CampaignEvent
from assistant.table.model.fights import Blow, FightEvent, Magazine
from assistant.table.model.stored import Stored
from assistant.table.model.turn_order import Fight
from rules.dice import Dice, Fallen, Throw
from rules.rulings import Item, PreparedTest, Verdict, winner
from rules.sheet import LastingEffect, Sheet


class Side(Struct, frozen=True, omit_defaults=True):
    """One character's part in a test."""

    who: str  # Empty for an opponent of whom only a score was given.
    npc: bool
    prepared: PreparedTest = field(name="stakes")  # As the store knows it.
    verdict: Verdict
    die: int | None  # The roll that counts. It stays if a correction makes success automatic.
    declared: bool = False
    kept: bool = False  # The die comes from an earlier ruling.
    cost: dict[str, int] = {}  # Added to the character's gauges.
    points_left: dict[str, int] = {}  # In each pool that it drew on.
    faces: tuple[int, ...] = ()  # Each die in the order of falling, unless `die` says it all.
    loss: Throw | None = None  # What the test took off the gauge that it tested.
    consequences: tuple[str, ...] = ()  # Of that loss.
    counters_left: dict[str, int] = {}  # In each counter that it drew on.

    @property
    def thrown(self) -> tuple[int, ...]:
        return self.faces or (() if self.die is None else (self.die,))


class Ruled(Stored, tag="Ruled"):
    request: Trial  # With every character named.
    sides: tuple[Side, ...]
    corrected: bool = False  # By a correction, not by a late score or a point spent.
    weapon: str = ""
    damage_dice: Fallen = field(
        default_factory=dict
    )  # Kept through corrections, even of the weapon.
    damage: Dice | None = None  # The weapon's dice, with all that the attack adds to them.
    blows: tuple[Blow, ...] = ()
    batch: int = 0  # Of the offers that they made.
    magazine: Magazine | None = None  # After the attack.
    fired: int = 0
    aftermath: tuple[Aftermath, ...] = ()

    @property
    def targets(self) -> list[str]:
        """Of an attack. Those who rolled a defence come first."""
        return [attempt.who or "" for attempt in self.request.attempts[1:]]

    @property
    def struck(self) -> list[str]:
        ours, *theirs = (side.verdict for side in self.sides)
        beaten = [winner([ours, verdict]) == 0 for verdict in theirs]
        beaten += [ours.success is True] * (len(self.targets) - len(theirs))
        return [name for name, hit in zip(self.targets, beaten, strict=True) if hit]

    @property
    def copied_to_game_master(self) -> bool:
        return any(blow.npc or self.sides[0].npc for blow in self.blows)


class Thrown(Stored, tag="Thrown"):
    request: RollDice | Move
    throw: Throw
    who: str
    items: tuple[Item, ...] = ()
    declared: bool = False
    kept: bool = False
    more: tuple[Throw, ...] = ()  # Of the repeats, then of the message's other rolls.
    drawn_from: tuple[str, ...] = ()  # The players among whom the die chose.

    @property
    def throws(self) -> tuple[Throw, ...]:
        return (self.throw, *self.more)


class Wrote(Stored, tag="Wrote"):
    who: str
    npc: bool
    written: Sheet  # Only what the request gave.
    unread: tuple[str, ...] = ()
    before: Sheet = field(default_factory=Sheet)  # Only the values that it changed.
    kept: tuple[str, ...] = ()  # Traits and weapons that a file lacked, and that stay.
    dropped: tuple[str, ...] = ()


class Health(Struct, frozen=True, omit_defaults=True):
    """A character's state. A level comes with its ceiling, if that is known."""

    who: str
    npc: bool
    gauges: dict[str, tuple[int, int | None]] = {}
    pools: dict[str, tuple[int, int]] = {}  # Points left, and in all.
    effects: tuple[LastingEffect, ...] = ()
    magazines: tuple[Magazine, ...] = ()
    hidden_effects: tuple[LastingEffect, ...] = ()

    @property
    def is_hurt(self) -> bool:
        return any(level for level, _ in self.gauges.values())


class Adjusted(Stored, tag="Adjusted"):
    health: Health
    change: Literal["suffer", "restore", "set"]
    moved: dict[str, int]  # By gauge or pool: how far it went, whichever the way.
    throw: Throw | None = None
    consequences: tuple[str, ...] = ()
    before_armour: int | None = None  # The points of the blow, if armour was taken off them.
    batch: int = 0  # Of the offer that it applies.
    secret: bool = False
    was: dict[str, int] = field(default_factory=dict)  # The earlier levels of those that moved.

    @property
    def copied_to_game_master(self) -> bool:
        return self.health.npc and self.before_armour is not None and not self.batch


class Ordered(Stored, tag="Ordered"):
    """The order of a fight was rolled, or has moved on."""

    fight: Fight
    rolled: bool = False
    again: bool = False  # For someone who was already in the fight.
    then: str = ""  # Who acts next.
    secret: bool = False
    dying: bool = False  # Whoever acts now has only a save against death to roll.


class WentFirst(Stored, tag="WentFirst"):
    health: Health
    pool: str
    now: bool  # If not, in the next round.


class Rested(Stored, tag="Rested"):
    length: str
    healths: tuple[Health, ...]  # Of those whom it changed.


class SkillRoll(Struct, frozen=True):
    who: str
    skill: str
    roll: int
    before: int
    after: int


class Improved(Stored, tag="Improved"):
    rolls: tuple[SkillRoll, ...]
    secret: bool = False


class SheetsSorted(Stored, tag="SheetsSorted"):
    """What became of the sheets of the game that was left."""

    earlier: str
    carried: tuple[str, ...]  # The characters whose sheets were plainly meant for the new game.
    others_stay: bool


class Done(Stored, tag="Done"):
    """A change that its own request describes, with every name filled in."""

    request: Request


class Past(Struct, frozen=True):
    game: str
    event: "Event | None"  # None stands for a secret.


class Undone(Stored, tag="Undone"):
    undone: tuple[Past, ...]  # The latest first.
    redone: bool = False  # Instead, they stand again.


class Linked(Stored, tag="Linked"):
    game_master: str | None = None


class Batch(Stored, tag="Batch"):
    events: "tuple[Event, ...]"


Event = (
    Ruled
    | Thrown
    | Wrote
    | Adjusted
    | Ordered
    | WentFirst
    | Rested
    | Improved
    | SheetsSorted
    | FightEvent
    | CampaignEvent
    | Done
    | Undone
    | Linked
    | Batch
)
