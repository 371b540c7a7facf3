"""An answer before it is worded: the key of a message, and the figures that fill it."""

from collections.abc import Mapping
from typing import TypeAlias

from msgspec import Struct


class Signed(Struct, frozen=True):
    """A number that is shown with its sign."""

    value: int


class Named(Struct, frozen=True):
    """An id that is shown by its name. With no section of the vocabulary, it is a trait's."""

    key: str
    section: str = ""


class Line(Struct, frozen=True):
    key: str
    figures: Mapping[str, "Figure"] = {}


Figure: TypeAlias = (
    "int | float | str | Signed | Named | Line | tuple[Figure, ...] | frozenset[Named] | None"
)
"""A tuple is listed in order, and a set alphabetically."""


def line(key: str, /, **figures: Figure) -> Line:
    return Line(key, figures)


def situation_name(key: str) -> Named:
    return Named(key, "situations")
