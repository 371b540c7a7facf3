"""The record in words: history, recap, export and statistics."""

from assistant.replies.record import exports, history, statistics
from assistant.replies.words import Worded, Words
from assistant.table.model import outcomes


def worded(shown: outcomes.RecordShown, words: Words) -> Worded:
    match shown:
        case outcomes.HistoryShown(request) if request.last_roll:
            return history.last_roll(shown, words)
        case outcomes.HistoryShown():
            return history.listed(shown, words)
        case outcomes.RecapShown():
            return history.recap(shown, words)
        case outcomes.RecordExported():
            return exports.exported(shown, words)
        case outcomes.LuckShown():
            return statistics.worded(shown, words)
