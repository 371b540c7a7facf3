"""Worked answers about scores, dice and verdicts."""

from assistant.replies.rulebook.desk import Desk, Worked
from assistant.replies.rulebook.sums import bare_modifiers
from assistant.replies.words import capitalised, signed
from assistant.requests.rulebook import AskRule
from rules.check import Check
from rules.eclipse_phase import EclipsePhase, figures
from rules.eclipse_phase.skills import APTITUDES, LINKED_APTITUDE, NO_DEFAULT
from rules.eclipse_phase.stakes import situations_in_force
from rules.eclipse_phase.verdicts import is_double, judge
from rules.game import winner
from rules.rulings import Stakes, Verdict
from rules.situations import clamp

_FACES = EclipsePhase.terms.faces


def score_of(ask: AskRule, desk: Desk) -> int | None:
    """The score that the question gives, or else that of the one trait that it names."""
    on_sheet = desk.sheet.scores.get(ask.traits[0]) if len(ask.traits) == 1 else None
    return next(iter(ask.every("score")), on_sheet)


def test(ask: AskRule, desk: Desk) -> Worked | None:
    say, modifiers, score = desk.game_says, bare_modifiers(ask), score_of(ask, desk)
    if judged := _judged(ask, desk):
        return Worked(_verdict(*judged, desk))
    total = clamp(sum(modifiers), figures.MODIFIER_CAP)
    if score is not None and modifiers:
        return Worked(say("test.target", target=score + total, score=score, total=signed(total)))
    if total != sum(modifiers):
        return Worked(say("test.capped", total=signed(total), sum=signed(sum(modifiers))), "book")
    if len(modifiers) > 1:
        return Worked(say("test.total", total=signed(total)))
    if score is not None and score in _FACES[:-1] and ask.facet in ("", "direction"):
        return Worked(say("test.need", score=score))
    return None


def critical(ask: AskRule, desk: Desk) -> Worked | None:
    if judged := _judged(ask, desk):
        return Worked(_verdict(*judged, desk))
    roll = ask.first("roll")
    if roll is None or roll not in _FACES[10:-1]:
        return None
    return Worked(
        desk.game_says("critical.double" if is_double(roll) else "critical.plain", roll=roll)
    )


def margin(ask: AskRule, desk: Desk) -> Worked | None:
    say, roll, least = desk.game_says, ask.first("roll"), ask.first("margin")
    if judged := _judged(ask, desk, least):
        roll, target, verdict = judged
        key = "margin.success" if verdict.strength or verdict.grade == "short" else "margin.failure"
        grade = say(f"grade.{verdict.grade}")
        return Worked(say(key, margin=verdict.margin, roll=roll, target=target, grade=grade))
    if roll is not None and roll in _FACES and ask.facet != "failure":
        return Worked(say("margin.roll", roll=roll))
    if least is not None and ask.facet == "required":
        return Worked(say("margin.required", margin=least))
    return None


def opposed(ask: AskRule, desk: Desk) -> Worked | None:
    """Two rolls, taken to be successes."""
    rolls = ask.every("roll")
    if len(rolls) != 2 or ask.facet in ("failures", "lone") or not set(rolls) <= set(_FACES[:-1]):
        return None
    sure = Stakes(Check(), _FACES[-1], target=_FACES[-1])
    best = winner([EclipsePhase().judge(sure, roll, desk.settings) for roll in rolls])
    if best is None:
        return Worked(desk.game_says("opposed.tie", roll=rolls[0]))
    return Worked(desk.game_says("opposed.winner", winner=rolls[best], loser=rolls[1 - best]))


def aptitude(ask: AskRule, desk: Desk) -> Worked | None:
    named = [trait for trait in ask.traits if trait in APTITUDES]
    scores = ask.every("score") or [desk.sheet.scores[t] for t in named if t in desk.sheet.scores]
    times = ask.first("times")
    if not scores or len(scores) < len(named):
        return None
    if len(scores) == 2 and times is None:
        working = " + ".join(map(str, scores))
        return Worked(desk.game_says("aptitude.score", score=sum(scores), working=working))
    if times is None and ask.facet != "bare":
        return None
    working = f"{scores[0]} × {times or 1}"
    return Worked(desk.game_says("aptitude.score", score=scores[0] * (times or 1), working=working))


def defaulting(ask: AskRule, desk: Desk) -> Worked | None:
    say, score = desk.game_says, ask.first("score")
    skills = [trait for trait in ask.traits if trait in LINKED_APTITUDE]
    if ask.facet == "substitute":
        known = [desk.sheet.scores[skill] for skill in skills if skill in desk.sheet.scores]
        if score is None and len(known) != 1:
            return None
        score = known[0] if score is None else score
        value = situations_in_force(desk.settings)["substitute"].value
        line = say("defaulting.substitute", target=score + value, score=score, value=signed(value))
        return Worked(line, "memo", ("substitute",))
    if not skills:
        return None if score is None else Worked(say("defaulting.score", score=score))
    linked = LINKED_APTITUDE[skills[0]]
    names = {"skill": desk.trait(skills[0]), "aptitude": desk.trait(linked)}
    if skills[0] in NO_DEFAULT:
        return Worked(say("defaulting.complex", **names))
    if score is None and skills[0] not in desk.sheet.scores:
        score = desk.sheet.scores.get(linked)
    return Worked(
        say("defaulting.linked" if score is None else "defaulting.at", score=score, **names)
    )


def _judged(ask: AskRule, desk: Desk, least: int | None = None) -> tuple[int, int, Verdict] | None:
    """The question's roll, its target, and what the game says of them."""
    roll, score = ask.first("roll"), score_of(ask, desk)
    if roll is None or score is None or roll not in _FACES:
        return None
    target = score + clamp(sum(bare_modifiers(ask)), figures.MODIFIER_CAP)
    return roll, target, judge(Stakes(Check(margin=least), score, target=target), roll, book=False)


def _verdict(roll: int, target: int, verdict: Verdict, desk: Desk) -> str:
    grade = desk.game_says(f"grade.{verdict.grade}")
    return capitalised(
        desk.game_says("test.verdict", grade=grade, roll=f"{roll:02}", target=target)
    )
