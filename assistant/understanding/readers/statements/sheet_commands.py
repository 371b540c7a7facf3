"""Requests to show, export or remove a sheet, or a line of one."""

from itertools import takewhile

from assistant.requests import NeverMind, Request, Several
from assistant.requests.base import Who
from assistant.requests.characters import ExportSheet, RemoveCharacter, RemoveTrait, ShowSheet
from assistant.understanding.lexicon.senses import DETAILS, DETERMINERS, PADDING, SPEAKER, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.mood import is_negated, is_question
from assistant.understanding.readers.rolls.traits import Mention
from assistant.understanding.strangers import stranger_after, unknown_character

_NOT_ABOUT_A_SHEET = (
    (DETAILS - {Sense.SITUATION}) | Sense.ROLL | Sense.ODDS | Sense.USE | Sense.IF | Sense.DIE
)
_WHOLE_SHEET = Sense.SHEET | Sense.CHARACTER_WORD
_LINES = (Sense.TRAIT, Sense.STAT, Sense.WEAPON)
_PART_OF_A_ROLL = Sense.HELPS | Sense.HELPED_BY | Sense.BONUS | Sense.PENALTY | Sense.SITUATION
_IN_A_LIST = Sense.CHARACTER | Sense.AND | Sense.ARTICLE
_BEFORE_OBJECT = PADDING | Sense.ME | Sense.ADDITION | Sense.OF | Sense.IN


def read_sheet_command(sentence: Sentence, traits: list[Mention]) -> Request | None:
    if sentence.has(_NOT_ABOUT_A_SHEET) or (
        Sense.RULE_TALK in sentence and Sense.SHOW not in sentence
    ):
        return None
    who = next((piece.value(Sense.CHARACTER) for piece in sentence.find(Sense.CHARACTER)), None)
    if not (who or sentence.has(SPEAKER | _WHOLE_SHEET)):
        return None
    if not (request := _removal(who, sentence) or _reading(who, sentence, traits)):
        return None
    owners = (stranger_after(piece, sentence) for piece in sentence.select(_WHOLE_SHEET))
    stranger = None if who else next(filter(None, owners), None)
    return unknown_character(stranger, sentence) if stranger else request


def _removal(who: Who, sentence: Sentence) -> Request | None:
    """Only an order whose object is the character or the line: not « Nyx retire son casque »."""
    taken_off = Sense.TAKEN_OFF in sentence and Sense.SHEET in sentence
    verb = next(iter(sentence.select(Sense.SUFFER if taken_off else Sense.DELETE)), None)
    if verb is None or Sense.CHARACTER in sentence.before(verb, Sense.GLUE | Sense.ME):
        return None
    clause = sentence.around(verb)
    elsewhere = Sense.GAUGE | Sense.FROM_THE_FIGHT | Sense.INITIATIVE
    if is_question(sentence) or sentence.has(_PART_OF_A_ROLL) or any_among(clause, elsewhere):
        return None
    if is_negated(verb, sentence):
        return NeverMind()
    lines = [piece.value(sense) for piece in clause for sense in _LINES if sense in piece]
    removals = [RemoveTrait(who, line) for line in lines] or _characters(verb, sentence)
    return Several(tuple(removals)) if len(removals) > 1 else next(iter(removals), None)


def _characters(verb: Piece, sentence: Sentence) -> list[Request]:
    first = sentence.after(verb, _BEFORE_OBJECT)
    named = sentence.after(verb, _BEFORE_OBJECT | _WHOLE_SHEET)
    if Sense.CHARACTER in named:
        listed = takewhile(lambda piece: piece.among(_IN_A_LIST), sentence.rightward(named))
        names = [piece for piece in (named, *listed) if Sense.CHARACTER in piece]
        return [RemoveCharacter(name.value(Sense.CHARACTER)) for name in names]
    own = Sense.MY in sentence.before(first) or Sense.MY in first
    if first.among(_WHOLE_SHEET) and (own or stranger_after(first, sentence)):
        return [RemoveCharacter(None)]
    # « Le garde est mort, supprime-le. »
    earlier = [piece for piece in sentence.find(Sense.CHARACTER) if piece.index < verb.index]
    recalled = any_among((sentence.before(verb), sentence.after(verb)), DETERMINERS | Sense.THEY)
    if len(earlier) == 1 and recalled and first.among(Sense.PAUSE | _WHOLE_SHEET):
        return [RemoveCharacter(earlier[0].value(Sense.CHARACTER))]
    return []


def _reading(who: Who, sentence: Sentence, traits: list[Mention]) -> Request | None:
    record = sentence.has(Sense.HISTORY | Sense.RECAP | Sense.TONIGHT | Sense.LAST_EVENING)
    if Sense.EXPORT in sentence and (who or sentence.has(_WHOLE_SHEET)) and not record:
        return ExportSheet(who)
    if any(not mention.verb for mention in traits) or sentence.has(Sense.STAT | Sense.REMOVE):
        return None
    for sheet in sentence.find(Sense.SHEET):
        clause = sentence.around(sheet)
        if any_among(clause, Sense.NOT | Sense.SITUATION | Sense.SET):
            continue
        owned = who or sentence.has(SPEAKER) or Sense.STATISTICS not in sentence
        terse = sentence.is_plain(but_for=0 if Sense.INTERROGATIVE in sentence else 1)
        if owned and (Sense.SHOW in sentence or terse):
            return ShowSheet(who)
    return ShowSheet(who) if who and Sense.CAST in sentence and sentence.is_plain() else None
