"""What understanding is told about the table."""

import re
from collections.abc import Callable
from contextlib import closing
from functools import cache
from itertools import islice
from typing import TypeVar

from msgspec.structs import replace

from assistant.requests.characters import Adjust
from assistant.requests.rolls import Attack, Odds
from assistant.requests.rulebook import AskRule
from assistant.table.actions.notes import words_noted
from assistant.table.due_tests import due_tests
from assistant.table.model.campaign import Counted, Resleeved
from assistant.table.model.characters import Waiting
from assistant.table.model.events import Adjusted, Batch, Ruled, Undone, Wrote
from assistant.table.model.outcomes import parts_of
from assistant.table.model.state import Table
from assistant.table.storage.entries import Entry, Status
from assistant.table.storage.journal import Journal
from assistant.table.storage.store import Store
from assistant.table.view import ANSWER_SECONDS, TableView
from assistant.understanding.context import Context, OpenOffer, PastHarm, PastRoll, split_number
from assistant.understanding.lexicon.tokens import fold
from rules.sheet import Sheet

Found = TypeVar("Found")

_RECENT_ENTRIES = 30
_SECONDS_IN_MIND = 120  # Later, « il » may be anyone that the story has named since.


def context_of(view: TableView, store: Store, *, heard: bool) -> Context:
    """It outlives the transaction: past rolls are looked up only if a sentence refers to one."""

    def later(find: Callable[[TableView], Found]) -> Found:
        with store.transaction(write=False) as connection:
            return find(replace(view, journal=Journal(connection, view.journal.table)))

    def past(entry: Entry | None) -> PastRoll | None:
        if entry is None or entry.roll is None:
            return None
        return PastRoll(entry.id, entry.roll.request, view.now - entry.at)

    recent = cache(lambda: later(_recent_entries))

    table, pending = _in_question(view), view.pending()
    latest = view.journal.last_of(view.sender.id, private=view.message.private)
    last_request = latest.body.request if latest else None
    return Context(
        table.roster,
        {name: _in_mind(view, name, sheet) for name, sheet in table.sheets.items()},
        speaker=view.player.character,
        own=tuple(one.name for one in view.own_characters if one.name in table.characters),
        game_master=view.is_game_master or view.is_narrator,
        private=view.message.private,
        addressed=view.message.addressed,
        heard=heard,
        fighters=tuple(table.fight.initiatives),
        acting=table.fight.acting,
        own_words=view.own_words,
        rulings=view.rulings,
        pending=pending.body.question if pending else None,
        last_rule=last_request if isinstance(last_request, AskRule) else None,
        last_odds=last_request.trial if isinstance(last_request, Odds) else None,
        offers=tuple(_open_offer(waiting) for waiting in view.open_offers()),
        absent=view.absent(),
        counters={name: it.counter for name, it in table.counters.items()},
        out_of_action=table.out_of_action,
        last_results=cache(lambda: _last_results(recent())),
        noted=cache(lambda topic: later(lambda view: words_noted(view, topic))),
        last_harm=_harm(view, pending, latest),
        last_counter=_last_counter(latest),
        last_named=_last_named(view, latest),
        last_roll=cache(lambda who: past(later(lambda view: view.last_roll(who)))),
        table_roll=cache(lambda: past(later(TableView.table_roll))),
        recent_rolls=cache(lambda: list(filter(None, map(past, recent())))),
        due_tests=cache(lambda: due_tests(view, recent())),
    )


def _in_question(view: TableView) -> Table:
    """In public, something backstage is meant only if its whole name, or its surname, is written.

    Otherwise « le garde », « les PNJ » or a slip of the finger would bring it on stage.
    """
    known, text = view.known, view.message.content
    if view.message.private or not known.backstage or not isinstance(text, str):
        return known
    written, met = fold(text), {split_number(name)[0] for name in view.shown.characters}

    def is_written(name: str) -> bool:
        group, number = split_number(name)
        # « Les sbires » are those on stage, if there are any.
        numbered = number is None or group not in met or re.search(rf"\b{number}\b", written)
        whole = all(word in written for word in re.findall(r"\w+", fold(group)))
        return bool(numbered) and (whole or is_surname(group.rpartition(" ")[2]))

    def is_surname(word: str) -> bool:
        """Written with its capital, and borne by nobody on stage."""
        borne = any(word in name.split() for name in view.shown.characters)
        return word.istitle() and not borne and word in re.findall(r"\w+", text)

    return known.showing([*filter(is_written, known.backstage), view.player.character or ""])


