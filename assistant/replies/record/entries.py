"""One entry of the record, and its date, in the time zone of this machine."""

from datetime import datetime

from babel.dates import format_date

import locales
from assistant.messages import Kind
from assistant.replies.text import Text
from assistant.replies.wording import summary
from assistant.replies.words import Worded, Words, quiet
from assistant.table.model.outcomes import Past
from assistant.table.storage.journal import Entry, Status


def catalogue(words: Words) -> locales.Catalogue:
    return locales.catalogue(words.language, "record")


def notice(message: str) -> Worded:
    return Worded(Kind.INFO, Text.of(message), message)


def moment(entry: Entry) -> datetime:
    return datetime.fromtimestamp(entry.at)


def day(entry: Entry, words: Words) -> str:
    """« vendredi 1er janvier 2027 »."""
    say, date = catalogue(words), moment(entry).date()
    weekday, month = (format_date(date, part, words.language) for part in ("EEEE", "MMMM"))
    number = say("record.first_of_month") if date.day == 1 else date.day
    return say("record.date", weekday=weekday, day=number, month=month, year=date.year)


def deed(entry: Entry, words: Words) -> Text:
    return summary(Past(entry.body.game, None if entry.body.secret else entry.body.event), words)


def fate(entry: Entry, words: Words) -> str:
    """What became of it, if it no longer stands."""
    stands = entry.status not in (Status.UNDONE, Status.AMENDED)
    return "" if stands else catalogue(words)(f"record.{entry.status}")


def line(entry: Entry, words: Words) -> Text:
    """« 21:04 Léa › Nyx · Perception : 🎲 33 ≤ 35, réussite critique »."""
    start = quiet(f"{moment(entry):%H:%M} {entry.body.sender.name} › ")
    note = fate(entry, words)
    return Text.of(start, deed(entry, words), quiet(f" — {note}" if note else ""))
