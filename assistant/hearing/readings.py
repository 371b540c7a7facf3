"""The values that pass between a transcriber and the rest."""

from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from assistant.requests import Request

if TYPE_CHECKING:
    from assistant.sound.samples import Samples


class Hints(Struct, frozen=True):
    """What a transcriber is told of the table."""

    language: str
    prompt: str  # Read as if it had just been said.
    names: tuple[str, ...]  # Those in the prompt, ours first.
    phrases: tuple[str, ...]  # Favoured wherever the sound allows them.
    expressions: tuple[str, ...]  # Tried in the place of words that sound like them.


class Reading(Struct, frozen=True):
    """One way to write a sound down."""

    text: str
    score: float = 0.0  # A log-probability, with the bonuses of the phrases in it.
    clarity: float = 0.0  # The mean log-probability of its tokens.
    parts: "tuple[Reading, ...]" = ()  # If it joins several passages.


class Transcriber(Protocol):
    def transcribe(self, samples: "Samples", hints: Hints) -> list[Reading]:
        """The likeliest readings of one passage, best first."""


class Heard(Struct, frozen=True):
    text: str
    request: Request
