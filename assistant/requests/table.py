"""Requests about the table: its settings, its words and its record."""

from typing import Literal

from assistant.requests.base import Said, Who


class SeatGameMaster(Said):
    player: str | None = None  # A name, or None for the speaker.


class LeaveSeat(Said):
    pass


class ChooseGame(Said):
    game: str


class ChooseLanguage(Said):
    language: str


class SetOption(Said):
    """`declared_dice`, or one of the game's: `book`, `take_time`, `house_scale`."""

    option: str
    on: bool


class SetScale(Said):
    """The GM's own thresholds, as pasted."""

    grid: str


class DefineWord(Said):
    """`meaning` is read in place of `phrase`: for the speaker alone if `personal`."""

    phrase: str
    meaning: str
    personal: bool = False


class ForgetWord(Said):
    phrase: str


class ListWords(Said):
    pass


class ShowSetup(Said):
    """The game, its GM, and the options in force."""


class LinkTable(Said):
    """With no code, issue one. With a code, join the table that issued it."""

    code: str | None = None


class Undo(Said):
    """The last things that happened: of this character, among rolls, or this entry alone."""

    steps: int = 1
    who: Who = None
    rolls_only: bool = False
    entry: int | None = None


class ShowHistory(Said):
    who: Who = None
    evenings_ago: int | None = None  # None: the latest entries. 0: tonight.
    last_roll: bool = False  # That alone, said again.


class ShowRecap(Said):
    pass


class ExportRecord(Said):
    form: Literal["markdown", "csv"] = "markdown"


class ShowStatistics(Said):
    who: Who = None


class Help(Said):
    pass


TableRequest = (
    SeatGameMaster
    | LeaveSeat
    | ChooseGame
    | ChooseLanguage
    | SetOption
    | SetScale
    | DefineWord
    | ForgetWord
    | ListWords
    | ShowSetup
    | LinkTable
    | Undo
    | ShowHistory
    | ShowRecap
    | ExportRecord
    | ShowStatistics
    | Help
)
