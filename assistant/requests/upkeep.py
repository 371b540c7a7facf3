"""Requests for the time between scenes: rests, dice spent to heal, and rolls to improve."""

from typing import Literal

from assistant.requests.base import Said, Who


class Rest(Said, tag="Rest"):
    who: tuple[Who, ...]
    length: Literal["short", "long"]


class Recover(Said, tag="Recover"):
    """Spend dice of the game's pool for that, and offer what they heal."""

    who: Who
    count: int = 1
    faces: int | None = None  # None: as on the sheet.


class Improve(Said, tag="Improve"):
    who: tuple[Who, ...]
    skills: tuple[str, ...] = ()  # With none, those that are ticked.


UpkeepRequest = Rest | Recover | Improve
