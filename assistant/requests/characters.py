"""Requests about characters: their sheets and their state."""

from typing import Literal

from assistant.requests.base import Said, Who
from rules.dice import Dice
from rules.sheet import Sheet


class PlayAs(Said, tag="PlayAs"):
    """Take this character, creating it if need be. The speaker keeps their others."""

    name: str


class StopPlaying(Said, tag="StopPlaying"):
    """The speaker keeps their characters, and none of them rolls by default."""


class WriteSheet(Said, tag="WriteSheet"):
    """Write scores, specialisations and weapons over a sheet, creating the character if need be.

    `whole` drops the scores and weapons that the new sheet lacks. Wounds and effects stay.
    """

    who: Who
    sheet: Sheet
    npc: bool = False
    whole: bool = False
    unread: tuple[str, ...] = ()
    imported: bool = False  # From a file, which may be meant as the whole sheet.
    player_character: bool = False  # Said to be one, which the GM's are not when made in private.
    companion: "WriteSheet | None" = None  # Its `who` is the name to give it, if any.


class SetScores(Said, tag="SetScores"):
    """Also settles a roll, or resumes a request, that was waiting for one of these scores."""

    who: Who
    scores: dict[str, int]
    relative: bool = False


class RemoveTrait(Said, tag="RemoveTrait"):
    who: Who
    trait: str


class ShowSheet(Said, tag="ShowSheet"):
    who: Who
    trait: str | None = None


class ExportSheet(Said, tag="ExportSheet"):
    who: Who


class RenameCharacter(Said, tag="RenameCharacter"):
    who: Who
    name: str


class RemoveCharacter(Said, tag="RemoveCharacter"):
    who: Who


class CopyCharacter(Said, tag="CopyCharacter"):
    who: Who
    count: int = 1
    in_all: bool = False  # The count is that of the whole group, not of the copies.
    name: str | None = None  # Of a single copy. Otherwise they are numbered.


class CreateGroup(Said, tag="CreateGroup"):
    """Several characters with one sheet, numbered after its name."""

    sheet: WriteSheet
    size: int


class ShowCast(Said, tag="ShowCast"):
    """Everyone's state and, in a fight, the order."""

    npcs_only: bool = False
    hurt_only: bool = False


class Adjust(Said, tag="Adjust"):
    """Move a gauge (`damage`, `wounds`) or the points left in a pool (`moxie`, `destiny`).

    `restore` with no amount heals a gauge fully, or refills a pool. No gauge means every gauge.
    """

    who: tuple[Who, ...]
    gauge: str | None
    change: Literal["suffer", "restore", "set"]
    amount: int | Dice | None  # Dice are rolled, and their total is offered.
    before_armour: bool = False
    armour: str | None = None  # Which kind, by its stat, if that was said.
    penetration: int = 0
    secret: bool = False
    kind: str = ""  # Of damage.


SheetRequest = (
    PlayAs
    | StopPlaying
    | WriteSheet
    | SetScores
    | RemoveTrait
    | ShowSheet
    | ExportSheet
    | RenameCharacter
    | RemoveCharacter
    | CopyCharacter
    | CreateGroup
)
StateRequest = ShowCast | Adjust
