"""What came of a request. An event is kept in the journal; a read-out is only worded."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, json
from msgspec.structs import astuple

from assistant.messages import Document, Sender
from assistant.requests import NotUnderstood, Question, Request
from assistant.requests.rolls import DiceOdds
from assistant.requests.table import LinkTable, ShowHistory
from assistant.rulebook.results import Finding
from assistant.table.model.campaign import CampaignReadout, Note
from assistant.table.model.characters import Waiting
from assistant.table.model.events import (
    Batch,
    Event,
    Health,
    Ruled,
    Thrown,
)
from assistant.table.model.fights import AmmunitionShown
from assistant.table.model.luck import Luck
from assistant.table.model.turn_order import Fight
from rules.odds import Chances, ContestChances
from rules.rulings import PreparedTest
from rules.sheet import Sheet


class Contender(Struct, frozen=True):
    who: str
    npc: bool
    prepared: PreparedTest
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
    hurt_only: bool = False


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
    fallen: dict[str, str] = {}  # By character: dead, unconscious or out of action.
    gains: dict[str, dict[str, int]] = {}  # By character and counter. A loss is negative.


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
    written = json.encode(outcome, enc_hook=str)  # Quick to search, but it also names the fields.
    return [name for name in names if json.encode(name) in written and _holds(outcome, name)]


def _holds(value: object, name: str) -> bool:
    match value:
        case Struct():
            return _holds(astuple(value), name)
        case dict():
            return name in value or _holds(list(value.values()), name)
        case list() | tuple() | set() | frozenset():
            return any(_holds(part, name) for part in value)
    return value == name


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
