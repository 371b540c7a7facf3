"""From all the modifiers of a question to a target, by the code that sets a roll's."""

from collections.abc import Iterable

from msgspec import Struct

from rules.answers import sums
from rules.answers.game_in_play import GameInPlay
from rules.answers.lines import Figure, Line, Signed, line
from rules.answers.question_values import QuestionValues, Worked
from rules.check import RETRIES, Check, Modifier
from rules.games import GAMES
from rules.rulings import Item, PreparedTest, RefusedError
from rules.sheet import Sheet

GAME = GAMES["eclipse_phase"]
AUTOMATIC_TARGET = GAME.terms.situations["minutes"].certain_from or 0
NOTABLE_MARGIN = GAME.definition.grades["excellent"].margin_from or 0
MARKS = ("wounds", "traumas")
_BORROWED = {"surprised", "ambush", "prone"}
_HALF = 50  # Per cent.


class Target(Struct, frozen=True):
    prepared: PreparedTest
    score: int | None  # None if the question gives none: the test then starts from 0.
    percent: int | None = None  # Of time added to a long action.

    def worked(self, words: Line) -> Worked:
        used = tuple(item.situation for item in self.prepared.items)
        return Worked(words, source_of(used), used)


def source_of(situations: Iterable[str]) -> str:
    return "borrowed" if _BORROWED.intersection(situations) else ""


def target_of(given: QuestionValues, table: GameInPlay, margin: int | None = None) -> Target | None:
    """None if the modifiers cannot all bear on one test."""
    situations, score = given.situations(table.situations), given.score()
    minutes, percent = _time_added(given)
    counts = {
        "helpers": _helpers(given),
        RETRIES: _retries(given),
        "minutes": minutes,
        "extra_halves": None if percent is None else percent // _HALF,
    } | {mark: sum(given.every(mark)) for mark in MARKS}
    modifiers = (
        *(Modifier(key, count) for key, count in counts.items() if count),
        *map(Modifier, situations),
        *(Modifier(value=value) for value in given.bare_modifiers()),
    )
    if sums.are_alternatives(situations, table.situations):
        return None
    check = Check(given.traits, score=score or 0, modifiers=modifiers, margin=margin)
    try:
        return Target(GAME.prepared(check, Sheet(), table.settings, opposed=False), score, percent)
    except RefusedError:
        return None


def parts(prepared: PreparedTest, table: GameInPlay) -> list[Figure]:
    return [_part(item, table) for item in prepared.items]


def counted(key: str, count: int) -> Line:
    return line(f"{key}.count", count=count)


def _part(item: Item, table: GameInPlay) -> Figure:
    situation = table.situations.get(item.situation)
    if situation is None or not situation.counted:
        return sums.part(item, table)
    name = counted(item.situation, item.count)
    return line("worth.part", name=name, value=Signed(item.value))


def _helpers(given: QuestionValues) -> int | None:
    """« On est cinq, dont trois qui aident »: who helps settles it."""
    team = given.one("team") or given.one("crowd")
    if team and "team" in given.roles():
        given.every("crowd")  # « Nous sommes six, et on s'y met à trois. »
    return sum(given.every("helpers")) or (team - 1 if team else None)


def _retries(given: QuestionValues) -> int | None:
    """« Après le premier échec » gives the failures; « le deuxième essai » settles it."""
    attempt, failures = max(given.every("attempt"), default=0), given.one("retries")
    return attempt - 1 if attempt > 1 else failures


def _time_added(given: QuestionValues) -> tuple[int | None, int | None]:
    """In minutes or else, for a long action, in per cent."""
    if times := given.one("times"):
        return None, 100 * (times - 1)
    if (percent := given.one("percent")) is not None:
        return None, percent
    extra = given.one("extra")
    usual = given.one("usual") if extra or "spent" in given.roles() else None
    if not usual:
        return extra or (None if given.facet == "long" else given.one("spent")), None
    extra = extra or max(0, (given.one("spent") or 0) - usual)
    return (extra, None) if usual <= 1 else (None, 100 * extra // usual)
