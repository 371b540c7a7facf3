"""The numbers of a rules question."""

from msgspec import Struct


class Amount(Struct, frozen=True, array_like=True):
    """A number, and what it stands for: `helpers`, `roll`, `armour`."""

    role: str
    value: int
