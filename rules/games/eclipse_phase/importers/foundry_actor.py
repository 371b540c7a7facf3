"""What Foundry puts around an actor, whichever system fills it."""

from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

System = TypeVar("System")


class FoundryItem(Struct, frozen=True):
    type: str
    name: str = ""
    system: msgspec.Raw = msgspec.Raw(b"{}")  # Its shape depends on the type.


class FoundryActor(Struct, Generic[System], frozen=True):
    system: System
    name: str = ""
    type: str = ""
    items: list[FoundryItem] = []
