"""Worked answers about a fight."""

from rules.answers.game_in_play import GameInPlay
from rules.answers.lines import Signed, line
from rules.answers.question_values import QuestionValues, Worked
from rules.attacks import Hit
from rules.check import Check
from rules.dice import Dice, Throw
from rules.games.eclipse_phase.answers import modifiers
from rules.games.eclipse_phase.answers.targets import GAME, MARKS
from rules.games.eclipse_phase.combat import (
    EclipsePhaseCombat,
    damage_bonus,
    death_rating,
    lucidity,
    threshold,
)
from rules.games.eclipse_phase.figures import COMBAT
from rules.rulings import Verdict
from rules.sheet import Sheet, Weapon

_COMBAT = EclipsePhaseCombat()


def death(given: QuestionValues, table: GameInPlay) -> Worked | None:
    down = _durability(given)
    if given.facet != "death" or not down:
        return None
    biomorph, synthmorph = death_rating(down), down * COMBAT.synthmorph_death
    return Worked(line("wounds.death", down=down, biomorph=biomorph, synthmorph=synthmorph))


def marks_from_a_blow(given: QuestionValues, table: GameInPlay) -> Worked | None:
    mark, capacity = _capacity(given)
    limit = given.one("threshold") or (threshold(capacity) if capacity else None)
    blow = given.one("stress") or given.one("damage")
    if not (blow and limit):
        return None
    _take_the_subject(given)
    key = f"{mark}.from_blow" if blow >= limit else f"{mark}.no_mark"
    return Worked(line(key, count=blow // limit, blow=blow, threshold=limit))


def marks_threshold(given: QuestionValues, table: GameInPlay) -> Worked | None:
    mark, capacity = _capacity(given)
    if not capacity or given.facet not in ("threshold", "trauma_threshold"):
        return None
    _take_the_subject(given)
    return Worked(line(f"{mark}.threshold", threshold=threshold(capacity), capacity=capacity))


def marks_penalty(given: QuestionValues, table: GameInPlay) -> Worked | None:
    """« Une blessure », alone, is more often the subject than a count."""
    marks = sum(sum(given.every(mark)) for mark in MARKS)
    is_counted = marks > 1 or (marks and (given.facet == "penalty" or "score" in given.roles()))
    return modifiers.total(given, table) if is_counted else None


def damage_taken(given: QuestionValues, table: GameInPlay) -> Worked | None:
    dealt = given.one("damage")
    if dealt is None or not {"armour", "margin"} & set(given.roles()):
        return None
    hit = _hit(given, dealt)
    raised = " + ".join(map(str, (dealt, *(bonus.value for bonus in hit.bonuses))))
    return Worked(line("damage.taken", count=hit.amount, dealt=raised, armour=hit.armour))


def armour_left(given: QuestionValues, table: GameInPlay) -> Worked | None:
    armour, penetration = given.one("armour"), given.one("penetration")
    if armour is None or not penetration or given.facet == "critical" or "margin" in given.roles():
        return None
    left = _hit(given, 0).armour
    return Worked(line("damage.armour", left=left, armour=armour, penetration=penetration))


def damage_for_margin(given: QuestionValues, table: GameInPlay) -> Worked | None:
    margin = given.one("margin")
    if margin is None or {"armour", "penetration"} & set(given.roles()):
        return None
    more = Signed(_hit(given, 0).amount)
    return Worked(line("damage.margin", more=more, margin=margin))


def fray(given: QuestionValues, table: GameInPlay) -> Worked | None:
    score = given.score()
    if score is None or given.facet != "fray":
        return None
    half = GAME.prepared(
        Check(score=score, halved=True), Sheet(), table.settings, opposed=True
    ).score
    return Worked(line("damage.fray", half=half, score=score))


def strength(given: QuestionValues, table: GameInPlay) -> Worked | None:
    score = given.score()
    if score is None or "som" not in given.traits:
        return None
    more = Signed(damage_bonus(score))
    return Worked(line("damage.strength", more=more, score=score))


def initiative(given: QuestionValues, table: GameInPlay) -> Worked | None:
    scores, gauges = given.every("score"), {mark: sum(given.every(mark)) for mark in MARKS}
    if len(scores) == 2:
        sheet = Sheet({"int": scores[0], "ref": scores[1]}, gauges=gauges)
    elif scores:
        return None
    elif given.facet == "wounds" and sum(gauges.values()) > 1:
        hindrance = _COMBAT.initiative(Sheet(gauges=gauges)).bonus
        return Worked(line("initiative.hindered", value=Signed(hindrance)))
    elif given.facet == "own" and {"int", "ref"} <= given.sheet.scores.keys():
        sheet = given.sheet
    else:
        return None
    bonus = Signed(_COMBAT.initiative(sheet).bonus)
    return Worked(line("initiative.dice", bonus=bonus))


def _take_the_subject(given: QuestionValues) -> None:
    """In « ça fait une blessure ? », the wound is what is asked, and no part of the sum."""
    for mark in MARKS:
        given.one(mark)


def _capacity(given: QuestionValues) -> tuple[str, int | None]:
    """The kind of mark that is asked about, and what its threshold is a share of."""
    if given.facet not in ("trauma_threshold", "insanity"):
        return "wounds", _durability(given)
    willpower = given.one("score") or given.sheet.scores.get("wil")
    return "traumas", given.one("lucidity") or (lucidity(willpower) if willpower else None)


def _durability(given: QuestionValues) -> int | None:
    return given.one("durability") or given.sheet.scores.get("durability")


def _hit(given: QuestionValues, dealt: int) -> Hit:
    dice = Dice((), dealt)
    weapon = Weapon("", "kinetic_weapons", dice, given.one("penetration") or 0)
    critical = given.facet == "critical"
    verdict = Verdict("success", True, critical=critical, margin=given.one("margin"))
    target = Sheet({"kinetic_armour": given.one("armour") or 0})
    return _COMBAT.hit(weapon, Throw(dice, ()), verdict, Sheet(), target)
