"""Worked answers about which score is rolled."""

from rules.answers.game_in_play import GameInPlay
from rules.answers.lines import Named, Signed, line
from rules.answers.question_values import QuestionValues, Worked
from rules.games.eclipse_phase.answers.targets import GAME

_SKILLS = GAME.definition.skills


def aptitude(given: QuestionValues, table: GameInPlay) -> Worked | None:
    named, known = (
        [trait for trait in given.traits if trait in GAME.definition.aptitudes],
        given.sheet.scores,
    )
    scores = given.every("score") or [known[trait] for trait in named if trait in known]
    times = given.one("times")
    if len(scores) < len(named):
        return None
    if len(scores) == 2 and times is None:
        working = " + ".join(map(str, scores))
        return Worked(line("aptitude.score", score=sum(scores), working=working))
    if len(scores) != 1 or (times is None and given.facet != "bare"):
        return None
    working = f"{scores[0]} × {times or 1}"
    return Worked(line("aptitude.score", score=scores[0] * (times or 1), working=working))


def substitute(given: QuestionValues, table: GameInPlay) -> Worked | None:
    known = given.sheet.scores
    scores = given.every("score") or [known[skill] for skill in _skills(given) if skill in known]
    if given.facet != "substitute" or len(scores) != 1:
        return None
    score, value = scores[0], table.situations["substitute"].value
    said = line("defaulting.substitute", target=score + value, score=score, value=Signed(value))
    return Worked(said, "memo", ("substitute",))


def defaulting(given: QuestionValues, table: GameInPlay) -> Worked | None:
    score, skills = given.one("score"), _skills(given)
    if given.facet == "substitute":
        return None
    if not skills:
        return None if score is None else Worked(line("defaulting.score", score=score))
    linked = _SKILLS[skills[0]].aptitude or ""
    names = {"skill": Named(skills[0]), "aptitude": Named(linked)}
    if _SKILLS[skills[0]].needs_training:
        return Worked(line("defaulting.complex", **names))
    if score is None and skills[0] not in given.sheet.scores:
        score = given.sheet.scores.get(linked)
    key = "defaulting.linked" if score is None else "defaulting.at"
    return Worked(line(key, score=score, **names))


def _skills(given: QuestionValues) -> list[str]:
    return [trait for trait in given.traits if trait in _SKILLS]
