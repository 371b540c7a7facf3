"""What hearing hands to understanding, and what understanding makes of it."""

from msgspec import Struct

from assistant.requests import Remarks, Request


class Transcript(Struct, frozen=True):
    """One way to write a sound down."""

    text: str
    score: float = 0.0  # A log-probability, with the bonuses of the phrases in it.
    clarity: float = 0.0  # The mean log-probability of its tokens.
    parts: "tuple[Transcript, ...]" = ()  # If it joins several passages.


class Heard(Struct, frozen=True):
    """The transcript that was chosen, and what it asks for."""

    text: str
    request: Request
    whole: bool = False  # Nothing that is usually said of such a request is still to come.
    remarks: Remarks = Remarks()
