"""From the traits of a check, and a sheet, to the score of a test."""

from msgspec import Struct
from msgspec.structs import replace

from rules.check import Check
from rules.definition import Definition, Skill
from rules.rulings import RefusedError
from rules.sheet import Sheet, split_field

_UNLISTED = Skill()


class Score(Struct, frozen=True):
    value: int | None
    missing: tuple[str, ...] = ()  # The traits whose score is not known.
    defaulted: str | None = None  # The aptitude that stands in for a skill.


def score_of(check: Check, sheet: Sheet, game: Definition) -> Score:
    parts = [Score(check.score)]
    if check.score is None:
        parts = [trait_score(trait, sheet, game) for trait in _traits(check, game)]
    if missing := tuple(trait for part in parts for trait in part.missing):
        return Score(None, missing)
    value = sum(part.value or 0 for part in parts) * check.times
    defaulted = next((part.defaulted for part in parts if part.defaulted), None)
    return Score(value // 2 if check.halved else value, defaulted=defaulted)


def trait_score(trait: str, sheet: Sheet, game: Definition) -> Score:
    """Its own score or, if it is not on the sheet, what the game puts in its place."""
    if trait in sheet.scores:
        return Score(_written(trait, sheet, game))
    skill = game.skills.get(split_field(trait)[0], _UNLISTED)
    if skill.needs_training and not sheet.scores.keys().isdisjoint(game.aptitudes):
        raise RefusedError("complex_skill", subject=trait)
    if skill.base is not None and sheet.scores:
        return Score(skill.base)
    if skill.aptitude in sheet.scores and not _adds_to_aptitude(skill, game):
        stand_in = _written(skill.aptitude, sheet, game) * skill.times // skill.divisor
        return Score(stand_in, defaulted=skill.aptitude)
    if game.scores.untrained is not None and sheet.scores and _can_be_untrained(trait, game):
        return Score(game.scores.untrained)
    return Score(None, (trait,))


def aptitudes_tested(check: Check, game: Definition) -> set[str]:
    skills = (split_field(trait)[0] for trait in check.traits)
    return {game.skills.get(skill, _UNLISTED).aptitude or skill for skill in skills}


def linked_skills(aptitude: str, sheet: Sheet, game: Definition) -> list[str]:
    """Those on the sheet whose score counts this aptitude's."""
    skills = ((trait, game.skills.get(split_field(trait)[0], _UNLISTED)) for trait in sheet.scores)
    return [
        trait for trait, it in skills if it.aptitude == aptitude and not _adds_to_aptitude(it, game)
    ]


def with_aptitude(sheet: Sheet, aptitude: str, score: int, game: Definition) -> Sheet:
    """Its linked skills move with it, point for point."""
    shift = score - sheet.scores[aptitude]
    moved = {it: max(0, sheet.scores[it] + shift) for it in linked_skills(aptitude, sheet, game)}
    return replace(sheet, scores=sheet.scores | moved | {aptitude: score})


def _written(trait: str, sheet: Sheet, game: Definition) -> int:
    if trait in game.pools or trait in game.gauges:
        return sheet.points_left(trait)
    average = game.scores.aptitude_average
    if average is not None and trait in game.aptitudes:
        return (sheet.scores[trait] - average) // 2
    return sheet.scores[trait]


def _traits(check: Check, game: Definition) -> tuple[str, ...]:
    """Where a skill adds to its aptitude, naming the skill is enough."""
    if len(check.traits) == 1:
        skill = game.skills.get(split_field(check.traits[0])[0], _UNLISTED)
        if _adds_to_aptitude(skill, game):
            return (skill.aptitude, *check.traits)
    return check.traits


def _adds_to_aptitude(skill: Skill, game: Definition) -> bool:
    return game.scores.skills_add_aptitude and bool(skill.aptitude) and not skill.includes_aptitude


def _can_be_untrained(trait: str, game: Definition) -> bool:
    """A word in no list may be a slip, and is asked about rather than given a score."""
    skill = game.skills.get(split_field(trait)[0])
    return skill is not None and not skill.includes_aptitude
