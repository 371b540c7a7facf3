"""What a reader proposes: one thing that a sentence may ask for, and the evidence for it."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum, auto

from msgspec import Struct

from assistant.requests import Request
from assistant.understanding.lexicon.sentence import Piece, Sentence


class Intent(StrEnum):
    """What a speaker wants. The labelled sentences use these names."""

    ROLL = auto()  # A test, an opposed test or an attack.
    DICE = auto()
    ODDS = auto()
    CORRECT = auto()
    RETRY = auto()
    SPEND = auto()
    ANSWER = auto()  # To our question, or our offer.
    HARM = auto()  # Healing too.
    EFFECT = auto()
    OUT = auto()
    SHEET = auto()
    CAST = auto()  # Who plays whom, who leads, who is absent.
    MORPH = auto()
    COUNTER = auto()
    FIGHT = auto()
    NOTE = auto()
    WHISPER = auto()
    REVEAL = auto()
    SHOW = auto()
    RULE = auto()
    SETUP = auto()
    UNDO = auto()
    HELP = auto()
    UNSERVED = auto()  # Something that Souffleur does not do.
    SUPPOSE = auto()  # A supposition, a wish, a threat or a denial.
    TALK = auto()


READ_OUTS = (Intent.ODDS, Intent.SHOW, Intent.RULE, Intent.HELP, Intent.TALK)
"""They roll nothing and change nothing."""


class Candidate(Struct, frozen=True):
    """A name, a number or a rule word whose value is in the request counts as used, unasked."""

    intent: Intent
    request: Request
    anchor: Piece  # The piece that says most plainly what is asked: the skill, the gauge, the verb.
    used: Sequence[Piece] = ()  # Any others that it explains.
    cues: Sequence[str] = ()  # Evidence for or against it, to be weighed: `guessed`, `announced`.
    too_vague: Sequence[
        Piece
    ] = ()  # They hint at a modifier without naming it, and count for nothing.


Reader = Callable[[Sentence], Iterable[Candidate]]
"""It proposes whatever can be read, however unlikely, and never stands aside for another."""


def cues_that_hold(**cues: object) -> list[str]:
    return [name for name, holds in cues.items() if holds]
