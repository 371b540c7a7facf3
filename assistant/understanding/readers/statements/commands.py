"""Requests about the table and its record: a few words each."""

from assistant.requests import NeverMind, Request
from assistant.requests.base import Who
from assistant.requests.characters import (
    EndFight,
    NextTurn,
    StartFight,
    StopPlaying,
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
    ShowSetup,
    ShowStatistics,
    Undo,
)
from assistant.understanding.lexicon.senses import (
    DETAILS,
    DETERMINERS,
    MODIFYING,
    NOTHING,
    PADDING,
    SPEAKER,
    Sense,
    Senses,
)
from assistant.understanding.lexicon.sentence import EDGE, Piece, Sentence, any_among
from assistant.understanding.mood import is_negated, is_question
from assistant.understanding.readers.rolls.people import names_in, parties
from assistant.understanding.readers.rolls.traits import CLEAR, Mention
from assistant.understanding.readers.statements.fights import read_fight
from assistant.understanding.strangers import stranger_after, unknown_character

_DECLARED_DICE = "declared_dice"
_RECORD = Sense.HISTORY | Sense.RECAP | Sense.TONIGHT | Sense.LAST_EVENING | Sense.ROLL
_AMENDING = MODIFYING | Sense.BONUS | Sense.PENALTY | Sense.USE | Sense.HELPS
_OFF = Sense.FORBID | Sense.NOT | Sense.REMOVE
_COURTESY = Sense.THANKS | Sense.YES | Sense.NO
_SMALL_TALK = PADDING | _COURTESY | Sense.PAUSE | Sense.WAKE
_AROUND_HELP = _SMALL_TALK | Sense.SHOW | Sense.OF | Sense.ME | Sense.WISH | Sense.I | Sense.HAVE
# What a « pas » can take back.
_COMMANDS: dict[type, Senses] = {
    ChooseGame: Sense.GAME,
    ChooseLanguage: Sense.LANGUAGE,
    StartFight: Sense.INITIATIVE,
    NextTurn: Sense.NEXT_TURN,
    EndFight: Sense.END_FIGHT,
    Undo: Sense.UNDO,
}


def read_table_command(sentence: Sentence, traits: list[Mention]) -> Request | None:
    if Sense.DIE in sentence or any(mention.strength >= CLEAR for mention in traits):
        return _undo(sentence) if Sense.UNDO in sentence.pieces[0] else None
    readers = (_settings, _record, read_fight, _undo, _seat, _help)
    request = next(filter(None, (reader(sentence) for reader in readers)), None)
    cues = sentence.select(_COMMANDS.get(type(request), NOTHING))
    return NeverMind() if cues and all(is_negated(cue, sentence) for cue in cues) else request


def _whose(sentence: Sentence) -> Who:
    """The one character named, or the speaker's for « mes », else nobody's in particular."""
    names = names_in(parties(sentence))
    if len(names) == 1:
        return names[0]
    return sentence.context.speaker if Sense.MY in sentence and not names else None


def _record(sentence: Sentence) -> Request | None:
    exported = sentence.has(Sense.EXPORT | Sense.CSV | Sense.MARKDOWN)
    if exported and (sentence.has(_RECORD) or sentence.is_plain()):
        return ExportRecord("csv" if Sense.CSV in sentence else "markdown")
    if Sense.STATISTICS in sentence and not sentence.has(Sense.RETRY | Sense.DECLARED):
        return ShowStatistics(_whose(sentence))
    if sentence.has(Sense.UNDO | Sense.RETRY) or (
        Sense.RULE_TALK in sentence and Sense.SHOW not in sentence
    ):
        return None
    evening = 1 if Sense.LAST_EVENING in sentence else 0 if Sense.TONIGHT in sentence else None
    listed = sentence.says(Sense.ROLL, but_for=2) and (
        Sense.SHOW in sentence or evening is not None
    )
    if sentence.says(Sense.HISTORY, but_for=3) or (
        listed and not sentence.has(DETAILS | Sense.ORDER)
    ):
        cues = sentence.find(Sense.HISTORY)
        if cues and (stranger := stranger_after(cues[0], sentence)):
            return unknown_character(stranger, sentence)
        return ShowHistory(_whose(sentence), evening)
    return ShowRecap() if sentence.says(Sense.RECAP, but_for=3) else None


def _undo(sentence: Sentence) -> Request | None:
    cue = sentence.says(Sense.UNDO, but_for=3)
    if not cue or Sense.INTERROGATIVE in sentence or Sense.NOT in sentence.after(cue):
        return None
    # « Annule le -10 » corrects the roll; « annule la blessure » undoes it.
    if any(piece.among(_AMENDING) and Sense.GAUGE not in piece for piece in sentence.pieces):
        return None
    counts = [
        piece.number
        for piece in sentence.around(cue)
        if piece.among(Sense.NUMBER | Sense.QUANTITY | Sense.TIMES)
        and Sense.GAUGE not in sentence.after(piece, PADDING | Sense.OF)
    ]
    steps = counts[0] if counts else 2 if Sense.EACH in sentence else 1
    clause = sentence.around(cue)
    if Sense.TONIGHT in sentence.after(cue):
        return None  # « Annule la séance de jeudi ».
    owners = [p for p in clause if Sense.CHARACTER in p and Sense.OF in sentence.before(p)]
    who = owners[0].value(Sense.CHARACTER) if len(owners) == 1 else None
    return Undo(steps, who, rolls_only=any_among(clause, Sense.ROLL))


