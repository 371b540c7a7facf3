"""Requests that outlast a scene: counters, notes, attendance, morphs and advancement."""

from assistant.requests.base import Said, Who
from rules.sheet import Morph


class Count(Said, tag="Count"):
    """Move or set a counter, creating it if need be. With nobody in `who`, it is the table's."""

    who: tuple[Who, ...]
    name: str
    amount: int | None  # None keeps its value, when only its maximum is given.
    relative: bool = False
    maximum: int | None = None


class Give(Said, tag="Give"):
    """So much to each of `to`. With nobody there, it goes to the table's counter `pot`."""

    who: Who
    to: tuple[Who, ...]
    name: str
    amount: int
    pot: str = ""


class RemoveCounter(Said, tag="RemoveCounter"):
    who: tuple[Who, ...]
    name: str


class ShowCounters(Said, tag="ShowCounters"):
    """With nobody in `who`: the table's and every player character's. With no names: all."""

    who: tuple[Who, ...]
    names: tuple[str, ...] = ()
    secret: bool = False


class Advance(Said, tag="Advance"):
    """Raise a trait or a counter at the game's price."""

    who: Who
    trait: str
    points: int | None = None  # None: up to `score`, else as far as `price` goes, else by one.
    score: int | None = None
    price: int | None = None  # As it was said. A wrong one is questioned.


class WriteNote(Said, tag="WriteNote"):
    text: str
    secret: bool = False


class FindNotes(Said, tag="FindNotes"):
    """With no topic, the latest."""

    topic: str = ""
    last: bool = False  # Only the last one.
    secret: bool = False


class RemoveNote(Said, tag="RemoveNote"):
    """The note on a topic, or else the last one."""

    topic: str = ""
    entry: int | None = None  # Which one, once that has been asked.


class SetPresence(Said, tag="SetPresence"):
    """Coming back also ends a loan."""

    who: tuple[Who, ...]
    present: bool


class Lend(Said, tag="Lend"):
    """`to` is a player, by their name or their character's. None is the speaker."""

    who: Who
    to: str | None


class StartEvening(Said, tag="StartEvening"):
    pass


class EndEvening(Said, tag="EndEvening"):
    pass


class Resleeve(Said, tag="Resleeve"):
    """What `morph` leaves unsaid comes from the game's morph of that name. None: the former one."""

    who: Who
    morph: Morph | None
    already: bool = False  # Said as a state, so a sheet that names no morph counts its bonuses.
    without_figures: bool = False  # Confirmed, though nothing is known of that morph.


class ChooseBonuses(Said, tag="ChooseBonuses"):
    """Place a morph's free bonuses."""

    who: Who
    aptitudes: tuple[str, ...]


class CompareScores(Said, tag="CompareScores"):
    """Every player character's score in a trait."""

    trait: str
    lowest_first: bool = False


CounterRequest = Count | Give | RemoveCounter | ShowCounters | Advance
NoteRequest = WriteNote | FindNotes | RemoveNote
EveningRequest = SetPresence | Lend | StartEvening | EndEvening
CampaignRequest = (
    CounterRequest | NoteRequest | EveningRequest | Resleeve | ChooseBonuses | CompareScores
)
