"""Requests about the table, its sheets, its fight and its record: a few words each."""

from assistant.requests import NeverMind, Request
from assistant.requests.base import Who
from assistant.requests.characters import (
    EndFight,
    NextTurn,
    ShowCast,
    StartFight,
)
from assistant.requests.table import (
    ChooseGame,
    ChooseLanguage,
    ExportRecord,
    Help,
    LeaveSeat,
    ListWords,
    SeatGameMaster,
    SetOption,
    ShowHistory,
    ShowRecap,
    ShowStatistics,
    Undo,
)
from assistant.understanding.mood import is_question
from assistant.understanding.people import parties
from assistant.understanding.senses import DETAILS, DETERMINERS, MODIFYING, PADDING, Sense
from assistant.understanding.sentence import Sentence
from assistant.understanding.traits import CLEAR, Mention

_DECLARED_DICE = "declared_dice"
_ASKING_RULES = Sense.RULE_TALK | Sense.EXPLAIN | Sense.IF
_SMALL_TALK = PADDING | Sense.PAUSE | Sense.THANKS | Sense.YES | Sense.NO | Sense.WAKE


def read_table_command(sentence: Sentence, traits: list[Mention]) -> Request | None:
    if Sense.DIE in sentence or any(mention.strength >= CLEAR for mention in traits):
        return _undo(sentence) if Sense.UNDO in sentence.pieces[0] else None
    for reader in (_record, _fight, _undo, _settings, _seat, _help):
        if request := reader(sentence):
            return request
    return None


def _names(sentence: Sentence) -> tuple[Who, ...]:
    return tuple(name for party in parties(sentence) for name in party.names)


def _whose(sentence: Sentence) -> Who:
    """The one character named, or the speaker's for « mes », else nobody's in particular."""
    names = _names(sentence)
    if len(names) == 1:
        return names[0]
    return sentence.context.speaker if Sense.MY in sentence and not names else None


def _record(sentence: Sentence) -> Request | None:
    record = Sense.HISTORY | Sense.RECAP | Sense.TONIGHT | Sense.ROLL | Sense.LAST_EVENING
    if sentence.has(Sense.EXPORT | Sense.CSV | Sense.MARKDOWN) and (
        sentence.has(record) or sentence.is_plain()
    ):
        return ExportRecord("csv" if Sense.CSV in sentence else "markdown")
    if Sense.STATISTICS in sentence:
        return ShowStatistics(_whose(sentence))
    if Sense.UNDO in sentence or not sentence.is_plain(3):
        return None
    evening = 1 if Sense.LAST_EVENING in sentence else 0 if Sense.TONIGHT in sentence else None
    listed = Sense.ROLL in sentence and (Sense.SHOW in sentence or evening is not None)
    if Sense.HISTORY in sentence or (listed and not sentence.has(DETAILS | Sense.ORDER)):
        return ShowHistory(_whose(sentence), evening)
    if Sense.RECAP in sentence and Sense.RULE_TALK not in sentence:
        return ShowRecap()
    return None


def _fight(sentence: Sentence) -> Request | None:
    if Sense.CAST in sentence and sentence.is_plain(1) and not sentence.has(_ASKING_RULES):
        return ShowCast()
    asks = sentence.has(Sense.INTERROGATIVE | _ASKING_RULES)
    if Sense.END_FIGHT in sentence and not asks:
        return EndFight()
    if Sense.INITIATIVE in sentence and not sentence.has(Sense.GAUGE | Sense.NOT | Sense.UNDO):
        if Sense.SHOW in sentence and not asks:
            return ShowCast()
        if not asks and (Sense.ORDER in sentence or not is_question(sentence)):
            return StartFight(() if Sense.EVERYONE in sentence else _names(sentence))
    if (
        Sense.NEXT_TURN in sentence
        and sentence.is_plain(2)
        and not asks
        and not sentence.has(DETAILS)
    ):
        return NextTurn()
    return None


