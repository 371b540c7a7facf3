"""Who is in a fight, and whose turn it is."""

from msgspec import Struct
from msgspec.structs import replace


class Action(Struct, frozen=True):
    who: str
    phase: int = 1


class Fight(Struct, frozen=True, omit_defaults=True):
    """With nobody in it, there is no fight."""

    initiatives: dict[str, int] = {}  # Highest first.
    round: int = 0
    done: tuple[Action, ...] = ()
    waiting: tuple[Action, ...] = ()  # The first is acting now.
    first_now: tuple[str, ...] = ()  # Those who paid to open this round.
    first_next: tuple[str, ...] = ()
    unseen: tuple[str, ...] = ()  # Those whose initiative is secret.

    @property
    def acting(self) -> str | None:
        return self.waiting[0].who if self.waiting else None

    def renamed(self, old: str, new: str | None) -> "Fight":
        """With no new name, the character leaves the fight."""
        names = {name: new if name == old else name for name in self.initiatives}

        def some(before: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(name for who in before if (name := names[who]))

        def actions(before: tuple[Action, ...]) -> tuple[Action, ...]:
            return tuple(replace(it, who=name) for it in before if (name := names[it.who]))

        order = {name: total for who, total in self.initiatives.items() if (name := names[who])}
        if not order:
            return Fight()
        done, waiting = actions(self.done), actions(self.waiting)
        first_now, first_next = some(self.first_now), some(self.first_next)
        return Fight(order, self.round, done, waiting, first_now, first_next, some(self.unseen))
