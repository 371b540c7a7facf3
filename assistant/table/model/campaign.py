"""What comes of a campaign's requests: counters, notes, morphs and scores that have moved."""

from msgspec import Struct

from assistant.messages import Sender
from assistant.requests import Request
from assistant.table.model.stored import Stored
from rules.sheet import Counter, Morph, Sheet


class CounterChange(Struct, frozen=True, omit_defaults=True):
    who: str  # Empty for the table's.
    name: str
    before: Counter | None
    after: Counter | None  # None: it is gone.
    npc: bool = False


class Counted(Stored, tag="Counted"):
    changes: tuple[CounterChange, ...]
    stated: bool = False  # An amount was given, and nothing was gained or spent.

    @property
    def copied_to_game_master(self) -> bool:
        return any(change.npc for change in self.changes)


class CountersShown(Struct, frozen=True):
    holdings: dict[str, dict[str, Counter]]  # By character. The table's are under no name.
    asked: tuple[str, ...] = ()
    secret: bool = False
    gear: dict[str, Sheet] = {}  # The weapons and armour of those whose every belonging is asked.
    copied_to: Sender | None = None  # Who gets `in_full`, beside a public answer.
    in_full: dict[str, dict[str, Counter]] = {}  # With the items that were noted in private.


class Advanced(Stored, tag="Advanced"):
    who: str
    npc: bool
    scores: dict[str, tuple[int, int]]  # Before and after.
    paid: CounterChange


class Noted(Stored, tag="Noted"):
    """The journal is the notebook: a note stands for as long as its entry does."""

    text: str
    terms: str  # What a search looks through.
    recipient: Sender | None = None  # The author of a secret one.


class NoteRemoved(Stored, tag="NoteRemoved"):
    text: str
    recipient: Sender | None = None


class Note(Struct, frozen=True):
    text: str
    by: str  # Its author, or the character on whose sheet it is.
    at: float | None = None  # None for a line of a sheet.
    secret: bool = False


class NotesShown(Struct, frozen=True):
    topic: str
    notes: tuple[Note, ...]  # The oldest first.
    more: bool = False
    recipient: Sender | None = None  # Who gets the whole answer in private.
    copied_to: Sender | None = None  # Who gets the secret notes, beside a public answer.


class Resleeved(Stored, tag="Resleeved"):
    who: str
    npc: bool
    morph: Morph
    scores: dict[str, tuple[int | None, int | None]]  # Before and after.
    moved: bool = True  # If not, it is the same body: named, or given its free bonuses.
    healed: bool = False


class Aftermath(Struct, frozen=True, omit_defaults=True):
    """What the rules make of a named test's result."""

    who: str
    key: str  # Of its wording.
    amount: str = ""
    offered: Request | None = None


class ScoresCompared(Struct, frozen=True):
    trait: str
    scores: dict[str, int]  # In the order asked for.


CampaignEvent = Counted | Advanced | Noted | NoteRemoved | Resleeved
CampaignReadout = CountersShown | NotesShown | ScoresCompared