def _in_mind(view: TableView, who: str, sheet: Sheet) -> Sheet:
    """In public, an item noted in private is meant only if its holder or the GM names it."""
    if not any(it.hidden for it in sheet.counters.values()):
        return sheet
    text = view.message.content
    if view.message.private or not (isinstance(text, str) and view.knows_belongings_of(who)):
        return view.sheet_shown(who)

    def is_written(name: str) -> bool:
        return fold(name).split()[0].removesuffix("s") in fold(text)

    is_about_them = view.plays(who) or is_written(who)
    named = {name: it for name, it in sheet.counters.items() if is_about_them and is_written(name)}
    return replace(sheet, counters=sheet.seen_counters | named)


def _open_offer(waiting: Waiting) -> OpenOffer:
    offer = waiting.offer
    figures = (offer.points,) if waiting.npc else (offer.points, offer.amount)
    return OpenOffer(offer.batch, waiting.who, offer.gauge, figures, offer.healing)


def _recent_entries(view: TableView) -> list[Entry]:
    """Those that stand and that the sender may see, the latest first."""
    with closing(view.journal.standing()) as entries:
        latest = list(islice(entries, _RECENT_ENTRIES))
    seen = (entry for entry in latest if view.may_see(entry) and view.is_of_this_game(entry))
    return [view.latest_ruling(entry) for entry in seen if entry.status is not Status.AMENDED]


def _last_results(recent: list[Entry]) -> dict[str, bool | None]:
    """Of the last test, and of those just before it in which others tested the same thing."""
    results: dict[str, bool | None] = {}
    tested = None
    for roll in (entry.roll for entry in recent if isinstance(entry.roll, Ruled)):
        sides = roll.sides[1:] if isinstance(roll.request, Attack) else roll.sides
        traits = {side.prepared.check.traits for side in sides}
        if tested not in (None, traits) or any(side.who in results for side in sides):
            break
        tested = traits
        results = {side.who: side.verdict.success for side in sides} | results
    return results


def _last_named(view: TableView, latest: Entry | None) -> str | None:
    if latest is None or latest.status is Status.UNDONE or view.now - latest.at > _SECONDS_IN_MIND:
        return None
    names: set[str | None] = set()
    for part in parts_of(latest.body.event):
        match part:
            case Ruled(sides=sides):
                names.update(side.who for side in sides)
            case Adjusted(health=health):
                names.add(health.who)
            case Counted(changes=changes):
                names.update(change.who for change in changes)
            case Wrote(who=who) | Resleeved(who=who):
                names.add(who)
    name = names.pop() if len(names) == 1 and not latest.body.secret else None
    return name if name in view.shown.characters else None


def _last_counter(latest: Entry | None) -> str | None:
    parts = parts_of(latest.body.event) if latest else ()
    changes = [it for part in parts if isinstance(part, Counted) for it in part.changes if it.who]
    return changes[-1].name if changes else None


def _harm(view: TableView, pending: Entry | None, latest: Entry | None) -> PastHarm | None:
    question = pending.body.question if pending else None
    if question and isinstance(question.draft, Adjust):
        return PastHarm(question.draft)
    if latest is None or latest.status is not Status.LIVE or view.now - latest.at > ANSWER_SECONDS:
        return None
    event = latest.body.event
    parts = event.events if isinstance(event, Batch) else (event,)
    corrects = any(isinstance(part, Undone) for part in parts) and latest.body.parent
    blows = [part for part in parts if isinstance(part, Adjusted) and part.moved]
    # The gauges after the first follow from it.
    alike = {(blow.change, *next(iter(blow.moved.items()))) for blow in blows}
    if len(alike) != 1 or blows[0].change == "set":
        return None
    change, gauge, amount = alike.pop()
    entries = (latest.id, corrects) if corrects else (latest.id,)
    return PastHarm(Adjust(tuple(it.health.who for it in blows), gauge, change, amount), entries)
