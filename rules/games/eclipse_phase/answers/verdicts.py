"""Worked answers about dice and their verdicts."""

from rules.answers.game_in_play import GameInPlay
from rules.answers.lines import Line, line
from rules.answers.question_values import QuestionValues, Worked
from rules.check import Check
from rules.games.eclipse_phase.answers.targets import GAME, Target, parts, target_of
from rules.mechanics.grades import is_double
from rules.rulings import PreparedTest, Verdict, winner
from rules.spending import flipped

_FACES = GAME.terms.faces
_NEVER_SUCCEEDS = _FACES[-1]
_TWO_SIDES = (["roll", "score"] * 2, ["score", "roll"] * 2)


def verdict(given: QuestionValues, table: GameInPlay) -> Worked | None:
    if not (judged := _judged(given, table)):
        return None
    target, result = judged
    return _with_its_sum(_verdict(result, target.prepared), target, table)


def roll_needed(given: QuestionValues, table: GameInPlay) -> Worked | None:
    score = given.score()
    if score is None or score >= _NEVER_SUCCEEDS or given.facet not in ("", "direction"):
        return None
    return Worked(line("test.need", score=score))


def double(given: QuestionValues, table: GameInPlay) -> Worked | None:
    roll = given.one("roll")
    if roll is None or roll not in _FACES[10:-1]:
        return None
    key = "critical.double" if is_double(roll) else "critical.plain"
    return Worked(line(key, roll=roll))


def flip(given: QuestionValues, table: GameInPlay) -> Worked | None:
    roll = given.one("roll")
    if given.facet != "flip" or roll is None or roll not in _FACES:
        return None
    return Worked(line("moxie.flip", roll=f"{roll:02}", flipped=f"{flipped(roll):02}"))


def margin(given: QuestionValues, table: GameInPlay) -> Worked | None:
    if not (judged := _judged(given, table, given.one("margin"))):
        return None
    target, result = judged
    said = line(
        "margin.success" if result.strength or result.grade == "short" else "margin.failure",
        margin=result.margin,
        roll=result.reading,
        target=target.prepared.target,
        grade=line(f"grade.{result.grade}"),
    )
    return _with_its_sum(said, target, table)


def margin_of_a_success(given: QuestionValues, table: GameInPlay) -> Worked | None:
    roll = given.one("roll")
    if roll is None or roll not in _FACES or given.facet == "failure":
        return None
    return Worked(line("margin.roll", roll=roll))


def margin_required(given: QuestionValues, table: GameInPlay) -> Worked | None:
    least = given.one("margin")
    if least is None or given.facet != "required":
        return None
    return Worked(line("margin.required", margin=least))


def two_successes(given: QuestionValues, table: GameInPlay) -> Worked | None:
    rolls = given.every("roll")
    if len(rolls) != 2 or given.facet in ("failures", "lone") or max(rolls) >= _NEVER_SUCCEEDS:
        return None
    best = winner([GAME.judge(_against(_NEVER_SUCCEEDS), roll, table.settings) for roll in rolls])
    if best is None:
        return Worked(line("opposed.tie", roll=rolls[0]))
    return Worked(line("opposed.winner", winner=rolls[best], loser=rolls[1 - best]))


def two_sides(given: QuestionValues, table: GameInPlay) -> Worked | None:
    """« 80 sous 50, et lui 30 sous 60. » In any other order, which is whose would be a guess."""
    order = [role for role in given.roles() if role in ("roll", "score")]
    rolls, prepared = given.every("roll"), [_against(score) for score in given.every("score")]
    if order not in _TWO_SIDES or max(rolls) not in _FACES:
        return None
    results = [GAME.judge(*side, table.settings) for side in zip(prepared, rolls, strict=True)]
    first, second = (_verdict(*side) for side in zip(results, prepared, strict=True))
    best = winner(results)
    key = "opposed.stalemate" if best is None else "opposed.decided"
    roll = f"{rolls[best or 0]:02}"
    return Worked(line(key, winner=roll, first=first, second=second))


def _against(target: int) -> PreparedTest:
    return PreparedTest(Check(), target, target=target)


def _judged(
    given: QuestionValues, table: GameInPlay, least: int | None = None
) -> tuple[Target, Verdict] | None:
    """The question's target, and what the game says of its roll."""
    roll, target = given.one("roll"), target_of(given, table, least)
    if roll is None or roll not in _FACES or target is None or target.score is None:
        return None
    if target.prepared.automatic:
        return None
    return target, GAME.judge(target.prepared, roll, table.settings)


def _verdict(result: Verdict, prepared: PreparedTest) -> Line:
    grade, roll = line(f"grade.{result.grade}"), f"{result.reading:02}"
    return line("test.verdict", grade=grade, roll=roll, target=prepared.target)


def _with_its_sum(said: Line, target: Target, table: GameInPlay) -> Worked:
    if modifiers := tuple(parts(target.prepared, table)):
        said = line("worked.from", line=said, score=target.score, parts=modifiers)
    return target.worked(said)
