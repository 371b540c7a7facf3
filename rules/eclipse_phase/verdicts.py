"""From a target and a die to a verdict."""

from msgspec.structs import replace

from rules.eclipse_phase.figures import NOTABLE_MARGIN
from rules.rulings import Effect, Stakes, Verdict

_ABOVE_ANY_ROLL = 100


def succeeds(roll: int, target: int) -> bool:
    """00 always succeeds and 99 always fails, whatever the target."""
    return roll == 0 or (roll != 99 and roll <= target)


def is_double(roll: int) -> bool:
    return roll % 11 == 0


def flipped(roll: int) -> int:
    tens, units = divmod(roll, 10)
    return 10 * units + tens


def judge(stakes: Stakes, die: int | None, book: bool) -> Verdict:
    verdict = Verdict("automatic", True) if die is None else _read(stakes, die, book)
    use = stakes.check.use
    if use is None:
        return verdict
    bought = _with_moxie(stakes, verdict, book)
    return verdict if bought is None else replace(bought, use=use)


def _with_moxie(stakes: Stakes, verdict: Verdict, book: bool) -> Verdict | None:
    """None if the point would do nothing, and so is not spent."""
    match stakes.check.use, verdict.reading:
        case "ignore_penalties", _ if any(item.effect is Effect.IGNORED for item in stakes.items):
            return verdict
        case "flip", int(roll) if not is_double(roll):
            return _read(stakes, flipped(roll), book)
        case "upgrade", int(roll) if verdict.success and not verdict.critical:
            return _success(roll, critical=True, book=book)
        case "soften", _ if verdict.grade == "critical_failure":
            return replace(verdict, grade="failure", critical=False)
    return None


def _read(stakes: Stakes, roll: int, book: bool) -> Verdict:
    critical, target = is_double(roll), stakes.target
    if target is None and roll not in (0, 99):
        return Verdict("unknown", None, roll, critical, least_score=roll - stakes.modifier)
    if not succeeds(roll, target or 0):
        return _failure(roll, target, critical=critical)
    if roll < (stakes.check.margin or 0):
        return Verdict("short", False, roll, margin=roll, strength=0)
    return _success(roll, critical=critical, book=book)


def _success(roll: int, *, critical: bool, book: bool) -> Verdict:
    """The margin of success is the roll itself. By the book, a critical beats any plain roll."""
    grade = "critical_success" if critical else "excellent" if roll >= NOTABLE_MARGIN else "success"
    strength = 1 + roll + (_ABOVE_ANY_ROLL if critical and book else 0)
    return Verdict(grade, True, roll, critical, roll, strength)


def _failure(roll: int, target: int | None, *, critical: bool) -> Verdict:
    margin = None if target is None else max(0, roll - target)
    severe = margin is not None and margin >= NOTABLE_MARGIN
    grade = "critical_failure" if critical else "severe" if severe else "failure"
    return Verdict(grade, False, roll, critical, margin, strength=0)
