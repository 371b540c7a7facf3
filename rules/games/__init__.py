"""Every game, under the id that also names its folders in `rules/` and `locales/`."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pkgutil import get_data

import tomli

from rules.definition import RawDefinition
from rules.game import Game

DEFAULT_GAME = "eclipse_phase"
_BLANK = "dice_only"  # It has no rules answers and no importers.

# In the order in which they are listed, each with its class if its file cannot say everything.
_SHIPPED = {
    "eclipse_phase": "EclipsePhase",
    "indecises": "Indecises",
    "eclipse_phase_2": None,
    "dnd5": None,
    "d100_horror": None,
    "cof2": None,
    "pbta": None,
    "dice_only": None,
}
SHIPPED = tuple(_SHIPPED)


class GameLibrary(Mapping[str, Game]):
    """A game is read when it is first asked for, so a table pays for its own alone."""

    def __init__(self) -> None:
        self._loaded: dict[str, Game] = {}
        self._extended: dict[str, str] = {}

    def __getitem__(self, game: str) -> Game:
        if game not in self._loaded:
            self._loaded[game] = class_of(game)(document_of(game))
        return self._loaded[game]

    def add(self, game: str, rules: Game, extends: str | None) -> None:
        """A table's own game can then be looked up. It is not listed with the shipped ones."""
        self._loaded[game] = rules
        self._extended[game] = extends or _BLANK

    def folder_of(self, game: str) -> str:
        """The shipped game whose rules answers and importers serve this one."""
        return self._extended.get(game, game)

    def __contains__(self, game: object) -> bool:
        return game in _SHIPPED or game in self._loaded

    def __iter__(self) -> Iterator[str]:
        return iter(_SHIPPED)

    def __len__(self) -> int:
        return len(_SHIPPED)


@cache
def document_of(game: str) -> RawDefinition:
    return tomli.loads((get_data(__name__, f"{game}/game.toml") or b"").decode())


def class_of(game: str) -> type[Game]:
    name = _SHIPPED[game]
    return getattr(import_module(f"{__name__}.{game}"), name) if name else Game


GAMES = GameLibrary()
