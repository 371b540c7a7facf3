"""The record in words: history, recap, export and statistics. None of them shows a secret."""

from assistant.replies.record import exports, history, statistics
from assistant.replies.words import Worded, Words
from assistant.requests.table import ExportRecord, ShowHistory, ShowRecap, ShowStatistics
from assistant.table.actions.record import Review
from assistant.table.rights import TableView


def answer(request: Review, view: TableView) -> Worded:
    setup = view.table.setup
    words = Words(setup.language, setup.game)  # Even the GM's copy is made to be passed round.
    match request:
        case ShowHistory(who, last_roll=True):
            return history.last_roll(_name(who, view), words, view)
        case ShowHistory(who, evenings_ago):
            return history.listed(_name(who, view), evenings_ago, words, view)
        case ShowRecap():
            return history.recap(words, view)
        case ExportRecord(form):
            return exports.exported(form, words, view)
        case ShowStatistics(who):
            return statistics.worded(_name(who, view), words, view)


def _name(who: str | None, view: TableView) -> str | None:
    character = view.find(who) if who else None
    return character.name if character else who
