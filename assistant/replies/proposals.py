"""What a request would do, in a few words, so that a question on it can be answered."""

from assistant.replies.sheets import entries_of
from assistant.replies.words import Words, signed
from assistant.requests import Request, Several
from assistant.requests.base import Who
from assistant.requests.campaign import (
    Count,
    EndEvening,
    FindNotes,
    Give,
    RemoveCounter,
    SetPresence,
    ShowCounters,
    StartEvening,
)
from assistant.requests.characters import PlayAs, RemoveCharacter, SetScores, WriteSheet
from assistant.requests.rolls import Correct, Roll
from assistant.requests.table import ChooseGame, SeatGameMaster
from rules.games import GAMES
from rules.sheet import Sheet

_MOST_ENTRIES = 3


def proposal(request: Request, words: Words) -> str:
    """Empty if its kind says enough. It gives no figure but those that were just said."""
    match request:
        case Several(requests):
            parts = [proposal(each, words) for each in requests]
            return words.listing(parts) if all(parts) else ""
        case Count(who, name, int(amount)):
            figure = signed(amount) if request.relative else amount
            return _noting(f"{words.term(name)} {figure}", who, words)
        case Give(_, to, name, amount) if to and all(to):
            receivers = words.listing(map(str, to))
            return words("proposal.give", name=words.term(name), amount=amount, who=receivers)
        case RemoveCounter(_, name) | RemoveCharacter(str(name)):
            return words("proposal.remove", name=words.term(name))
        case SetScores(who, scores, relative=False):
            return proposal(WriteSheet(who, Sheet(scores)), words)
        case WriteSheet(who, sheet) if entries := entries_of(sheet, Sheet(), words):
            more = "…" * (len(entries) > _MOST_ENTRIES)
            return _noting(", ".join(entries[:_MOST_ENTRIES]) + more, (who,), words)
        case ShowCounters(_, names):
            asked = words.listing(map(words.term, names))
            return words("proposal.counters" if names else "proposal.belongings", names=asked)
        case FindNotes():
            return words("proposal.notes")
        case Correct(_, Roll((first, *_))) if first.check.traits:
            return words("proposal.correct", trait=words.term(first.check.traits[0]))
        case _:
            return _about_the_table(request, words)


def _about_the_table(request: Request, words: Words) -> str:
    match request:
        case SetPresence(who) if all(who):
            key = "proposal.present" if request.present else "proposal.absent"
            return words(key, who=words.listing(map(str, who)))
        case PlayAs(name):
            return words("proposal.play_as", who=name)
        case ChooseGame(game) if game in GAMES:
            return words("proposal.game", game=Words(words.language, game).name("game", "name"))
        case SeatGameMaster(None):
            return words("proposal.seat")
        case StartEvening() | EndEvening():
            return words("proposal.start" if isinstance(request, StartEvening) else "proposal.end")
    return ""


def _noting(what: str, who: tuple[Who, ...], words: Words) -> str:
    named = [name for name in who if name]
    return words(
        "proposal.note_for" if named else "proposal.note", what=what, who=words.listing(named)
    )
