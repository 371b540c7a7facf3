"""Teach or forget one of the table's own words: « quand je dis scan, c'est Perception »."""

from itertools import takewhile

from assistant.requests import NotUnderstood, Request
from assistant.requests.table import DefineWord, ForgetWord
from assistant.understanding.lexicon.senses import DETERMINERS, MODIFYING, Sense
from assistant.understanding.lexicon.sentence import EDGE, Piece, Sentence, any_among
from assistant.understanding.readers.statements.names import TRIMMED, if_a_name

_MEANINGFUL = MODIFYING | Sense.TRAIT | Sense.DIE | Sense.CHARACTER
_TEACHING = Sense.DEFINE | Sense.TEACH | Sense.CALL
_LEADING = Sense.SECRET | Sense.ROLL | Sense.OF | Sense.HALF | Sense.TIMES | Sense.NUMBER
_RESERVED = (
    DETERMINERS | Sense.TOWARD | Sense.OF | Sense.AND | Sense.PAUSE | Sense.UNDO | Sense.HELP
)

Lesson = tuple[list[Piece], list[Piece]]
"""The pieces of the phrase, and those of its meaning."""


def read_own_word(sentence: Sentence) -> Request | None:
    if Sense.REMOVE in sentence and (phrase := _forgotten(sentence)):
        return ForgetWord(phrase)
    if not sentence.has(_TEACHING | Sense.MEANS):
        return None
    forms = (_quoted, _announced, _equated, _called, _named_roll)
    for words, meaning in filter(None, (form(sentence) for form in forms)):
        if words and any_among(meaning, _MEANINGFUL):
            if all(piece.among(_RESERVED) for piece in words):
                return NotUnderstood()  # « Annule » and « à » must keep their sense.
            phrase = _text(words, sentence).lower()
            request = DefineWord(phrase, _text(meaning, sentence), personal=Sense.MY in words[0])
            return if_a_name(phrase, request)
    return None


def _text(pieces: list[Piece], sentence: Sentence) -> str:
    return sentence.words(pieces[0], pieces[-1]).strip(TRIMMED) if pieces else ""


def _in_quotes(sentence: Sentence) -> list[Piece]:
    quotes = sentence.find(Sense.QUOTE)
    return sentence.between(quotes[0], quotes[1]) if len(quotes) > 1 else []


def _forgotten(sentence: Sentence) -> str:
    quoted = _text(_in_quotes(sentence), sentence).lower()
    if cues := sentence.find(Sense.OWN_WORD):
        first = sentence.after(cues[0], Sense.PAUSE)
        rest = [] if first is EDGE else [first, *sentence.rightward(first)]
        return quoted or _text(rest, sentence).lower()
    return quoted if quoted in sentence.context.own_words else ""


def _meaning_after(link: Piece, sentence: Sentence) -> list[Piece]:
    """Up to the first remark: a clause with nothing of the game in it."""
    rest = sentence.pieces[link.index + 1 :]
    start = next((piece for piece in rest if piece.among(_MEANINGFUL)), None)
    if start is None:
        return []
    lead = takewhile(lambda piece: piece.among(_LEADING), sentence.leftward(start))
    first = min((piece.index for piece in lead if piece.index > link.index), default=start.index)

    def is_meant(piece: Piece) -> bool:
        clause = sentence.around(piece) if Sense.PAUSE not in piece else []
        return not (any_among(clause, Sense.WORD) and not any_among(clause, _MEANINGFUL))

    return list(takewhile(is_meant, sentence.pieces[first:]))


def _quoted(sentence: Sentence) -> Lesson | None:
    """« Enregistre 2d10+4 sous le nom "gros calibre" », « "zieuter" veut dire Perception »."""
    if not (words := _in_quotes(sentence)):
        return None
    link = sentence.after(words[-1], Sense.PAUSE)
    if not (sentence.has(_TEACHING) or (Sense.MEANS in link and Sense.BE not in link)):
        return None
    if meaning := _meaning_after(words[-1], sentence):
        return words, meaning
    earlier = takewhile(lambda p: not p.among(Sense.TEACH | Sense.PAUSE), _from_the_first(sentence))
    return words, list(earlier)


def _from_the_first(sentence: Sentence) -> list[Piece]:
    """From the first piece that could be a meaning."""
    return sentence.pieces[next(iter(sentence.select(_MEANINGFUL)), sentence.pieces[0]).index :]


def _announced(sentence: Sentence) -> Lesson | None:
    """« Quand je dis scan, c'est Perception », « crée un raccourci boum pour 2d10 »."""
    for cue in sentence.find(Sense.DEFINE):
        first = sentence.after(cue, Sense.PAUSE)
        later = sentence.pieces[first.index + 1 :]
        for kind in (Sense.MEANS, Sense.PAUSE | Sense.FOR):
            if link := next((piece for piece in later if piece.among(kind)), None):
                return sentence.pieces[first.index : link.index], _meaning_after(link, sentence)
    return None


def _equated(sentence: Sentence) -> Lesson | None:
    """« Radar veut dire Perception », « retiens que pipeau = Supercherie »."""
    for link in sentence.find(Sense.MEANS):
        last = sentence.before(link, Sense.PAUSE)
        words = list(takewhile(lambda p: Sense.WORD in p, (last, *sentence.leftward(last))))[::-1]
        firm = Sense.BE not in link or Sense.TEACH in sentence
        stated = Sense.QUESTION_MARK not in sentence
        if firm and stated and not any_among(sentence.pieces[: link.index], _MEANINGFUL):
            return words, _meaning_after(link, sentence)
    return None


def _called(sentence: Sentence) -> Lesson | None:
    """« On appelle le Combat à mains nues la castagne »."""
    for cue in sentence.find(Sense.CALL):
        meant = sentence.after(cue, DETERMINERS)
        first = sentence.after(meant, DETERMINERS)
        if Sense.WORD in first:
            return [first, *takewhile(lambda p: Sense.WORD in p, sentence.rightward(first))], [
                meant
            ]
    return None


def _named_roll(sentence: Sentence) -> Lesson | None:
    """« Mon tir, c'est Armes cinétiques +10 », but not « mon jet, c'est Esquive »."""
    for link in sentence.find(Sense.MEANS)[:1]:
        words = [
            p for p in sentence.pieces[: link.index] if not p.among(Sense.FILLER | Sense.PAUSE)
        ]
        meant = sentence.after(link, DETERMINERS | Sense.ROLL | Sense.OF)
        own = any_among(words[1:], Sense.WORD | Sense.ATTACK | Sense.WEAPON | Sense.VERB)
        told = any_among(words[1:], Sense.ROLL | Sense.BE | Sense.HAVE | Sense.ME)
        if own and not told and Sense.MY in words[0] and meant.among(Sense.TRAIT | Sense.DIE):
            return words, _meaning_after(link, sentence)
    return None
