"""What follows from a character's level, and the scores that are taken without a roll."""

from contextlib import suppress
from itertools import product

from msgspec.structs import replace

from rules.definition import Definition
from rules.rulings import MissingScoreError, required
from rules.scores import trait_score
from rules.sheet import Sheet

LEVEL, PROFICIENCY = "level", "proficiency"


def proficiency(sheet: Sheet, game: Definition) -> int:
    assert game.levels is not None
    return game.levels.proficiency + (required(sheet, LEVEL) - 1) // game.levels.rises_every


def trained(skill: str, sheet: Sheet, game: Definition, times: int) -> int:
    """The score of a skill whose aptitude gains the proficiency bonus so many times."""
    aptitude = game.skills[skill].aptitude
    bonus = trait_score(aptitude, sheet, game).value
    if bonus is None:
        raise MissingScoreError(aptitude)
    return bonus + times * proficiency(sheet, game)


def following_the_level(sheet: Sheet, level: int, game: Definition) -> Sheet:
    """What a new level changes: the figures that are just an aptitude and proficiency."""
    if not game.levels or LEVEL not in sheet.scores:
        return Sheet()
    later = replace(sheet, scores=sheet.scores | {LEVEL: level})
    if not (rise := proficiency(later, game) - proficiency(sheet, game)):
        return Sheet()
    skills = [key for key, it in game.skills.items() if it.aptitude and key in sheet.scores]
    scores = {}
    for skill, times in product(skills, (1, 2)):
        with suppress(MissingScoreError):
            if sheet.scores[skill] == trained(skill, sheet, game, times):
                scores[skill] = sheet.scores[skill] + times * rise
    bonuses = (trait_score(aptitude, sheet, game).value for aptitude in game.aptitudes)
    proficient = {bonus + proficiency(sheet, game) for bonus in bonuses if bonus is not None}
    for key, base in game.levels.also_raises.items():
        if key in sheet.scores and sheet.scores[key] - base in proficient:
            scores[key] = sheet.scores[key] + rise
    weapons = (it for it in sheet.weapons if it.bonus in proficient)
    return Sheet(scores, weapons=tuple(replace(it, bonus=(it.bonus or 0) + rise) for it in weapons))


def worked_out(sheet: Sheet, game: Definition) -> dict[str, int]:
    """Those figures that the sheet does not give, and has what it takes for."""
    figures = {}
    for key, stat in game.stats.items():
        if stat.passive and (bonus := trait_score(stat.passive, sheet, game).value) is not None:
            figures[key] = stat.base + bonus
    if game.levels:
        with suppress(MissingScoreError):
            figures[PROFICIENCY] = proficiency(sheet, game)
    return {key: figure for key, figure in figures.items() if key not in sheet.scores}
