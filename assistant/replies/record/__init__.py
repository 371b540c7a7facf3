"""The record in words: history, recap, export and statistics. None of them shows a secret."""

from assistant.replies.record import exports, history, statistics
from assistant.replies.words import Worded, Words
from assistant.requests.table import ExportRecord, ShowHistory, ShowRecap, ShowStatistics
from assistant.table.actions.record import Review
from assistant.table.rights import Seat


def answer(request: Review, seat: Seat) -> Worded:
    setup = seat.table.setup
    words = Words(setup.language, setup.game)  # Even the GM's copy is made to be passed round.
    match request:
        case ShowHistory(who, last_roll=True):
            return history.last_roll(_name(who, seat), words, seat)
        case ShowHistory(who, evenings_ago):
            return history.listed(_name(who, seat), evenings_ago, words, seat)
        case ShowRecap():
            return history.recap(words, seat)
        case ExportRecord(form):
            return exports.exported(form, words, seat)
        case ShowStatistics(who):
            return statistics.worded(_name(who, seat), words, seat)


def _name(who: str | None, seat: Seat) -> str | None:
    character = seat.find(who) if who else None
    return character.name if character else who