def _settings(sentence: Sentence) -> Request | None:
    if Sense.INTERROGATIVE in sentence:
        return None
    if Sense.QUESTION_MARK in sentence and not sentence.is_plain():
        return None
    if cue := sentence.says(Sense.LANGUAGE, but_for=2):
        return ChooseLanguage(cue.value(Sense.LANGUAGE))
    if Sense.QUESTION_MARK in sentence:
        return None
    chosen = Sense.CHOOSE in sentence or sentence.is_plain()
    off = sentence.has(_OFF)
    # With both named, the first is the one meant: « le livre, pas le mémo ».
    first = next(iter(sentence.select(Sense.OPTION | Sense.OPPOSITE)), None)
    if first and Sense.OPTION in sentence and Sense.OPPOSITE in sentence:
        refused = sentence.before(first, PADDING | Sense.OF | Sense.TOWARD).among(_OFF)
        key = sentence.find(Sense.OPTION)[0].value(Sense.OPTION)
        return SetOption(key, on=(Sense.OPTION in first) != refused)
    if (cue := sentence.says(Sense.OPPOSITE, but_for=2)) and chosen:
        return SetOption(cue.value(Sense.OPPOSITE), on=off)
    if (cue := sentence.says(Sense.OPTION, but_for=2)) and (chosen or off or _ends(cue, sentence)):
        # « Je prends mon temps » is said of a roll, unless it is allowed or forbidden.
        ruled = Sense.SITUATION not in cue or sentence.has(Sense.CHOOSE | Sense.FORBID | Sense.NOT)
        return SetOption(cue.value(Sense.OPTION), on=not off) if ruled else None
    if sentence.says(Sense.DECLARED_DICE, but_for=2) and (off or Sense.CHOOSE in sentence):
        return SetOption(_DECLARED_DICE, on=not off)
    cue = sentence.says(Sense.GAME, but_for=2)
    return ChooseGame(cue.value(Sense.GAME)) if cue and chosen else None


def _ends(cue: Piece, sentence: Sentence) -> bool:
    """As a last clause of its own: « on fait comme dans le bouquin, règles du livre »."""
    return sentence.around(cue) == [cue] and sentence.after(cue, Sense.PAUSE) is EDGE


def _seat(sentence: Sentence) -> Request | None:
    if sentence.says(Sense.STOP_PLAYING, but_for=1) and not is_question(sentence):
        return StopPlaying()
    title = sentence.says(Sense.GAME_MASTER, but_for=2) or sentence.says(Sense.TAKE_SEAT, but_for=2)
    if not title or is_question(sentence) or sentence.has(DETAILS):
        return None
    heir = sentence.after(title, Sense.TOWARD)
    if Sense.ADDRESSEE in sentence.after(title) and heir.among(Sense.CHARACTER | Sense.WORD):
        return SeatGameMaster(sentence.words(heir))
    if title.denied or Sense.LEAVE in sentence:
        own = any_among(sentence.around(title), SPEAKER) or Sense.CHARACTER not in sentence
        return LeaveSeat() if own and Sense.WORD not in sentence.after(title) else None
    link = sentence.before(title, DETERMINERS | Sense.FILLER)
    stated = link.among(Sense.BE | Sense.ME | Sense.I | Sense.ORDER | Sense.CHOOSE | Sense.RELATIVE)
    stated |= sentence.after(title, Sense.PAUSE).among(Sense.BE | Sense.ME)
    if stated and sentence.has(Sense.I | Sense.ME):
        return SeatGameMaster()
    names = [
        piece
        for piece in sentence.pieces
        if Sense.CHARACTER in piece or (Sense.WORD in piece and sentence.words(piece).istitle())
    ]
    named = len(names) == 1 and (stated or link is names[0])
    return SeatGameMaster(sentence.words(names[0])) if named else None


def _help(sentence: Sentence) -> Request | None:
    if Sense.LIST_WORDS in sentence:
        return ListWords()
    if Sense.SETUP in sentence and sentence.is_plain():
        return ShowSetup()
    if not all(piece.among(_AROUND_HELP | Sense.HELP) for piece in sentence.pieces):
        return None
    if Sense.HELP in sentence:
        return Help()
    if not all(piece.among(_SMALL_TALK) for piece in sentence.pieces):
        return None
    if sentence.has(_COURTESY):
        return NeverMind()
    return Help() if sentence.has(Sense.GREETING | Sense.WAKE) else None
