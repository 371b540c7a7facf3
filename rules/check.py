"""One character's side of a test, as it was asked for."""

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
    attack: bool = False
    loss: tuple[Dice, ...] = ()  # Taken off the trait on a success, then on a failure.

    def retried(self) -> "Check":
        """The next attempt: the same modifiers, one more retry, and a new die."""
        before = sum(m.count for m in self.modifiers if m.situation == RETRIES)
        others = (m for m in self.modifiers if m.situation != RETRIES)
        modifiers = (*others, Modifier(RETRIES, before + 1))
        return replace(self, modifiers=modifiers, declared=None, use=None, pool=None, points=None)
