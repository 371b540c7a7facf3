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


def following_the_level(sheet: Sheet, level: int, game: Definition) -> dict[str, int]:
    """The scores that a new level changes: those that are just an aptitude and proficiency."""
    if not game.levels or LEVEL not in sheet.scores:
        return {}
    later = replace(sheet, scores=sheet.scores | {LEVEL: level})
    rise = proficiency(later, game) - proficiency(sheet, game)
    skills = [key for key, it in game.skills.items() if it.aptitude and key in sheet.scores]
    scores = {}
    for skill, times in product(skills if rise else (), (1, 2)):
        with suppress(MissingScoreError):
            if sheet.scores[skill] == trained(skill, sheet, game, times):
                scores[skill] = sheet.scores[skill] + times * rise
    return scores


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
