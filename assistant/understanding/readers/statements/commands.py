"""Commands about the table: its settings, its GM, its record, and undoing."""

from collections.abc import Iterator

from assistant.requests import NeverMind, Request
from assistant.requests.characters import StopPlaying
from assistant.requests.table import (
    ChooseLanguage,
    ExportRecord,
    LeaveSeat,
    SeatGameMaster,
    SetOption,
    Undo,
)
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.lexicon.senses import PADDING, SPEAKER, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.campaign.things import MONEY, known_things, meant_by

_DECLARED_DICE = "declared_dice"
_OFF = Sense.FORBID | Sense.NOT | Sense.REMOVE
_WHOLE_IN_A_WORD: dict[Sense, tuple[Intent, Request]] = {
    Sense.THANKS: (Intent.TALK, NeverMind()),
    Sense.YES: (Intent.TALK, NeverMind()),
    Sense.NO: (Intent.TALK, NeverMind()),
    Sense.STOP_PLAYING: (Intent.CAST, StopPlaying()),
}


def read_commands(sentence: Sentence) -> Iterator[Candidate]:
    for sense, (intent, request) in _WHOLE_IN_A_WORD.items():
        for cue in sentence.find(sense)[:1]:
            yield Candidate(intent, request, cue, cues=[f"word {sense}"])
    for cue in sentence.find(Sense.LANGUAGE)[:1]:
        yield Candidate(Intent.SETUP, ChooseLanguage(cue.value(Sense.LANGUAGE)), cue)
    for cue in sentence.select(Sense.EXPORT | Sense.CSV | Sense.MARKDOWN)[:1]:
        form = ExportRecord("csv" if Sense.CSV in sentence else "markdown")
        yield Candidate(Intent.SHOW, form, cue)
    for cue in sentence.find(Sense.UNDO)[:1]:
        yield Candidate(Intent.UNDO, _undo(cue, sentence), cue)
    yield from _options(sentence)
    yield from _seat(sentence)


def _undo(cue: Piece, sentence: Sentence) -> Undo:
    clause = sentence.around(cue)
    counts = [
        piece.number
        for piece in clause
        if piece.among(Sense.NUMBER | Sense.QUANTITY | Sense.TIMES)
        and Sense.GAUGE not in sentence.after(piece, PADDING | Sense.OF)
    ]
    steps = counts[0] if counts else 2 if Sense.EACH in sentence else 1
    owners = [p for p in clause if Sense.CHARACTER in p and Sense.OF in sentence.before(p)]
    who = owners[0].value(Sense.CHARACTER) if len(owners) == 1 else None
    if any_among(clause, Sense.ROLL):
        return Undo(steps, who, rolls_only=True)
    counters = (
        name
        for it in known_things(sentence)
        if it.name or it.kind == MONEY
        for name in meant_by(it, who, sentence)
    )
    return Undo(steps, who, counter=next(counters, ""))


def _options(sentence: Sentence) -> Iterator[Candidate]:
    """With an option and its opposite both named, the first is meant: « le livre, pas le mémo »."""
    named = sentence.select(Sense.OPTION | Sense.OPPOSITE)
    for first in named[:1]:
        sense = Sense.OPTION if Sense.OPTION in first else Sense.OPPOSITE
        off = sentence.has(_OFF)
        if Sense.OPTION in sentence and Sense.OPPOSITE in sentence:
            off = sentence.before(first, PADDING | Sense.OF | Sense.TOWARD).among(_OFF)
        request = SetOption(first.value(sense), on=(sense is Sense.OPTION) != off)
        yield Candidate(Intent.SETUP, request, first, named)
    for cue in sentence.find(Sense.DECLARED_DICE)[:1]:
        yield Candidate(Intent.SETUP, SetOption(_DECLARED_DICE, on=not sentence.has(_OFF)), cue)


def _seat(sentence: Sentence) -> Iterator[Candidate]:
    for title in sentence.select(Sense.GAME_MASTER | Sense.TAKE_SEAT)[:1]:
        names = [
            piece
            for piece in sentence.select(Sense.CHARACTER | Sense.WORD)
            if Sense.CHARACTER in piece or sentence.words(piece).istitle()
        ]
        heir = sentence.after(title, Sense.TOWARD)
        speaks = any_among(sentence.around(title), SPEAKER)
        if Sense.ADDRESSEE in sentence.after(title) and heir.among(Sense.CHARACTER | Sense.WORD):
            request: Request = SeatGameMaster(sentence.words(heir))
        elif title.denied or Sense.LEAVE in sentence:
            if not speaks and Sense.CHARACTER in sentence:
                continue
            request = LeaveSeat()
        elif speaks or (sentence.has(Sense.I | Sense.ME) and not names):
            request = SeatGameMaster()
        elif len(names) == 1:
            request = SeatGameMaster(sentence.words(names[0]))
        else:
            continue
        yield Candidate(Intent.CAST, request, title)
