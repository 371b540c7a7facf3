"""Eclipse Phase, first edition. Its tests are all in `game.toml`; its fights need code."""

from functools import cached_property

from rules.game import Game
from rules.games.eclipse_phase.combat import (
    EclipsePhaseCombat,
    damage_bonus,
    death_rating,
    lucidity,
    threshold,
)
from rules.games.eclipse_phase.figures import COMBAT
from rules.sheet import Sheet


class EclipsePhase(Game):
    @cached_property
    def combat(self) -> EclipsePhaseCombat:
        return EclipsePhaseCombat()

    def derived(self, sheet: Sheet) -> dict[str, int]:
        found = {}
        if durability := sheet.scores.get("durability"):
            found["wound_threshold"] = threshold(durability)
            found["death_rating"] = death_rating(durability)
        if willpower := sheet.scores.get("wil"):
            found["lucidity"] = lucidity(willpower)
            found["trauma_threshold"] = threshold(lucidity(willpower))
            found["insanity_rating"] = lucidity(willpower) * COMBAT.insanity
        if somatics := sheet.scores.get("som"):
            found["damage_bonus"] = damage_bonus(somatics)
        return found
