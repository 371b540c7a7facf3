"""Worked answers about dice and their verdicts."""

from assistant.replies.rulebook.desk import Desk, listed
from assistant.replies.rulebook.eclipse_phase.targets import GAME, Target, parts, target_of
from assistant.replies.rulebook.givens import Givens, Worked
from assistant.replies.words import capitalised
from rules.check import Check
from rules.game import winner
from rules.mechanics.grades import is_double
from rules.rulings import PreparedTest, Verdict
from rules.spending import flipped

_FACES = GAME.terms.faces
_NEVER_SUCCEEDS = _FACES[-1]
_TWO_SIDES = (["roll", "score"] * 2, ["score", "roll"] * 2)


def verdict(given: Givens, desk: Desk) -> Worked | None:
    if not (judged := _judged(given, desk)):
        return None
    target, result = judged
    return _with_its_sum(capitalised(_verdict(result, target.stakes, desk)), target, desk)


def roll_needed(given: Givens, desk: Desk) -> Worked | None:
    score = given.score()
    if score is None or score >= _NEVER_SUCCEEDS or given.facet not in ("", "direction"):
        return None
    return Worked(desk.game_says("test.need", score=score))


def double(given: Givens, desk: Desk) -> Worked | None:
    roll = given.one("roll")
    if roll is None or roll not in _FACES[10:-1]:
        return None
    key = "critical.double" if is_double(roll) else "critical.plain"
    return Worked(desk.game_says(key, roll=roll))


def flip(given: Givens, desk: Desk) -> Worked | None:
    roll = given.one("roll")
    if given.facet != "flip" or roll is None or roll not in _FACES:
        return None
    return Worked(desk.game_says("moxie.flip", roll=f"{roll:02}", flipped=f"{flipped(roll):02}"))


def margin(given: Givens, desk: Desk) -> Worked | None:
    if not (judged := _judged(given, desk, given.one("margin"))):
        return None
    target, result = judged
    line = desk.game_says(
        "margin.success" if result.strength or result.grade == "short" else "margin.failure",
        margin=result.margin,
        roll=result.reading,
        target=target.stakes.target,
        grade=desk.game_says(f"grade.{result.grade}"),
    )
    return _with_its_sum(line, target, desk)


def margin_of_a_success(given: Givens, desk: Desk) -> Worked | None:
    roll = given.one("roll")
    if roll is None or roll not in _FACES or given.facet == "failure":
        return None
    return Worked(desk.game_says("margin.roll", roll=roll))


def margin_required(given: Givens, desk: Desk) -> Worked | None:
    least = given.one("margin")
    if least is None or given.facet != "required":
        return None
    return Worked(desk.game_says("margin.required", margin=least))


def two_successes(given: Givens, desk: Desk) -> Worked | None:
    rolls = given.every("roll")
    if len(rolls) != 2 or given.facet in ("failures", "lone") or max(rolls) >= _NEVER_SUCCEEDS:
        return None
    best = winner([GAME.judge(_against(_NEVER_SUCCEEDS), roll, desk.settings) for roll in rolls])
    if best is None:
        return Worked(desk.game_says("opposed.tie", roll=rolls[0]))
    return Worked(desk.game_says("opposed.winner", winner=rolls[best], loser=rolls[1 - best]))


def two_sides(given: Givens, desk: Desk) -> Worked | None:
    """« 80 sous 50, et lui 30 sous 60. » In any other order, which is whose would be a guess."""
    order = [role for role in given.roles() if role in ("roll", "score")]
    rolls, stakes = given.every("roll"), [_against(score) for score in given.every("score")]
    if order not in _TWO_SIDES or max(rolls) not in _FACES:
        return None
    results = [GAME.judge(*side, desk.settings) for side in zip(stakes, rolls, strict=True)]
    first, second = (
        _verdict(*side, desk).removesuffix(".") for side in zip(results, stakes, strict=True)
    )
    best = winner(results)
    key = "opposed.stalemate" if best is None else "opposed.decided"
    roll = f"{rolls[best or 0]:02}"
    return Worked(desk.game_says(key, winner=roll, first=capitalised(first), second=second))


def _against(target: int) -> PreparedTest:
    return PreparedTest(Check(), target, target=target)


def _judged(given: Givens, desk: Desk, least: int | None = None) -> tuple[Target, Verdict] | None:
    """The question's target, and what the game says of its roll."""
    roll, target = given.one("roll"), target_of(given, desk, least)
    if roll is None or roll not in _FACES or target is None or target.score is None:
        return None
    if target.stakes.automatic:
        return None
    return target, GAME.judge(target.stakes, roll, desk.settings)


def _verdict(result: Verdict, stakes: PreparedTest, desk: Desk) -> str:
    grade, roll = desk.game_says(f"grade.{result.grade}"), f"{result.reading:02}"
    return desk.game_says("test.verdict", grade=grade, roll=roll, target=stakes.target)


def _with_its_sum(line: str, target: Target, desk: Desk) -> Worked:
    if modifiers := listed(parts(target.stakes, desk)):
        line = line.removesuffix(".")
        line = desk.game_says("worked.from", line=line, score=target.score, parts=modifiers)
    return target.worked(line)
