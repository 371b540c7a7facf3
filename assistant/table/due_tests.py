"""The named tests that a wound, a trauma or a change of morph has called for."""

from collections.abc import Iterator

from assistant.requests.rolls import Move
from assistant.table.model.campaign import Resleeved
from assistant.table.model.events import Adjusted, Ruled
from assistant.table.model.outcomes import Outcome, parts_of
from assistant.table.storage.entries import Entry
from assistant.table.view import TableView
from assistant.understanding.context import DueTest
from rules.definition import Definition

_ENTRIES_IN_MIND = 12  # A test that the table has passed over for so long is dropped.


def due_tests(view: TableView, latest_first: list[Entry]) -> list[DueTest]:
    game, due = view.game.definition, list[DueTest]()
    for entry in reversed(latest_first[:_ENTRIES_IN_MIND]):
        for part in parts_of(entry.body.event):
            for who, move in _called_for(part, game):
                due = [it for it in due if (it.who, it.move) != (who, move)]
                due.append(DueTest(entry.id, who, move))
            if isinstance(part, Ruled):
                taken = list(_taken(part, due, game))
                due = [it for it in due if it not in taken]
    able = view.known.characters.keys() - view.table.out_of_action
    return sorted((it for it in due if it.who in able), key=lambda it: -it.entry)


def _called_for(outcome: Outcome, game: Definition) -> list[tuple[str, str]]:
    match outcome:
        case Adjusted(health=health, consequences=consequences):
            tests = game.named_tests.items()
            return [(health.who, key) for key, it in tests if it.called_for_by in consequences]
        case Resleeved(who=who, moved=True):
            return [(who, key) for key in game.resleeving.tests]
    return []


def _taken(ruled: Ruled, due: list[DueTest], game: Definition) -> Iterator[DueTest]:
    """Each side takes one: the test that it names, or else the first on the same traits."""
    for side in ruled.sides:
        owed = [it for it in due if it.who == side.who]
        if isinstance(ruled.request, Move):
            fitting = [it for it in owed if it.move == ruled.request.move]
        else:
            rolled = side.prepared.check.traits
            fitting = [it for it in owed if game.named_tests[it.move].traits == rolled]
        yield from fitting[:1]
