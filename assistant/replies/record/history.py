"""What happened: entry by entry, or an evening in short."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby

from msgspec.structs import replace

from assistant.messages import Kind
from assistant.replies.campaign import notes
from assistant.replies.fights import cast_shown
from assistant.replies.record.entries import catalogue, day, hour, line, notice, what_happened
from assistant.replies.text import Span, Text
from assistant.replies.wording import word_event
from assistant.replies.words import Worded, Words, capitalised, lines, quiet, strong
from assistant.table.model.outcomes import HistoryShown, RecapShown, RecordLine, Tally


def listed(shown: HistoryShown, words: Words) -> Worded:
    say, who = catalogue(words), shown.request.who
    if not shown.lines:
        if shown.request.evenings_ago is not None:
            return notice(say("history.nothing_that_evening"))
        return notice(say("history.nothing_of", who=who) if who else say("history.nothing"))
    text = lines([*_by_day(shown.lines, words), quiet(say("history.more") * shown.more)])
    return Worded(Kind.INFO, text, say("history.heard", count=len(shown.lines)))


def last_roll(shown: HistoryShown, words: Words) -> Worded:
    if not shown.lines:
        return notice(catalogue(words)("history.no_roll"))
    (entry,) = shown.lines
    if entry.event is None or entry.game != words.game:
        return notice(what_happened(entry, words).plain())
    return Worded(Kind.INFO, line(entry, words), word_event(entry.event, words).speech)


def recap(shown: RecapShown, words: Words) -> Worded:
    say = catalogue(words)
    standing = _standing(shown, words)
    if not shown.began:
        return standing if standing.speech else notice(say("recap.nothing"))
    rolls = say("recap.rolls", count=shown.rolls)
    title = say("recap.title", day=day(shown.began, words))
    first, last = map(datetime.fromtimestamp, (shown.began, shown.ended))
    hours = say("recap.hours", first=first, last=last, rolls=rolls)
    tallies = [_tally(tally, words) for tally in shown.tallies]
    highlights = [
        Text.of(quiet(f"{hour(entry.at)} "), what_happened(entry, words))
        for entry in shown.highlights
    ]
    heading = strong(say("recap.highlights") if highlights else "")
    text = lines([strong(title), quiet(hours), *tallies, heading, *highlights, standing.text])
    return Worded(Kind.INFO, text, "\n".join([title, rolls, *tallies, standing.speech]))


def _standing(shown: RecapShown, words: Words) -> Worded:
    """The notes, then the fight, who is hurt and what waits."""
    rows: list[Span | Text] = [strong(words("note.heading") * bool(shown.notes))]
    rows += [notes.line(note, words) for note in shown.notes]
    speech = [note.text for note in shown.notes[-notes.SPOKEN_NOTES :]]
    if shown.state and shown.state.cast:
        state = cast_shown(shown.state, replace(words, reveal=False))
        rows += [strong(words("evening.state")), state.text]
        speech.append(state.speech)
    return Worded(Kind.INFO, lines(rows), "\n".join(speech))


def _by_day(entries: Sequence[RecordLine], words: Words) -> Iterator[Span | Text]:
    for date, those in groupby(entries, lambda entry: day(entry.at, words)):
        yield strong(capitalised(date))
        yield from (line(entry, words) for entry in those)


def _tally(tally: Tally, words: Words) -> str:
    say = catalogue(words)
    successes = say("luck.successes", count=tally.successes)
    tests = say("luck.tests", count=tally.tests)
    return say("recap.tally", who=tally.who, successes=successes, tests=tests)
