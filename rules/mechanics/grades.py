"""The grades that every game has, and whether a roll meets the condition of a grade."""

from rules.definition import Condition, Grade
from rules.rulings import PreparedTest, Verdict

PLAIN_GRADES = {"success": Grade(success=True), "failure": Grade(success=False)}
UNKNOWN = "unknown"  # It depends on a score that is not known yet.
TOTAL = "total"  # There was nothing to reach.
SHORT = "short"  # A success, under the margin that was asked for.
AUTOMATIC = "automatic"
RESERVED_GRADES = (UNKNOWN, TOTAL, SHORT, AUTOMATIC)


def may_tell_die(test: PreparedTest, verdict: Verdict, *, hidden: bool) -> bool:
    """No die stands behind a declared total. Beside a bare total, one gives the score away."""
    return not test.check.is_total and not (hidden and verdict.grade == TOTAL)


def is_unconditional(grade: Grade) -> bool:
    return grade == Grade(success=grade.success, critical=grade.critical)


def is_double(roll: int) -> bool:
    return roll % 11 == 0


def holds(it: Condition, test: PreparedTest, roll: int, total: int, margin: int) -> bool:
    met = (
        (it.roll_from is None or roll >= it.roll_from)
        and (it.roll_to is None or roll <= it.roll_to)
        and (it.total_from is None or total >= it.total_from)
        and (it.margin_from is None or margin >= it.margin_from)
        and (not it.doubles or is_double(roll))
        and (it.score_divisor is None or roll <= share_of_score(test, it.score_divisor))
        and (it.target_under is None or (test.target is not None and test.target < it.target_under))
        and (not it.on_attack or test.check.attack)
        and (not it.trained or not test.defaulted)
    )
    return met or (it.otherwise is not None and holds(it.otherwise, test, roll, total, margin))


def share_of_score(test: PreparedTest, divisor: int) -> int:
    return ((test.score or 0) + test.modifier) // divisor
