"""Counting the dice of the record."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

from assistant.table.actions.record import known, with_names, without_secrets
from assistant.table.model.luck import TENS, Luck
from assistant.table.model.outcomes import LuckShown, Ruled, Side, Thrown
from assistant.table.model.state import Setup
from assistant.table.rights import TableView
from assistant.table.storage.journal import Entry
from rules import odds
from rules.games import GAMES
from rules.rulings import PreparedTest, Settings


def show(view: TableView, who: str | None) -> LuckShown:
    who = view.spelled(who)
    found = luck(known(view, newest_first=True), view.table.setup, who)
    return LuckShown(who, found, view.game.terms.faces)


def luck(newest_first: Iterable[Entry], setup: Setup, who: str | None) -> Luck:
    """Undone rolls count: leaving out those that the GM disliked would load the figures."""
    found = Luck([0] * TENS)
    tests: Counter[tuple[str, PreparedTest, int]] = Counter()
    for entry, name in with_names(without_secrets(newest_first), who or ""):
        match entry.roll:
            case Ruled(sides=sides):
                faces = GAMES[entry.body.game].terms.faces
                for side, die in _rolled(sides, name):
                    found.tens[faces.index(die) * TENS // len(faces)] += 1
                    # The expectation would give away a non-player character's score.
                    if side.stakes.target is not None and not side.npc:
                        tests[entry.body.game, side.stakes, die] += 1
            case Thrown(who=by, declared=False, kept=False, throws=throws) if name in ("", by):
                pools = (zip(each.dice.pools, each.faces, strict=True) for each in throws)
                for pool, fallen in chain.from_iterable(pools):
                    found.plain_dice += len(fallen)
                    found.plain_total += sum(fallen)
                    found.expected_total += len(fallen) * (pool.sides + 1) / 2
    _add_tests(found, tests, setup)
    return found


def _rolled(sides: Iterable[Side], who: str) -> Iterator[tuple[Side, int]]:
    for side in sides:
        if side.die is not None and not (side.declared or side.kept) and who in ("", side.who):
            yield side, side.die


def _add_tests(found: Luck, tests: Counter[tuple[str, PreparedTest, int]], setup: Setup) -> None:
    def settings(game: str) -> Settings:
        return setup.settings.get(game, Settings())

    @cache
    def chance(game: str, stakes: PreparedTest) -> float:
        return float(odds.of_test(GAMES[game].outcomes(stakes, settings(game))).success)

    for (game, stakes, die), count in tests.items():
        found.tests += count
        found.successes += count * bool(GAMES[game].judge(stakes, die, settings(game)).success)
        found.expected_successes += count * chance(game, stakes)
