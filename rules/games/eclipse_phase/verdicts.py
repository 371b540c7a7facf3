"""From a target and a die to a verdict."""

from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from rules.games.eclipse_phase.figures import NOTABLE_MARGIN
from rules.rulings import Effect, PreparedTest, Verdict

_ABOVE_ANY_ROLL = 100


def succeeds(roll: int, target: int) -> bool:
    """00 always succeeds and 99 always fails, whatever the target."""
    return roll == 0 or (roll != 99 and roll <= target)


def is_double(roll: int) -> bool:
    return roll % 11 == 0


def flipped(roll: int) -> int:
    tens, units = divmod(roll, 10)
    return 10 * units + tens


def judge(stakes: PreparedTest, die: int | None, book: bool) -> Verdict:
    verdict = Verdict("automatic", True) if die is None else read(stakes, [die], book)[0]
    use = stakes.check.use
    if use is None:
        return verdict
    bought = _with_moxie(stakes, verdict, book)
    return verdict if bought is None else replace(bought, use=use)


def _with_moxie(stakes: PreparedTest, verdict: Verdict, book: bool) -> Verdict | None:
    """None if the point would do nothing, and so is not spent."""
    match stakes.check.use, verdict.reading:
        case "ignore_penalties", _ if any(item.effect is Effect.IGNORED for item in stakes.items):
            return verdict
        case "flip", int(roll) if not is_double(roll):
            return read(stakes, [flipped(roll)], book)[0]
        case "upgrade", int(roll) if verdict.success and not verdict.critical:
            return _success(roll, True, book)
        case "soften", _ if verdict.grade == "critical_failure":
            return replace(verdict, grade="failure", critical=False)
    return None


def read(stakes: PreparedTest, rolls: Iterable[int], book: bool) -> list[Verdict]:
    """Before any point is spent. It takes many rolls at once, since odds read all hundred."""
    target, least = stakes.target, stakes.check.margin or 0
    reach = _ABOVE_ANY_ROLL if target is None else target
    verdicts = []
    for roll in rolls:
        if not succeeds(roll, reach):
            verdict = _failure(roll, target)
        elif roll < least:
            verdict = Verdict("short", False, roll, margin=roll, strength=0)
        elif target is None and roll != 0:
            least_score = roll - stakes.modifier
            verdict = Verdict("unknown", None, roll, is_double(roll), least_score=least_score)
        else:
            verdict = _success(roll, False, book)
        verdicts.append(verdict)
    return verdicts


@cache
def _success(roll: int, upgraded: bool, book: bool) -> Verdict:
    """The margin of success is the roll itself. By the book, a critical beats any plain roll."""
    critical = upgraded or is_double(roll)
    grade = "critical_success" if critical else "excellent" if roll >= NOTABLE_MARGIN else "success"
    strength = 1 + roll + (_ABOVE_ANY_ROLL if critical and book else 0)
    return Verdict(grade, True, roll, critical, roll, strength)


def _failure(roll: int, target: int | None) -> Verdict:
    margin = None if target is None else roll - target if roll > target else 0
    if is_double(roll):
        return Verdict("critical_failure", False, roll, True, margin, 0)
    grade = "severe" if margin and margin >= NOTABLE_MARGIN else "failure"
    return Verdict(grade, False, roll, False, margin, 0)
