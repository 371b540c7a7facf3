"""What happened: entry by entry, or an evening in short."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice

from assistant.messages import Kind
from assistant.replies.record.entries import catalogue, day, deed, fate, line, moment, notice
from assistant.replies.text import Span, Text
from assistant.replies.wording import word_event
from assistant.replies.words import Worded, Words, lines, quiet, strong
from assistant.table.actions import record
from assistant.table.model.outcomes import Adjusted, Batch, Event, Ordered, Ruled, Side
from assistant.table.rights import TableView
from assistant.table.storage.journal import Entry

LATEST_ENTRIES = 12
EVENING_ENTRIES = 60
HIGHLIGHTS = 10


def listed(who: str | None, evenings_ago: int | None, words: Words, view: TableView) -> Worded:
    say = catalogue(words)
    entries: Iterable[Entry] = record.known(view.journal, newest_first=True)
    if evenings_ago is not None:
        entries = next(islice(record.evenings(entries, view.now), max(0, evenings_ago), None), [])
    if who:
        entries = record.about(entries, who)
    most = LATEST_ENTRIES if evenings_ago is None else EVENING_ENTRIES
    latest = list(islice(entries, most + 1))
    if not latest:
        if evenings_ago is not None:
            return notice(say("history.nothing_that_evening"))
        return notice(say("history.nothing_of", who=who) if who else say("history.nothing"))
    more = quiet(say("history.more") if len(latest) > most else "")
    text = lines([*_by_day(latest[:most][::-1], words), more])
    return Worded(Kind.INFO, text, say("history.heard", count=len(latest[:most])))


def last_roll(who: str | None, words: Words, view: TableView) -> Worded:
    entries = record.known(view.journal, newest_first=True)
    about = record.about(entries, who) if who else entries
    entry = next((entry for entry in about if entry.roll and not fate(entry, words)), None)
    if entry is None:
        return notice(catalogue(words)("history.no_roll"))
    if entry.body.secret or not entry.body.event or entry.body.game != words.game:
        return notice(deed(entry, words).plain())
    return Worded(Kind.INFO, line(entry, words), word_event(entry.body.event, words).speech)


def recap(words: Words, view: TableView) -> Worded:
    """Of the last evening at which dice were rolled, which may be this one."""
    say = catalogue(words)
    entries = record.without_secrets(record.known(view.journal, newest_first=True))
    standing = (entry for entry in entries if not fate(entry, words))
    played = (e[::-1] for e in record.evenings(standing, view.now) if any(one.roll for one in e))
    if (evening := next(played, None)) is None:
        return notice(say("recap.nothing"))
    rolls = say("recap.rolls", count=sum(_rolls(entry) for entry in evening))
    title = say("recap.title", day=day(evening[0], words))
    hours = say("recap.hours", first=moment(evening[0]), last=moment(evening[-1]), rolls=rolls)
    tallies = list(_tallies(evening, words, view))
    notable = [entry for entry in evening if _is_notable(entry.body.event)][-HIGHLIGHTS:]
    highlights = [
        Text.of(quiet(f"{moment(entry):%H:%M} "), deed(entry, words)) for entry in notable
    ]
    heading = strong(say("recap.highlights") if highlights else "")
    text = lines([strong(title), quiet(hours), *tallies, heading, *highlights])
    return Worded(Kind.INFO, text, "\n".join([title, rolls, *(row.plain() for row in tallies)]))


def _by_day(entries: Sequence[Entry], words: Words) -> Iterator[Span | Text]:
    for date, those in groupby(entries, lambda entry: day(entry, words)):
        yield strong(date[0].upper() + date[1:])
        yield from (line(entry, words) for entry in those)


def _rolls(entry: Entry) -> int:
    return len(entry.roll.sides) if isinstance(entry.roll, Ruled) else int(bool(entry.roll))


def _tallies(evening: Sequence[Entry], words: Words, view: TableView) -> Iterator[Text]:
    """Each player character's tests, of those whose result is known."""
    say = catalogue(words)
    sides: dict[str, list[Side]] = {}
    for roll in (entry.roll for entry in evening if isinstance(entry.roll, Ruled)):
        for side in roll.sides:
            if side.who and not side.npc and side.verdict.success is not None:
                sides.setdefault(view.table.on_stage.name_now(side.who), []).append(side)
    for who, theirs in sides.items():
        successes = say("luck.successes", count=sum(bool(s.verdict.success) for s in theirs))
        tests = say("luck.tests", count=len(theirs))
        yield Text.of(say("recap.tally", who=who, successes=successes, tests=tests))


def _is_notable(event: Event | None) -> bool:
    match event:
        case Ruled(sides=sides):
            return any(side.verdict.critical for side in sides)
        case Adjusted(change="suffer", moved=moved, health=health):
            return not moved.keys() <= health.pools.keys()
        case Batch(events):
            return any(map(_is_notable, events))
    return isinstance(event, Ordered)
