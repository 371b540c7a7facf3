"""A game as one table plays it: all that can change an answer."""

from collections.abc import Mapping

from msgspec import Struct

from rules.game import Game
from rules.rulings import Settings
from rules.sheet import Sheet
from rules.situations import Situation


class GameInPlay(Struct, frozen=True):
    game: Game
    settings: Settings = Settings()
    sheet: Sheet = Sheet()  # The asker's.

    @property
    def situations(self) -> Mapping[str, Situation]:
        return self.game.situations(self.settings)
