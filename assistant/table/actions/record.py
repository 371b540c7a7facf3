"""The journal as the table may know it: by character, by evening, and in figures."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from math import erfc, exp, pi, sqrt

from msgspec import Struct, json

from assistant.requests.characters import RenameCharacter
from assistant.requests.table import ExportRecord, ShowHistory, ShowRecap, ShowStatistics
from assistant.table.model.outcomes import Done, Event, Ordered, Ruled, Side, Thrown
from assistant.table.model.state import Setup
from assistant.table.storage.journal import Entry, Journal
from rules import odds
from rules.games import GAMES
from rules.rulings import PreparedTest, Settings

Review = ShowHistory | ShowRecap | ExportRecord | ShowStatistics

EVENING_GAP = 6 * 3600  # Seconds of silence that part two evenings.
TENS = 10
FEWEST_DICE_TO_JUDGE = 5 * TENS  # The usual condition of the chi-squared test.


def known(journal: Journal, *, newest_first: bool = False) -> Iterator[Entry]:
    """Secrets are among them, since the table knows that they happened. Passing a turn is not."""
    for entry in journal.events(newest_first=newest_first):
        event = entry.body.event
        if not (entry.body.hidden or (isinstance(event, Ordered) and not event.rolled)):
            yield entry


def without_secrets(entries: Iterable[Entry]) -> Iterator[Entry]:
    return (entry for entry in entries if not entry.body.secret)


def mentions(event: Event | None, names: Iterable[str]) -> bool:
    """Every event holds its characters' names in full, wherever its shape puts them."""
    written = json.encode(event)
    return any(json.encode(name) in written for name in names)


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
    yield evening


class Luck(Struct):
    """The dice that we rolled, each counted once, under the ruling that it first had."""

    tens: list[int]  # The dice of tests, by tenth of the die's range.
    tests: int = 0  # Those whose chances are known and may be told.
    successes: int = 0
    expected_successes: float = 0
    plain_dice: int = 0
    plain_total: int = 0
    expected_total: float = 0

    @property
    def dice(self) -> int:
        return sum(self.tens)

    def chance_of_as_uneven(self) -> float:
        """Pearson's test: how often a fair die strays at least this far from an even spread."""
        even = self.dice / TENS
        distance = sum((count - even) ** 2 / even for count in self.tens)
        # The tail of the chi-squared law has a closed form for 9 degrees of freedom.
        series = 1 + distance / 3 + distance**2 / 15 + distance**3 / 105
        return erfc(sqrt(distance / 2)) + sqrt(2 * distance / pi) * exp(-distance / 2) * series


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
            case Thrown(_, throw, thrower, declared=False, kept=False) if name in ("", thrower):
                for pool, fallen in zip(throw.dice.pools, throw.faces, strict=True):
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
        return float(odds.of_test(odds.every_verdict(GAMES[game], stakes, settings(game))).success)

    for (game, stakes, die), count in tests.items():
        found.tests += count
        found.successes += count * bool(GAMES[game].judge(stakes, die, settings(game)).success)
        found.expected_successes += count * chance(game, stakes)
