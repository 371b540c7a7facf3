"""The set phrases of a fight (`templates/fights.toml`), which a plain test may hold too."""

from assistant.understanding import templates
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.readers.common.names import first_named
from assistant.understanding.readers.common.spans import pieces_of

said = templates.SetPhrases("fights").said


def is_said_of_the_target(piece: Piece, sentence: Sentence) -> bool:
    """« La cible est au sol »."""
    named = pieces_of(said(sentence, "the_target"))
    return any(each in named for each in sentence.leftward(piece))


def penetration_of(sentence: Sentence) -> int | None:
    return next((found.numbers[0] for found in said(sentence, "penetration")), None)


def damage_kind(sentence: Sentence) -> str:
    return first_named("damage_kinds", sentence)[0] or ""
