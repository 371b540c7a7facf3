"""What came of a request. An event is kept in the journal; a read-out is only worded."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field, json

from assistant.messages import Document, Sender
from assistant.requests import NotUnderstood, Question, Request
from assistant.requests.rolls import DiceOdds, Move, RollDice, Trial
from assistant.requests.table import LinkTable, ShowHistory
from assistant.rulebook.results import Finding
from assistant.table.model.campaign import Aftermath, CampaignEvent, CampaignReadout, Note
from assistant.table.model.fights import AmmunitionShown, Blow, FightEvent, Magazine
from assistant.table.model.luck import Luck
from assistant.table.model.state import Waiting
from assistant.table.model.stored import Stored
from assistant.table.model.turn_order import Fight
from rules.dice import Dice, Fallen, Throw
from rules.odds import Chances, ContestChances
from rules.rulings import Item, PreparedTest, Verdict, winner
from rules.sheet import LastingEffect, Sheet


class Side(Struct, frozen=True, omit_defaults=True):
    """One character's part in a test."""

    who: str  # Empty for an opponent of whom only a score was given.
    npc: bool
    stakes: PreparedTest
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


class WentFirst(Stored, tag="WentFirst"):
    health: Health
    pool: str
    now: bool  # If not, in the next round.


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
    | FightEvent
    | CampaignEvent
    | Done
    | Undone
    | Linked
    | Batch
)


class Contender(Struct, frozen=True):
    who: str
    npc: bool
    stakes: PreparedTest
    chances: Chances


class Estimated(Struct, frozen=True):
    contenders: tuple[Contender, ...]
    contest: ContestChances | None = None
    coarse: "Estimated | None" = None  # What to tell a reader who may not know a score.


class DiceEstimated(Struct, frozen=True):
    request: DiceOdds
    lowest: int
    highest: int
    mean: float
    chance: float | None


class SheetShown(Struct, frozen=True):
    health: Health
    sheet: Sheet

    @property
    def secret(self) -> bool:
        return self.health.npc


class ScoreShown(Struct, frozen=True):
    who: str
    npc: bool
    trait: str
    score: int | None
    defaulted: str | None = None

    @property
    def secret(self) -> bool:
        return self.npc


class CastShown(Struct, frozen=True):
    cast: tuple[Health, ...]
    fight: Fight
    waiting: tuple[Waiting, ...] = ()


class BoardButton(Struct, frozen=True):
    token: str
    request: Request


class BoardShown(Struct, frozen=True):
    fighters: CastShown
    buttons: tuple[BoardButton, ...]


class Exported(Struct, frozen=True):
    who: str
    document: Document


class SetupShown(Struct, frozen=True):
    game_master: str | None
    options: dict[str, bool]


class GamesShown(Struct, frozen=True):
    shipped: tuple[str, ...]  # Their ids.
    own: tuple[str, ...]  # Their names.
    unknown: str = ""  # The one that was asked for, and is none of them.


class WordsShown(Struct, frozen=True):
    words: dict[str, str]


class CodeIssued(Struct, frozen=True):
    code: str
    minutes: int
    secret: bool = True


class Consulted(Struct, frozen=True):
    finding: Finding
    secret: bool = False


class Whispered(Struct, frozen=True):
    sender: str
    recipient: Sender
    text: str


class Revealed(Struct, frozen=True):
    """A secret result, which the table may now know."""

    game: str
    event: Event


class Conflict(Struct, frozen=True):
    """Something that two tables about to be linked both have, differently."""

    topic: str  # `character`, `game`, `language`, `options`, `situations`, `words`, or a part.
    name: str = ""
    differences: tuple[tuple[str, str | int, str | int], ...] = ()  # What, here, and there.

    @property
    def key(self) -> str:
        return f"{self.topic}:{self.name}"


class InConflict(Struct, frozen=True):
    request: LinkTable
    conflicts: tuple[Conflict, ...]  # The first is asked about.


class HelpShown(Struct, frozen=True):
    subject: str = ""


class Dropped(Struct, frozen=True):
    """A question was left unanswered, on purpose."""


class RecordLine(Struct, frozen=True, gc=False):
    """One thing that happened."""

    at: float
    sender: str
    game: str
    event: Event | None  # None stands for a secret.
    fate: Literal["", "undone", "amended"] = ""  # What became of it, if it no longer stands.


class HistoryShown(Struct, frozen=True):
    request: ShowHistory
    lines: tuple[RecordLine, ...]  # The oldest first.
    more: bool = False


class Tally(Struct, frozen=True):
    who: str
    successes: int
    tests: int


class RecapShown(Struct, frozen=True):
    """Of the last evening with a roll or a note. If there was none, `began` is 0."""

    rolls: int = 0
    began: float = 0
    ended: float = 0
    tallies: tuple[Tally, ...] = ()
    highlights: tuple[RecordLine, ...] = ()
    notes: tuple[Note, ...] = ()
    state: CastShown | None = None  # Now: those who are hurt or fighting, and what waits.


class RecordExported(Struct, frozen=True):
    form: Literal["markdown", "csv"]
    at: float
    lines: tuple[RecordLine, ...]


class LuckShown(Struct, frozen=True):
    who: str | None
    luck: Luck


RecordShown = HistoryShown | RecapShown | RecordExported | LuckShown
Notice = (
    Exported | Whispered | SetupShown | GamesShown | WordsShown | CodeIssued | HelpShown | Dropped
)
Readout = (
    Question
    | Estimated
    | DiceEstimated
    | SheetShown
    | ScoreShown
    | CastShown
    | AmmunitionShown
    | CampaignReadout
    | Consulted
    | NotUnderstood
    | RecordShown
    | Revealed
    | InConflict
    | Notice
)


class Then(Struct, frozen=True):
    """Changes, and a read-out that follows from them: the odds that needed a score first."""

    changes: Batch
    readout: Readout


Outcome = Event | Readout | Then


def roll_in(outcome: Outcome | None) -> Ruled | Thrown | None:
    """The roll that an outcome is, or ends with."""
    last = outcome.events[-1] if isinstance(outcome, Batch) else outcome
    return last if isinstance(last, Ruled | Thrown) else None


def named_in(outcome: Outcome | Request | None, names: Iterable[str]) -> list[str]:
    """Those of these names that an outcome holds in full, wherever its shape puts them."""
    if not (names := list(names)):
        return []
    written = json.encode(outcome, enc_hook=str)
    return [name for name in names if json.encode(name) in written]


def mentions(outcome: Outcome | None, names: Iterable[str]) -> bool:
    return bool(named_in(outcome, names))


def rollers(outcome: Outcome | None) -> list[str]:
    match roll_in(outcome):
        case Ruled(sides=sides):
            return [side.who for side in sides]
        case Thrown(who=who):
            return [who]
    return []


def parts_of(outcome: Outcome | None) -> tuple[Outcome, ...]:
    """The single events and read-outs that an outcome is made of, in order."""
    if isinstance(outcome, Then):
        return (*outcome.changes.events, outcome.readout)
    if isinstance(outcome, Batch):
        return outcome.events
    return () if outcome is None else (outcome,)
