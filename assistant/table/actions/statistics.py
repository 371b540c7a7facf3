"""Counting the dice of the record."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

from assistant.table.actions.record import known, with_names, without_secrets
from assistant.table.model.events import Ruled, Side, Thrown
from assistant.table.model.luck import Bin, Luck, bins_of
from assistant.table.model.outcomes import LuckShown
from assistant.table.model.setup import Setup
from assistant.table.storage.entries import Entry
from assistant.table.view import TableView
from rules import odds
from rules.dice.odds import Ways
from rules.games import GAMES
from rules.rulings import PreparedTest, Settings


def show(view: TableView, who: str | None) -> LuckShown:
    who = view.spelled(who)
    found = luck(known(view, newest_first=True), view.table.setup, who)
    return LuckShown(who, found)


def luck(newest_first: Iterable[Entry], setup: Setup, who: str | None) -> Luck:
    """Undone rolls count: leaving out those that the GM disliked would load the figures."""
    die = GAMES[setup.game].mechanic.dice.die_ways
    found = Luck(bins_of(die))
    bin_of_face = cache(lambda game: _bin_of_face(found.bins, die, game))
    tests: Counter[tuple[str, PreparedTest, int]] = Counter()
    for entry, name in with_names(without_secrets(newest_first), who or ""):
        match entry.roll:
            case Ruled(sides=sides):
                game = entry.body.game
                for side, roll in _rolled(sides, name):
                    for face in GAMES[game].mechanic.dice.independent(side.thrown):
                        if counted_in := bin_of_face(game).get(face):
                            counted_in.count += 1
                    # The expectation would give away a non-player character's score.
                    if _is_decided(side) and not (side.npc or side.prepared.check.hidden_target):
                        tests[game, side.prepared, roll] += 1
            case Thrown(who=by, declared=False, kept=False, throws=throws) if name in ("", by):
                pools = (zip(each.dice.pools, each.faces, strict=True) for each in throws)
                for pool, fallen in chain.from_iterable(pools):
                    found.plain_dice += len(fallen)
                    found.plain_total += sum(fallen)
                    found.expected_total += len(fallen) * (pool.sides + 1) / 2
    _add_tests(found, tests, setup)
    return found


def _bin_of_face(bins: list[Bin], die: Ways, game: str) -> dict[int, Bin]:
    """Another game's dice are counted if they fall as this one's do, however they are read."""
    theirs = GAMES[game].mechanic.dice.die_ways
    if list(theirs.values()) != list(die.values()):
        return {}
    return {
        their_face: next(each for each in bins if face <= each.highest)
        for their_face, face in zip(theirs, die, strict=True)
    }


def _is_decided(side: Side) -> bool:
    """Whether every other roll would have been a success or a failure too."""
    if side.prepared.score is None or side.verdict.success is None:
        return False
    return side.prepared.target is not None or not side.verdict.critical


def _rolled(sides: Iterable[Side], who: str) -> Iterator[tuple[Side, int]]:
    for side in sides:
        if side.die is not None and not (side.declared or side.kept) and who in ("", side.who):
            yield side, side.die


def _add_tests(found: Luck, tests: Counter[tuple[str, PreparedTest, int]], setup: Setup) -> None:
    def settings(game: str) -> Settings:
        return setup.settings.get(game, Settings())

    @cache
    def chance(game: str, prepared: PreparedTest) -> float:
        return float(odds.of_test(GAMES[game].outcomes(prepared, settings(game))).success)

    for (game, prepared, die), count in tests.items():
        found.tests += count
        found.successes += count * bool(GAMES[game].judge(prepared, die, settings(game)).success)
        found.expected_successes += count * chance(game, prepared)
