"""Worked answers about which score is rolled."""

from assistant.replies.rulebook.desk import Desk
from assistant.replies.rulebook.givens import Givens, Worked
from assistant.replies.words import signed
from rules.games.eclipse_phase.skills import APTITUDES, LINKED_APTITUDE, NO_DEFAULT


def aptitude(given: Givens, desk: Desk) -> Worked | None:
    named, known = [trait for trait in given.traits if trait in APTITUDES], given.sheet.scores
    scores = given.every("score") or [known[trait] for trait in named if trait in known]
    times = given.one("times")
    if len(scores) < len(named):
        return None
    if len(scores) == 2 and times is None:
        working = " + ".join(map(str, scores))
        return Worked(desk.game_says("aptitude.score", score=sum(scores), working=working))
    if len(scores) != 1 or (times is None and given.facet != "bare"):
        return None
    working = f"{scores[0]} × {times or 1}"
    return Worked(desk.game_says("aptitude.score", score=scores[0] * (times or 1), working=working))


def substitute(given: Givens, desk: Desk) -> Worked | None:
    known = given.sheet.scores
    scores = given.every("score") or [known[skill] for skill in _skills(given) if skill in known]
    if given.facet != "substitute" or len(scores) != 1:
        return None
    score, value = scores[0], desk.situations["substitute"].value
    line = desk.game_says(
        "defaulting.substitute", target=score + value, score=score, value=signed(value)
    )
    return Worked(line, "memo", ("substitute",))


def defaulting(given: Givens, desk: Desk) -> Worked | None:
    say, score, skills = desk.game_says, given.one("score"), _skills(given)
    if given.facet == "substitute":
        return None
    if not skills:
        return None if score is None else Worked(say("defaulting.score", score=score))
    linked = LINKED_APTITUDE[skills[0]]
    names = {"skill": desk.trait(skills[0]), "aptitude": desk.trait(linked)}
    if skills[0] in NO_DEFAULT:
        return Worked(say("defaulting.complex", **names))
    if score is None and skills[0] not in given.sheet.scores:
        score = given.sheet.scores.get(linked)
    key = "defaulting.linked" if score is None else "defaulting.at"
    return Worked(say(key, score=score, **names))


def _skills(given: Givens) -> list[str]:
    return [trait for trait in given.traits if trait in LINKED_APTITUDE]
