"""Requests to show, export or remove a sheet, or a line of one."""

from collections.abc import Iterator
from itertools import takewhile

from assistant.requests import Request, Several
from assistant.requests.characters import ExportSheet, RemoveCharacter, RemoveTrait, ShowSheet
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.lexicon.senses import DETERMINERS, PADDING, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among

_WHOLE_SHEET = Sense.SHEET | Sense.CHARACTER_WORD
_LINES = (Sense.TRAIT, Sense.STAT, Sense.WEAPON)
_IN_A_LIST = Sense.CHARACTER | Sense.AND | Sense.ARTICLE
_BEFORE_OBJECT = PADDING | Sense.QUOTE | Sense.ME | Sense.ADDITION | Sense.OF | Sense.IN


def read_sheet_commands(sentence: Sentence) -> Iterator[Candidate]:
    who = next((piece.value(Sense.CHARACTER) for piece in sentence.find(Sense.CHARACTER)), None)
    sheets = sentence.select(_WHOLE_SHEET)
    own = [piece for piece in sheets if Sense.MY in sentence.before(piece)]
    if Sense.EXPORT in sentence and (who or sheets):
        yield Candidate(Intent.SHOW, ExportSheet(who), (sheets or sentence.find(Sense.EXPORT))[0])
    for cue in (sentence.find(Sense.SHEET) or own or (sentence.find(Sense.CAST) if who else []))[
        :1
    ]:
        yield Candidate(Intent.SHOW, ShowSheet(who), cue, cues=["sheet"])
    taken_off = Sense.TAKEN_OFF in sentence and Sense.SHEET in sentence
    for verb in sentence.select(Sense.SUFFER if taken_off else Sense.DELETE)[:1]:
        clause = sentence.around(verb)
        lines = [piece.value(sense) for piece in clause for sense in _LINES if sense in piece]
        if removals := [RemoveTrait(who, line) for line in lines] or _characters(verb, sentence):
            request = Several(tuple(removals)) if len(removals) > 1 else removals[0]
            anchor = sheets[0] if sheets and not who else verb
            yield Candidate(Intent.SHEET if lines else Intent.CAST, request, anchor, [verb])


def _meant(name: Piece) -> tuple[str, ...]:
    return name.senses[Sense.CHARACTER][: None if Sense.ALL in name else 1]


def _characters(verb: Piece, sentence: Sentence) -> list[Request]:
    first = sentence.after(verb, _BEFORE_OBJECT)
    named = sentence.after(verb, _BEFORE_OBJECT | _WHOLE_SHEET)
    if Sense.CHARACTER in named:
        listed = takewhile(lambda piece: piece.among(_IN_A_LIST), sentence.rightward(named))
        names = [piece for piece in (named, *listed) if Sense.CHARACTER in piece]
        return [RemoveCharacter(name) for piece in names for name in _meant(piece)]
    own = Sense.MY in sentence.before(first) or Sense.MY in first
    if first.among(_WHOLE_SHEET) and own and Sense.FROM_THE_FIGHT not in sentence:
        return [RemoveCharacter(None)]
    # « Le garde est mort, supprime-le. »
    earlier = [piece for piece in sentence.find(Sense.CHARACTER) if piece.index < verb.index]
    recalled = any_among((sentence.before(verb), sentence.after(verb)), DETERMINERS | Sense.THEY)
    if len(earlier) == 1 and recalled and first.among(Sense.PAUSE | _WHOLE_SHEET):
        return [RemoveCharacter(earlier[0].value(Sense.CHARACTER))]
    return []