def _undo(sentence: Sentence) -> Request | None:
    amends = MODIFYING | Sense.BONUS | Sense.PENALTY | Sense.USE | Sense.HELPS
    if Sense.UNDO not in sentence or Sense.INTERROGATIVE in sentence or not sentence.is_plain(4):
        return None
    if any(
        p.among(amends) and Sense.GAUGE not in p for p in sentence.pieces
    ) or Sense.NOT in sentence.after(sentence.find(Sense.UNDO)[0]):
        return None
    counts = [
        piece.number
        for piece in sentence.pieces
        if piece.among(Sense.NUMBER | Sense.QUANTITY | Sense.TIMES)
        and Sense.GAUGE not in sentence.after(piece, PADDING | Sense.OF)
    ]
    both = 2 if Sense.EACH in sentence else 1
    return Undo(counts[0] if counts else both)


def _settings(sentence: Sentence) -> Request | None:
    if Sense.INTERROGATIVE in sentence or not sentence.is_plain(3):
        return None
    chosen = Sense.CHOOSE in sentence or sentence.is_plain()
    for piece in sentence.find(Sense.LANGUAGE):
        return ChooseLanguage(piece.value(Sense.LANGUAGE))
    if Sense.QUESTION_MARK in sentence and Sense.CHOOSE not in sentence:
        return None
    off = sentence.has(Sense.FORBID | Sense.NOT | Sense.REMOVE)
    for piece in sentence.find(Sense.OPPOSITE) if chosen else ():
        return SetOption(piece.value(Sense.OPPOSITE), off)
    for piece in sentence.find(Sense.OPTION) if (chosen or off) else ():
        if Sense.SITUATION not in piece or sentence.has(Sense.CHOOSE | Sense.FORBID | Sense.NOT):
            return SetOption(piece.value(Sense.OPTION), not off)
    if Sense.DECLARED_DICE in sentence and (off or Sense.CHOOSE in sentence):
        return SetOption(_DECLARED_DICE, not off)
    for piece in sentence.affirmed(Sense.GAME)[-1:] if chosen else ():
        return ChooseGame(piece.value(Sense.GAME))
    return None


def _seat(sentence: Sentence) -> Request | None:
    titles = sentence.find(Sense.GAME_MASTER) or sentence.find(Sense.TAKE_SEAT)
    if not titles or is_question(sentence) or not sentence.is_plain(2) or sentence.has(DETAILS):
        return None
    if titles[0].denied or Sense.LEAVE in sentence:
        return LeaveSeat()
    names = [
        piece
        for piece in sentence.pieces
        if Sense.CHARACTER in piece or (Sense.WORD in piece and sentence.words(piece).istitle())
    ]
    link = sentence.before(titles[0], DETERMINERS | Sense.FILLER)
    stated = link.among(
        Sense.BE | Sense.ME | Sense.I | Sense.ORDER | Sense.CHOOSE | Sense.RELATIVE
    ) or (sentence.after(titles[0], Sense.PAUSE).among(Sense.BE | Sense.ME))
    if stated and sentence.has(Sense.I | Sense.ME):
        return SeatGameMaster()
    if len(names) == 1 and (stated or link is names[0]):
        return SeatGameMaster(sentence.words(names[0]))
    return None


def _help(sentence: Sentence) -> Request | None:
    if Sense.LIST_WORDS in sentence:
        return ListWords()
    around = _SMALL_TALK | Sense.HELP | Sense.SHOW | Sense.OF | Sense.ME | Sense.WISH | Sense.I
    if all(piece.among(_SMALL_TALK) for piece in sentence.pieces):
        courteous = sentence.has(Sense.THANKS | Sense.YES | Sense.NO)
        return (
            NeverMind()
            if courteous
            else Help()
            if sentence.has(Sense.GREETING | Sense.WAKE)
            else None
        )
    return (
        Help() if Sense.HELP in sentence and all(p.among(around) for p in sentence.pieces) else None
    )
