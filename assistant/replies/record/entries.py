"""One entry of the record, and its date, in the time zone of this machine."""

from datetime import datetime

from babel.dates import format_date

import locales
from assistant.messages import Kind
from assistant.replies.text import Text
from assistant.replies.wording import summary
from assistant.replies.words import Worded, Words, quiet
from assistant.table.model.events import Past
from assistant.table.model.outcomes import RecordLine


def catalogue(words: Words) -> locales.Catalogue:
    return locales.catalogue(words.language, "record")


def notice(message: str) -> Worded:
    return Worded(Kind.INFO, Text.of(message), message)


def day(at: float, words: Words) -> str:
    """« vendredi 1er janvier 2027 »."""
    say, date = catalogue(words), datetime.fromtimestamp(at).date()
    weekday, month = (format_date(date, part, words.language) for part in ("EEEE", "MMMM"))
    number = say("record.first_of_month") if date.day == 1 else date.day
    return say("record.date", weekday=weekday, day=number, month=month, year=date.year)


def hour(at: float) -> str:
    moment = datetime.fromtimestamp(at)
    return f"{moment.hour:02}:{moment.minute:02}"


def what_happened(entry: RecordLine, words: Words) -> Text:
    return summary(Past(entry.game, entry.event), words)


def fate(entry: RecordLine, words: Words) -> str:
    return catalogue(words)(f"record.{entry.fate}") if entry.fate else ""


def line(entry: RecordLine, words: Words) -> Text:
    """« 21:04 Léa › Nyx · Perception : 🎲 33 ≤ 35, réussite critique »."""
    return Text.of(quiet(f"{hour(entry.at)} "), untimed_line(entry, words))


def untimed_line(entry: RecordLine, words: Words) -> Text:
    sender, note = quiet(f"{entry.sender} › "), fate(entry, words)
    return Text.of(sender, what_happened(entry, words), quiet(f" — {note}" if note else ""))
