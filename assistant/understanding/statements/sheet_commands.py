"""Requests to show, export or remove a sheet, or a line of one."""

from assistant.requests import Request
from assistant.requests.base import Who
from assistant.requests.characters import ExportSheet, RemoveCharacter, RemoveTrait, ShowSheet
from assistant.understanding.mood import is_question
from assistant.understanding.pieces.senses import DETAILS, PADDING, Sense
from assistant.understanding.pieces.sentence import Sentence, any_among
from assistant.understanding.rolls.details import is_personal
from assistant.understanding.rolls.traits import Mention, readings

_NOT_ABOUT_A_SHEET = (
    (DETAILS - {Sense.SITUATION}) | Sense.ROLL | Sense.ODDS | Sense.USE | Sense.IF | Sense.DIE
)
_SPEAKER = Sense.I | Sense.MY | Sense.ME
_WHOLE_SHEET = Sense.SHEET | Sense.CHARACTER_WORD
_PART_OF_A_ROLL = Sense.HELPS | Sense.HELPED_BY | Sense.BONUS | Sense.PENALTY | Sense.SITUATION


def read_sheet_command(sentence: Sentence, traits: list[Mention]) -> Request | None:
    if sentence.has(_NOT_ABOUT_A_SHEET) or (
        Sense.RULE_TALK in sentence and Sense.SHOW not in sentence
    ):
        return None
    who = next((piece.value(Sense.CHARACTER) for piece in sentence.find(Sense.CHARACTER)), None)
    if not (who or sentence.has(_SPEAKER | _WHOLE_SHEET | Sense.REMAINS)):
        return None
    if Sense.REMOVE in sentence and Sense.UNDO not in sentence and not is_question(sentence):
        return _removal(who, sentence)
    record = sentence.has(Sense.HISTORY | Sense.RECAP | Sense.TONIGHT | Sense.LAST_EVENING)
    if Sense.EXPORT in sentence and (who or sentence.has(_WHOLE_SHEET)) and not record:
        return ExportSheet(who)
    return _showing(who, sentence, [mention for mention in traits if not mention.verb])


def _removal(who: Who, sentence: Sentence) -> Request | None:
    lines = Sense.TRAIT, Sense.STAT, Sense.WEAPON
    clause = sentence.around(sentence.find(Sense.REMOVE)[0])
    named = [piece.value(sense) for sense in lines for piece in clause if sense in piece]
    if sentence.has(_PART_OF_A_ROLL | Sense.GAUGE):
        return None
    if named:
        return RemoveTrait(who, named[0])
    # « Retire le garde du combat » must not delete him.
    whole = (who or sentence.has(_WHOLE_SHEET)) and not any_among(
        clause, Sense.FROM_THE_FIGHT | Sense.INITIATIVE
    )
    return RemoveCharacter(who) if whole and sentence.says(Sense.REMOVE, 1) else None


def _showing(who: Who, sentence: Sentence, traits: list[Mention]) -> Request | None:
    """« Ma fiche », « j'ai combien en Esquive ? », « il reste combien d'Audace à Nyx ? »."""
    lines = [readings(mention, who, sentence)[0][0] for mention in traits]
    lines += [piece.value(Sense.STAT) for piece in sentence.find(Sense.STAT)]
    asked = is_question(sentence) or Sense.SHOW in sentence
    owned = sentence.has(Sense.HAVE | Sense.REMAINS | Sense.MY | Sense.CHARACTER | Sense.SET)
    amount = sentence.has(Sense.HOW_MUCH | Sense.SCORE_WORD | Sense.REMAINS)
    if asked and owned and amount and sentence.is_plain():
        changes = Sense.WISH | Sense.HEAL | Sense.SPEND | Sense.BONUS | Sense.PENALTY | Sense.ORDER
        if (lines or Sense.GAUGE in sentence) and not sentence.has(changes | Sense.NOT):
            return ShowSheet(who, None if Sense.GAUGE in sentence else lines[0])
    states = sentence.find(Sense.SITUATION)
    if states and not lines and Sense.QUESTION_MARK in sentence and sentence.is_plain():
        # « Est-ce que je suis blessée ? »
        stated = sentence.before(states[0], PADDING | Sense.OF).among(Sense.BE | Sense.HAVE)
        personal = is_personal(states[0].value(Sense.SITUATION), sentence)
        if stated and personal and not sentence.has(Sense.INTERROGATIVE):
            return ShowSheet(who)
    if lines or sentence.has(Sense.NOT | Sense.SITUATION | Sense.SET):
        return None
    if Sense.SHEET in sentence and (
        who or sentence.has(_SPEAKER) or Sense.STATISTICS not in sentence
    ):
        return (
            ShowSheet(who)
            if Sense.SHOW in sentence or sentence.is_plain(Sense.INTERROGATIVE not in sentence)
            else None
        )
    return ShowSheet(who) if who and Sense.CAST in sentence else None
