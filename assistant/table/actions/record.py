"""The journal as the table may know it: the history, the recap and the exports."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from msgspec.structs import replace

from assistant.requests.campaign import StartEvening
from assistant.requests.characters import RenameCharacter
from assistant.requests.table import ExportRecord, ShowHistory, ShowRecap
from assistant.table.actions import story
from assistant.table.actions.health import health_of
from assistant.table.actions.notes import note_of
from assistant.table.model.campaign import Note, Noted
from assistant.table.model.events import Batch, Done, Ordered, Ruled
from assistant.table.model.outcomes import (
    CastShown,
    HistoryShown,
    RecapShown,
    RecordExported,
    RecordLine,
    Tally,
    mentions,
)
from assistant.table.storage.entries import Entry, Status
from assistant.table.view import TableView
from rules.sheet import Sheet

LATEST_ENTRIES = 12
EVENING_ENTRIES = 60
HIGHLIGHTS = 6
EVENING_NOTES = 30
EARLIER_NOTES = 3  # Recalled when the evening has none.
EVENING_GAP = 6 * 3600  # Seconds of silence that part two evenings.
_STARTS = (Done(StartEvening()), Batch((Done(StartEvening()),)))


def history(view: TableView, request: ShowHistory) -> HistoryShown:
    request = replace(request, who=view.spelled(request.who))
    if request.last_roll and view.sees_hidden and (last := view.table_roll(request.who)):
        told = replace(last, body=replace(last.body, secret=False))  # They were told it already.
        return HistoryShown(request, _lines([told]))
    entries: Iterable[Entry] = known(view, newest_first=True)
    if request.evenings_ago is not None:
        earlier = islice(evenings(entries, view.now), max(0, request.evenings_ago), None)
        entries = next(earlier, [])
    if request.who:
        entries = about(entries, request.who)
    if request.last_roll or request.rolls > 0:
        rolls = (entry for entry in entries if entry.roll and _stands(entry))
        count = 1 if request.last_roll else min(request.rolls, EVENING_ENTRIES)
        return HistoryShown(request, _lines(islice(rolls, count))[::-1])
    most = LATEST_ENTRIES if request.evenings_ago is None else EVENING_ENTRIES
    latest = list(islice(entries, most + 1))
    return HistoryShown(request, _lines(latest[:most][::-1]), more=len(latest) > most)


def recap(view: TableView, request: ShowRecap) -> RecapShown:
    """The latest evening at which dice were rolled or notes taken, and where things now stand."""
    standing = filter(_stands, without_secrets(known(view, newest_first=True)))
    meant = islice(evenings(standing, view.now), int(request.before_tonight), None)
    recaps = (_recap_of(view, evening) for evening in meant)
    latest = next((recap for recap in recaps if recap.began), RecapShown())
    if request.before_tonight and not latest.began:
        return recap(view, ShowRecap())
    return replace(latest, notes=latest.notes or _earlier_notes(view), state=_state(view))


def _earlier_notes(view: TableView) -> tuple[Note, ...]:
    return tuple(map(note_of, reversed(view.journal.notes("", (), EARLIER_NOTES))))


def _state(view: TableView) -> CastShown:
    """Of those who are fighting, hurt or under an effect, as the whole table may know it."""
    table = view.table.on_stage
    touched = (
        one
        for one in table.in_play
        if one.name in table.fight.initiatives
        or not (one.npc or _is_untouched(view, table.sheets[one.name]))
    )
    return CastShown(
        tuple(health_of(view, one) for one in touched), table.fight, table.public_offers
    )


def _is_untouched(view: TableView, sheet: Sheet) -> bool:
    return not (sheet.seen_effects or any(map(sheet.gauge, view.game.terms.gauges)))


def _recap_of(view: TableView, newest_first: list[Entry]) -> RecapShown:
    rolls = [roll for entry in reversed(newest_first) if (roll := entry.roll)]
    noted = [it for it in newest_first if isinstance(it.body.event, Noted) and not it.body.hidden]
    if not (rolls or noted):
        return RecapShown()
    notable = (entry for entry in newest_first if story.is_notable(entry.body.event))
    return RecapShown(
        sum(len(roll.sides) if isinstance(roll, Ruled) else 1 for roll in rolls),
        newest_first[-1].at,
        newest_first[0].at,
        _tallies(view, (roll for roll in rolls if isinstance(roll, Ruled))),
        _lines(islice(notable, HIGHLIGHTS))[::-1],
        tuple(map(note_of, reversed(noted[:EVENING_NOTES]))),
        fallen=story.fallen(reversed(newest_first)),
        gains=story.gains(reversed(newest_first)),
    )


def export(view: TableView, request: ExportRecord) -> RecordExported:
    return RecordExported(request.form, view.now, _lines(without_secrets(known(view))))


def known(view: TableView, *, newest_first: bool = False) -> Iterator[Entry]:
    """Secrets are among them, since the table knows that they happened. Passing a turn is not.

    The GM's copy is made to be passed round. With no GM, a private chat keeps its own record.
    """
    keeps_own = view.table.setup.game_master is None and not view.is_host
    for entry in view.journal.record(newest_first=newest_first):
        event = entry.body.event
        if entry.body.hidden and not (keeps_own and view.knows_of(entry)):
            continue
        if not isinstance(event, Ordered) or event.rolled:
            yield entry


def without_secrets(entries: Iterable[Entry]) -> Iterator[Entry]:
    return (entry for entry in entries if not entry.body.secret)


def with_names(newest_first: Iterable[Entry], who: str) -> Iterator[tuple[Entry, str]]:
    """Each entry, with the name that the character then had."""
    for entry in newest_first:
        yield entry, who
        match entry.body.event:
            case Done(RenameCharacter(who=str(former), name=name)) if name == who:
                who = former


def about(newest_first: Iterable[Entry], who: str) -> Iterator[Entry]:
    """Without the secrets, whose subject is secret too."""
    named = with_names(without_secrets(newest_first), who)
    return (entry for entry, name in named if mentions(entry.body.event, [name]))


def evenings(newest_first: Iterable[Entry], now: float) -> Iterator[list[Entry]]:
    """Tonight, even if nothing has happened yet, then each evening before. Newest entry first."""
    evening: list[Entry] = []
    for entry in newest_first:
        if now - entry.at > EVENING_GAP:
            yield evening
            evening = []
        evening.append(entry)
        now = entry.at
        if entry.body.event in _STARTS and _stands(entry):
            yield evening
            evening = []
    yield evening


def _stands(entry: Entry) -> bool:
    return entry.status not in (Status.UNDONE, Status.AMENDED)


def _lines(entries: Iterable[Entry]) -> tuple[RecordLine, ...]:
    return tuple(
        RecordLine(
            entry.at,
            entry.body.sender.name,
            entry.body.game,
            None if entry.body.secret else entry.body.event,
            "" if _stands(entry) else "undone" if entry.status is Status.UNDONE else "amended",
        )
        for entry in entries
    )


def _tallies(view: TableView, rolls: Iterable[Ruled]) -> tuple[Tally, ...]:
    """Each player character's tests, of those whose result is known."""
    results: dict[str, list[bool]] = {}
    name_now = cache(view.table.on_stage.name_now)
    for side in (side for roll in rolls for side in roll.sides):
        if side.who and not side.npc and side.verdict.success is not None:
            results.setdefault(name_now(side.who), []).append(side.verdict.success)
    return tuple(Tally(who, sum(theirs), len(theirs)) for who, theirs in results.items())
