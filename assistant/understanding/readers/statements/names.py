"""Names as the user typed them: of a character, or of a word to learn."""

from assistant import limits
from assistant.requests import Request
from assistant.understanding import templates
from assistant.understanding.lexicon.coined import coined_name
from assistant.understanding.lexicon.senses import DETAILS, Sense
from assistant.understanding.lexicon.sentence import EDGE, Piece, Sentence

said = templates.SetPhrases("introductions").said

TRIMMED = ' \t\n\u00a0\u202f«»"“”,.:;!?'
SCORED = Sense.TRAIT | Sense.STAT | Sense.WEAPON
_WORDS_PER_NAME = 5


def name_after(cue: Piece, sentence: Sentence) -> tuple[str, Piece]:
    """The name that follows a cue, and its last piece."""
    first = sentence.after(cue, Sense.PAUSE)
    if Sense.INDEFINITE in first:  # « Un vieux ferrailleur appelé Grigor ».
        callings = (found.covered[-1] for found in said(sentence, "called"))
        calling = next((it for it in callings if it in sentence.rightward(first)), None)
        first = sentence.after(calling) if calling else first
    if Sense.ARTICLE in first and sentence.words(first).islower():
        first = sentence.after(first)
    last = first
    for piece in () if first is EDGE else sentence.rightward(first):
        scored = piece.among(SCORED) and sentence.after(piece).among(DETAILS)
        joins = Sense.OF in piece and sentence.after(piece).among(Sense.WORD | Sense.CHARACTER)
        joins |= Sense.OF in last and last is not first
        if scored or (sentence.words(piece).islower() and not (joins or Sense.WORD in piece)):
            break
        last = piece
    return coined_name(sentence.words(first, last).strip(TRIMMED), sentence.lexicon.language), last


def if_a_name(name: str, request: Request) -> Request | None:
    if len(name) > limits.NAME_CHARACTERS:
        return request  # The table refuses it, and gives the limit on names.
    return request if name and len(name.split()) <= _WORDS_PER_NAME else None
