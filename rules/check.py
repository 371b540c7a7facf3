"""One character's side of a test, as it was asked for."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Dice

BARE = ""
RETRIES = "retries"


class Modifier(Struct, frozen=True, omit_defaults=True):
    """A bare number, or a situation: the game's id, or the name of one of the table's own.

    A `value` given with a situation replaces that situation's own, whatever the count. A count
    of 0 denies it for this roll (« sans être au sol »), even if it is a lasting condition.
    """

    situation: str = BARE
    count: int = 1
    value: int | None = None
    dice: Dice | None = None  # Thrown with the test, to give the value: « +1d4 ».
    borne: bool = False  # It comes from an effect, so it is for this attempt alone.


class Favour(Struct, frozen=True, omit_defaults=True):
    """What a test asks of a network."""

    reputation: str  # The counter.
    level: int | None = None
    burnt: int = 0  # Points of it, which are gone after the test.


class Check(Struct, frozen=True, omit_defaults=True):
    traits: tuple[str, ...] = ()  # Summed. Empty when a score alone was given.
    times: int = 1
    halved: bool = False
    score: int | None = None  # For this roll only, before `times` and `halved`.
    instead_of: str | None = None  # The skill that the trait stands in for.
    modifiers: tuple[Modifier, ...] = ()
    margin: int | None = None  # The least margin of success that achieves the action.
    declared: int | None = None  # A real die. « 00 » is 0 and « 100 » is 100, in any game.
    use: str | None = None  # A point of a pool spent on this roll, by the game's id.
    pool: str | None = None  # Which pool, where several could pay.
    points: int | None = None  # How many, where a use takes any number.
    target: int | None = None  # The number to reach, in a game that is given one: « DD 15 ».
    hidden_target: bool = False  # It is a non-player character's figure.
    faces: tuple[int, ...] = ()  # Each real die, if several were said. `declared` is the first.
    attack: bool = False
    loss: tuple[Dice, ...] = ()  # Taken off the trait on a success, then on a failure.
    favour: Favour | None = None
    is_total: bool = False  # `declared` already holds every bonus.

    @property
    def dice_to_add(self) -> list[Dice]:
        return [m.dice for m in self.modifiers if m.dice and m.value is None]

    def with_added(self, totals: Iterable[int]) -> "Check":
        """With a total for each of `dice_to_add`."""
        unread = iter(totals)
        modifiers = [
            replace(m, value=next(unread)) if m.dice and m.value is None else m
            for m in self.modifiers
        ]
        return replace(self, modifiers=tuple(modifiers))

    def retried(self) -> "Check":
        """The next attempt: the same modifiers, one more retry, and a new die."""
        before = sum(m.count for m in self.modifiers if m.situation == RETRIES)
        check = self.unrolled()
        others = (m for m in check.modifiers if m.situation != RETRIES)
        return replace(check, modifiers=(*others, Modifier(RETRIES, before + 1)))

    def unrolled(self) -> "Check":
        """Without its dice, or the points spent on them."""
        said = (m for m in self.modifiers if not m.borne)
        modifiers = tuple(replace(m, value=None) if m.dice else m for m in said)
        unspent = replace(self, use=None, pool=None, points=None)
        unspent = replace(unspent, favour=self.favour and replace(self.favour, burnt=0))
        return replace(unspent, modifiers=modifiers, declared=None, faces=(), is_total=False)
