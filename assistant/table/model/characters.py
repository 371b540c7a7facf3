"""Who is at a table: its characters, with what waits on them, and its players."""

from msgspec import Struct

from rules.sheet import Sheet


class HarmOffer(Struct, frozen=True, omit_defaults=True):
    """Damage or healing that was rolled, and waits for a yes."""

    batch: int  # Shared by the offers of one message.
    game: str
    asker: str  # The id of whoever had it rolled.
    gauge: str
    points: int  # Before armour.
    armour: int | None = None  # What it stops. None, if armour plays no part.
    healing: bool = False
    attacker: str = ""
    secret: bool = False
    doubled: bool = False  # Already, for a vulnerability that is on the sheet.
    kind: str = ""  # Of damage, as long as no resistance and no change has been counted.

    @property
    def amount(self) -> int:
        return max(0, self.points - (self.armour or 0))


class Waiting(Struct, frozen=True):
    """An offer, with the character on whom it waits."""

    who: str
    npc: bool
    offer: HarmOffer


class Absence(Struct, frozen=True, omit_defaults=True):
    """Of a character's player, for one evening."""

    until: float
    borrower: str | None = None  # The id of the player who stands in.


class Character(Struct, frozen=True, omit_defaults=True):
    name: str
    rank: int  # In the order of joining.
    owner: str | None = None  # A player's id.
    npc: bool = False
    backstage: bool = False  # Prepared in private, and not met yet.
    stand_in: bool = False  # Named after its player, who has not named it yet.
    sheets: dict[str, Sheet] = {}  # By game.
    formerly: tuple[str, ...] = ()  # Other names that its past rolls may bear.
    offers: tuple[HarmOffer, ...] = ()
    author: str | None = None  # Who made it, if its figures are not for everyone to read.
    claimed: bool = False  # Backstage, but its player means to play it at the table.
    absence: Absence | None = None
    serves: str | None = None  # The character whose companion it is.

    def sheet(self, game: str) -> Sheet:
        return self.sheets.get(game, Sheet())


class Player(Struct, frozen=True, omit_defaults=True):
    name: str
    character: str | None = None  # The one that they play now.
    words: dict[str, str] = {}
    private_words: dict[str, str] = {}  # Defined in private, and listed only there.
    presumed: bool = False  # They never said that they play it: they only wrote its sheet.
