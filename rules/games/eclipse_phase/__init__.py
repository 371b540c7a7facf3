"""Eclipse Phase, first edition. Its tests are all in `game.toml`; its fights need code."""

from functools import cached_property

from rules.game import Game
from rules.games.eclipse_phase.combat import EclipsePhaseCombat


class EclipsePhase(Game):
    @cached_property
    def combat(self) -> EclipsePhaseCombat:
        return EclipsePhaseCombat()
