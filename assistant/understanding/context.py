"""What understanding may know of the table. It changes none of it."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from assistant.requests import Question
from assistant.requests.base import Who
from assistant.requests.characters import Adjust
from assistant.requests.rolls import RollDice, Trial
from assistant.requests.rulebook import AskRule
from rules.games import DEFAULT_GAME
from rules.sheet import Counter, Sheet


def split_number(name: str) -> tuple[str, int | None]:
    """The group that a name belongs to, and its number there: « Sbire 2 »."""
    group, _, number = name.rpartition(" ")
    return (group, int(number)) if group and number.isdecimal() else (name, None)


def companion_name(kind: str, master: str) -> str:
    """Until it is given one of its own: « Muse (Nyx) »."""
    return f"{kind} ({master})"


class Role(Struct, frozen=True):
    name: str
    player: str | None = None  # The name of whoever plays it now.
    npc: bool = False
    backstage: bool = False
    serves: str | None = None  # The character whose companion it is.


class Roster(Struct, frozen=True, cache_hash=True):
    """The table's own words. An index of them is cached under this value."""

    language: str = "fr"
    game: str = DEFAULT_GAME
    cast: tuple[Role, ...] = ()  # In the order they joined.
    traits: tuple[str, ...] = ()  # Those of any sheet, once each.
    specialisations: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    house_situations: tuple[str, ...] = ()


class PastRoll(Struct, frozen=True):
    """A roll as last ruled, with every character named."""

    entry: int
    request: Trial | RollDice
    seconds_ago: float


class DueTest(Struct, frozen=True):
    """A named test that a reply called for, and that has not been rolled since."""

    entry: int
    who: str
    move: str


class PastHarm(Struct, frozen=True):
    """Damage or healing that was just recorded. With no entries, it still awaits an answer."""

    adjust: Adjust
    entries: tuple[int, ...] = ()  # Its own, then any that it corrects.


class OpenOffer(Struct, frozen=True):
    """Damage or healing that waits for a yes."""

    batch: int
    who: str
    gauge: str
    figures: tuple[int, ...]  # Those by which the speaker may know it.
    healing: bool = False


class Context(Struct, frozen=True):
    roster: Roster = Roster()
    sheets: Mapping[str, Sheet] = {}  # By character.
    speaker: Who = None  # The character that the speaker plays now.
    own: tuple[str, ...] = ()  # All those that they may play.
    game_master: bool = False  # Holds the seat, has its rights, or types for a table without one.
    addressed: bool = True
    private: bool = False
    heard: bool = False  # A transcript, so spelling counts for less than sound.
    fighters: tuple[str, ...] = ()  # In the order of initiative.
    acting: Who = None  # Whose turn it is.
    own_words: Mapping[str, str] = {}  # The table's and the speaker's: phrase to meaning.
    rulings: tuple[str, ...] = ()  # The GM's free-text house rules.
    pending: Question | None = None  # Just put to this speaker.
    last_rule: AskRule | None = None  # If that was this speaker's last request.
    # A character's last roll. For None: the roll replied to; else the speaker's last, or the
    # table's for the GM. Never one that was undone, or is secret from the speaker.
    last_roll: Callable[[Who], PastRoll | None] = lambda who: None
    table_roll: Callable[[], PastRoll | None] = lambda: None  # The same, whoever made it.
    recent_rolls: Callable[[], Sequence[PastRoll]] = tuple  # Of those, the latest first.
    due_tests: Callable[[], Sequence[DueTest]] = tuple  # Those of the latest reply first.
    last_odds: Trial | None = None  # If that was this speaker's last request.
    last_harm: PastHarm | None = None  # The same.
    last_named: Who = None  # The one character that this speaker's last request dealt with.
    last_counter: str | None = None  # The last counter of a character that it moved.
    offers: tuple[OpenOffer, ...] = ()  # The oldest first.
    absent: frozenset[str] = frozenset()
    counters: Mapping[str, Counter] = {}  # The table's own.
    out_of_action: frozenset[str] = frozenset()
    # Whether each character passed the test that the table has just taken.
    last_results: Callable[[], Mapping[str, bool | None]] = dict
    # Those words of a topic that the note which best fits it holds.
    noted: Callable[[str], Sequence[str]] = lambda topic: ()

    @property
    def fighting(self) -> bool:
        return bool(self.fighters)

    def is_npc(self, who: Who) -> bool:
        return any(role.npc and role.name == (who or self.speaker) for role in self.roster.cast)

    def foes_of(self, who: Who) -> list[str]:
        """Those of the other side who are still fighting. The GM's characters are one side."""
        standing = (name for name in self.fighters if name not in self.out_of_action)
        return [name for name in standing if self.is_npc(name) != self.is_npc(who)]

    @property
    def party(self) -> list[str]:
        """Who « tout le monde » is."""
        players = (role.name for role in self.roster.cast if not (role.npc or role.serves))
        return [name for name in players if name not in self.absent]

    def sheet_of(self, who: Who) -> Sheet:
        """The speaker's for None, and a blank one for nobody's."""
        return self.sheets.get(who or self.speaker or "") or Sheet()
