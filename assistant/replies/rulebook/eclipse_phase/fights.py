"""Worked answers about a fight."""

from assistant.replies.rulebook.desk import Desk, Worked
from assistant.replies.rulebook.eclipse_phase.verdicts import score_of
from assistant.replies.words import signed
from assistant.requests.rulebook import AskRule
from rules.check import Check, Modifier
from rules.dice import Dice, Throw
from rules.eclipse_phase import EclipsePhase, figures
from rules.eclipse_phase.combat import lucidity, threshold
from rules.eclipse_phase.verdicts import flipped
from rules.game import Hit
from rules.rulings import Verdict
from rules.sheet import Sheet, Weapon

_GAME = EclipsePhase()
_MARKS = ("wounds", "traumas")


def wounds(ask: AskRule, desk: Desk) -> Worked | None:
    say, mental = desk.game_says, ask.facet in ("trauma_threshold", "insanity")
    capacity = _lucidity(ask, desk) if mental else _durability(ask, desk)
    limit = ask.first("threshold") or (threshold(capacity) if capacity else None)
    blow = ask.first("stress") or ask.first("damage")
    if ask.facet == "death" and capacity:
        biomorph = -int(-capacity * figures.BIOMORPH_DEATH // 1)
        synthmorph = capacity * figures.SYNTHMORPH_DEATH
        return Worked(say("wounds.death", down=capacity, biomorph=biomorph, synthmorph=synthmorph))
    if blow and limit:
        count = blow // limit
        key = ("traumas" if mental else "wounds") + (".from_blow" if count else ".no_mark")
        return Worked(say(key, count=count, blow=blow, threshold=limit))
    # « Une blessure » is more often the subject than a count.
    if sum(ask.every("wounds") + ask.every("traumas")) > 1 or ask.facet == "penalty":
        return _penalty(ask, desk)
    if capacity and ask.facet in ("threshold", "trauma_threshold"):
        key = "traumas.threshold" if mental else "wounds.threshold"
        return Worked(say(key, threshold=threshold(capacity), capacity=capacity))
    return None


def damage(ask: AskRule, desk: Desk) -> Worked | None:
    say, dealt, armour = desk.game_says, ask.first("damage"), ask.first("armour")
    penetration = ask.first("penetration") or 0
    if dealt is not None and (armour is not None or ask.first("margin")):
        hit = _hit(ask, dealt)
        total = hit.amount + hit.armour if hit.amount else dealt
        return Worked(say("damage.taken", count=hit.amount, dealt=total, armour=hit.armour))
    if armour is not None and penetration:
        left = _hit(ask, 0).armour
        return Worked(say("damage.armour", left=left, armour=armour, penetration=penetration))
    if (margin := ask.first("margin")) is not None:
        return Worked(say("damage.margin", more=signed(_hit(ask, 0).amount), margin=margin))
    score = score_of(ask, desk)
    if score is not None and ask.facet == "fray":
        check = Check(score=score, halved=True)
        half = _GAME.stakes(check, Sheet(), desk.settings, opposed=True).score
        return Worked(say("damage.fray", half=half, score=score))
    if score is not None and "som" in ask.traits:
        more = signed(score // figures.DAMAGE_BONUS_DIVISOR)
        return Worked(say("damage.strength", more=more, score=score))
    return None


def initiative(ask: AskRule, desk: Desk) -> Worked | None:
    scores, gauges = ask.every("score"), {mark: sum(ask.every(mark)) for mark in _MARKS}
    if len(scores) == 2:
        dice = _GAME.combat.initiative(Sheet({"int": scores[0], "ref": scores[1]}, gauges=gauges))
        return Worked(desk.game_says("initiative.dice", bonus=signed(dice.bonus)))
    if ask.facet == "wounds" and sum(gauges.values()) > 1:
        hindrance = _GAME.combat.initiative(Sheet(gauges=gauges)).bonus
        return Worked(desk.game_says("initiative.hindered", value=signed(hindrance)))
    if ask.facet == "own" and {"int", "ref"} <= desk.sheet.scores.keys():
        bonus = signed(_GAME.combat.initiative(desk.sheet).bonus)
        return Worked(desk.game_says("initiative.dice", bonus=bonus))
    return None


def moxie(ask: AskRule, desk: Desk) -> Worked | None:
    roll = ask.first("roll")
    if ask.facet != "flip" or roll is None or roll not in _GAME.terms.faces[3:]:
        return None
    return Worked(desk.game_says("moxie.flip", roll=f"{roll:02}", flipped=f"{flipped(roll):02}"))


def _penalty(ask: AskRule, desk: Desk) -> Worked | None:
    say, counts = desk.game_says, {mark: sum(ask.every(mark)) for mark in _MARKS}
    modifiers = tuple(Modifier(mark, count) for mark, count in counts.items() if count)
    if not modifiers:
        return None
    stakes = _GAME.stakes(
        Check(score=0, modifiers=modifiers), Sheet(), desk.settings, opposed=False
    )
    parts = [say(f"{m.situation}.count", count=m.count) for m in modifiers]
    marks = parts[0] if len(parts) == 1 else say("marks.both", wounds=parts[0], traumas=parts[1])
    return Worked(say("marks.penalty", total=signed(stakes.modifier), marks=marks), "", _MARKS)


def _durability(ask: AskRule, desk: Desk) -> int | None:
    return ask.first("durability") or desk.sheet.scores.get("durability")


def _lucidity(ask: AskRule, desk: Desk) -> int | None:
    willpower = ask.first("score") or desk.sheet.scores.get("wil")
    return ask.first("lucidity") or (lucidity(willpower) if willpower else None)


def _hit(ask: AskRule, dealt: int) -> Hit:
    dice = Dice((), dealt)
    weapon = Weapon("", "kinetic_weapons", dice, ask.first("penetration") or 0)
    verdict = Verdict("success", True, critical=ask.facet == "critical", margin=ask.first("margin"))
    target = Sheet({"kinetic_armour": ask.first("armour") or 0})
    return _GAME.combat.hit(weapon, Throw(dice, ()), verdict, Sheet(), target)
