"""Every game, under the id that also names its folders in `rules/` and `locales/`."""

from rules.game import Game
from rules.games.eclipse_phase import EclipsePhase
from rules.games.indecises import Indecises

DEFAULT_GAME = "eclipse_phase"
GAMES: dict[str, Game] = {"eclipse_phase": EclipsePhase(), "indecises": Indecises()}
