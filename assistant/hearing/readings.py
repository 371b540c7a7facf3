"""The values that pass between a transcriber and the rest."""

from msgspec import Struct

from assistant.requests import Request


class Hints(Struct, frozen=True):
    """What a transcriber is told of the table."""

    language: str
    prompt: str  # Read as if it had just been said.
    phrases: tuple[str, ...]  # Favoured wherever the sound allows them.


class Reading(Struct, frozen=True):
    """One way to write a sound down. Only the differences between scores mean anything."""

    text: str
    score: float = 0.0  # A log-probability.


class Heard(Struct, frozen=True):
    text: str
    request: Request
