"""What happened: entry by entry, or an evening in short."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby

from msgspec.structs import replace

from assistant.messages import Kind
from assistant.plain_text import capitalised
from assistant.replies.campaign import notes
from assistant.replies.fights import cast_shown
from assistant.replies.record.entries import catalogue, day, line, notice, what_happened
from assistant.replies.text import Span, Text
from assistant.replies.wording import word_event
from assistant.replies.words import Worded, Words, lines, quiet, signed, strong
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
    """The story first, and the dice last. Aloud, only the latest notes and who fell."""
    say = catalogue(words)
    noted = [notes.line(note, words) for note in shown.notes]
    state = shown.state if shown.state and shown.state.cast else None
    standing = [cast_shown(state, replace(words, reveal=False)).text] if state else []
    if not (shown.began or noted or standing):
        return notice(say("recap.nothing"))
    title = say("recap.title", day=day(shown.began, words)) if shown.began else ""
    fallen = _fallen(shown, words)
    highlights = [what_happened(entry, words) for entry in shown.highlights]
    text = lines(
        [
            strong(title),
            *_section(words("note.heading"), noted),
            *_section(say("recap.highlights"), [*highlights, *fallen]),
            *_section(say("recap.gains"), _gains(shown, words)),
            *_section(words("evening.state"), standing),
            *map(quiet, _statistics(shown, words)),
        ]
    )
    latest = [note.text for note in shown.notes[-notes.SPOKEN_NOTES :]]
    return Worded(Kind.INFO, text, "\n".join([*latest, *fallen, say("recap.heard")]))


def _section(heading: str, rows: Sequence[str | Text]) -> list[str | Span | Text]:
    return [strong(heading), *rows] if rows else []


def _fallen(shown: RecapShown, words: Words) -> list[str]:
    by_state: dict[str, list[str]] = {}
    for who, state in shown.fallen.items():
        by_state.setdefault(state, []).append(who)
    say = catalogue(words)
    return [say(f"recap.{state}", who=words.listing(names)) for state, names in by_state.items()]


def _gains(shown: RecapShown, words: Words) -> list[str]:
    def listed(moved: dict[str, int]) -> str:
        return ", ".join(f"{words.term(name)} {signed(by)}" for name, by in moved.items())

    return [words("counter.of", who=who, counters=listed(it)) for who, it in shown.gains.items()]


def _statistics(shown: RecapShown, words: Words) -> list[str]:
    if not shown.began:
        return []
    say = catalogue(words)
    first, last = map(datetime.fromtimestamp, (shown.began, shown.ended))
    hours = say("recap.hours", first=first, last=last, rolls=say("recap.rolls", count=shown.rolls))
    return [hours, " · ".join(_tally(tally, words) for tally in shown.tallies)]


def _by_day(entries: Sequence[RecordLine], words: Words) -> Iterator[Span | Text]:
    for date, those in groupby(entries, lambda entry: day(entry.at, words)):
        yield strong(capitalised(date))
        yield from (line(entry, words) for entry in those)


def _tally(tally: Tally, words: Words) -> str:
    say = catalogue(words)
    successes = say("luck.successes", count=tally.successes)
    tests = say("luck.tests", count=tally.tests)
    return say("recap.tally", who=tally.who, successes=successes, tests=tests)
