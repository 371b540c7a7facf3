"""Requests about the table: its settings, its words and its record."""

from typing import Literal

from assistant.requests.base import Said, Who


class SeatGameMaster(Said, tag="SeatGameMaster"):
    player: str | None = None  # A name, or None for the speaker.


class LeaveSeat(Said, tag="LeaveSeat"):
    gone: str | None = None  # The name of a GM who has left the group. This cannot be undone.


class SetRole(Said, tag="SetRole"):
    """Make a character the GM's, with hidden figures, or one that a player can take."""

    name: str
    npc: bool


class ChooseGame(Said, tag="ChooseGame"):
    game: str  # A shipped game's id, or else a name as it was said.


class AddGame(Said, tag="AddGame"):
    """Play the game that a file's text describes, and keep a copy."""

    source: str


class ListGames(Said, tag="ListGames"):
    pass


class ChooseLanguage(Said, tag="ChooseLanguage"):
    language: str


class SetOption(Said, tag="SetOption"):
    """`declared_dice`, or one of the game's: `book`, `take_time`, `house_scale`."""

    option: str
    on: bool


class SetScale(Said, tag="SetScale"):
    """The GM's own thresholds, as pasted."""

    grid: str


class DefineWord(Said, tag="DefineWord"):
    """`meaning` is read in place of `phrase`: for the speaker alone if `personal`."""

    phrase: str
    meaning: str
    personal: bool = False


class ForgetWord(Said, tag="ForgetWord"):
    phrase: str


class ListWords(Said, tag="ListWords"):
    pass


class ShowSetup(Said, tag="ShowSetup"):
    """The game, its GM, and the options in force."""


class LinkTable(Said, tag="LinkTable"):
    """With no code, issue one. With a code, join the table that issued it."""

    code: str | None = None
    former: bool = False  # Instead, take back what an earlier version's link left aside.
    ours: tuple[tuple[str, bool], ...] = ()  # By conflict: whether this table's version is kept.
    ours_otherwise: bool | None = None


class UnlinkTable(Said, tag="UnlinkTable"):
    """This name goes its own way, with a copy of everything."""


class Undo(Said, tag="Undo"):
    """The last things that happened: of this character, among rolls, or this entry alone."""

    steps: int = 1
    who: Who = None
    rolls_only: bool = False
    entry: int | None = None
    confirmed_up_to: int | None = None  # The last entry when a large undo was asked about.
    counter: str = ""  # The last change to this counter.


class Redo(Said, tag="Redo"):
    """Take back the last undo."""


class Reveal(Said, tag="Reveal"):
    """Tell the table the last secret result: any, or this character's."""

    who: Who = None


class RevealNote(Said, tag="RevealNote"):
    """Share one of the sender's secret notes: the one on a topic, or else the last."""

    topic: str = ""


class BringOnStage(Said, tag="BringOnStage"):
    """Make a backstage character or clock known to the table. A character's figures stay hidden."""

    name: str


class Whisper(Said, tag="Whisper"):
    """Words for one player alone, named by their name or their character's. None is the GM."""

    to: str | None
    text: str


class ShowHistory(Said, tag="ShowHistory"):
    who: Who = None
    evenings_ago: int | None = None  # None: the latest entries. 0: tonight.
    last_roll: bool = False  # That alone, said again.
    rolls: int = 0  # So many rolls, and nothing else.


class ShowRecap(Said, tag="ShowRecap"):
    before_tonight: bool = False


class ExportRecord(Said, tag="ExportRecord"):
    form: Literal["markdown", "csv"] = "markdown"


class ShowStatistics(Said, tag="ShowStatistics"):
    who: Who = None


LISTENING = "listening"
"""The subject of a call for help that only asks whether we are there."""


class Help(Said, tag="Help"):
    subject: str = ""


SetupRequest = (
    ChooseGame
    | AddGame
    | ListGames
    | ChooseLanguage
    | SetOption
    | SetScale
    | DefineWord
    | ForgetWord
    | ListWords
    | ShowSetup
)
RecordRequest = ShowHistory | ShowRecap | ExportRecord | ShowStatistics
TableRequest = (
    SeatGameMaster
    | LeaveSeat
    | SetupRequest
    | LinkTable
    | UnlinkTable
    | Undo
    | Redo
    | Reveal
    | RevealNote
    | BringOnStage
    | Whisper
    | SetRole
    | RecordRequest
    | Help
)
