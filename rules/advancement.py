"""What it costs to raise a trait or a counter."""

from rules.definition import Advancement, Definition
from rules.rulings import RefusedError
from rules.scores import linked_skills, trait_score
from rules.sheet import Sheet, split_field


def score_now(trait: str, sheet: Sheet, game: Definition) -> int | None:
    """A new skill starts at its aptitude, even one that cannot be rolled untrained."""
    if trait in game.counters:
        return sheet.counted(trait)
    if trait in sheet.scores:
        return sheet.scores[trait]
    skill = game.skills.get(split_field(trait)[0])
    return sheet.scores.get(skill.aptitude) if skill else trait_score(trait, sheet, game).value


def price(trait: str, points: int, sheet: Sheet, game: Definition) -> int:
    """Prices go by the ego's own scores, whatever its morph adds."""
    rules = game.advancement
    assert rules is not None
    if trait in game.counters:
        if not (bought := game.counters[trait].bought_per_point):
            raise RefusedError("not_for_sale", subject=trait)
        return -(-points // bought)
    own = _own_score(trait, sheet, game)
    if trait in game.aptitudes:
        if own + points > rules.highest_aptitude:
            raise RefusedError("past_highest", subject=trait, number=rules.highest_aptitude)
        skills = (_own_score(skill, sheet, game) for skill in linked_skills(trait, sheet, game))
        dear = sum(_dear_points(score, points, rules) for score in skills)
        return points * rules.aptitude + dear * (rules.dear_skill - rules.skill)
    if trait in rules.others:
        return points * rules.others[trait]
    if trait in game.stats or trait in game.pools or trait in game.gauges:
        raise RefusedError("not_for_sale", subject=trait)
    if own + points > rules.highest_skill:
        raise RefusedError("past_highest", subject=trait, number=rules.highest_skill)
    dear = _dear_points(own, points, rules)
    return (points - dear) * rules.skill + dear * rules.dear_skill


def points_for(budget: int, trait: str, sheet: Sheet, game: Definition) -> int:
    """As many as it buys, and at least one."""
    if trait in game.counters:
        return max(1, budget * game.counters[trait].bought_per_point)
    points = 1
    while price(trait, points, sheet, game) < budget:
        if price(trait, points + 1, sheet, game) > budget:
            break
        points += 1
    return points


def _own_score(trait: str, sheet: Sheet, game: Definition) -> int:
    skill = game.skills.get(split_field(trait)[0])
    return (score_now(trait, sheet, game) or 0) - sheet.from_morph(
        skill.aptitude if skill else trait
    )


def _dear_points(score: int, points: int, rules: Advancement) -> int:
    return max(0, score + points - max(score, rules.dear_above))
