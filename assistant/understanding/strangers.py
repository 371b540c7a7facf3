"""Someone whom the table does not know. What is said of them must not fall on the speaker."""

from assistant.requests import NotUnderstood, Trouble
from assistant.understanding.lexicon.senses import DETERMINERS, NAMING, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence

_OURS = NAMING | (
    Sense.CHARACTER_WORD
    | Sense.SHEET
    | Sense.TRAIT
    | Sense.STAT
    | Sense.GAUGE
    | Sense.SCORE_WORD
    | Sense.GAME_MASTER
    | Sense.PAUSE
)


def stranger_before(verb: Piece, sentence: Sentence) -> Piece | None:
    """The subject of a verb: « Bob prend », « la porte prend », « mon drone prend »."""
    subject = sentence.before(verb)
    opener = sentence.before(subject, Sense.FILLER)
    named = sentence.words(subject).istitle() and opener.among(Sense.PAUSE | Sense.AND)
    noun = opener.among(DETERMINERS) and not subject.among(_OURS | Sense.ME | Sense.GLUE)
    return subject if noun or (named and Sense.WORD in subject) else None


def stranger_after(noun: Piece, sentence: Sentence) -> Piece | None:
    """The owner of a sheet or a roll: « la fiche de Bob », « Perception pour Bob »."""
    link = sentence.after(noun)
    name = sentence.after(link, Sense.ARTICLE) if link.among(Sense.OF | Sense.FOR) else link
    if Sense.WORD not in name or not sentence.words(name).istitle():
        return None
    # « Protocole de Mars, avec … » may name a field, where a sheet can only have an owner.
    ends = Sense.STOP in sentence.after(name)
    owns = Sense.TRAIT not in noun or Sense.FOR in link or (Sense.OF in link and ends)
    return name if owns else None


def unknown_character(stranger: Piece, sentence: Sentence) -> NotUnderstood:
    return NotUnderstood(Trouble.UNKNOWN_CHARACTER, sentence.words(stranger))
