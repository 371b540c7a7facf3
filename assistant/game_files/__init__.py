"""A table's own game: one TOML file, read as data and never executed. See docs/games.md."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from assistant.game_files.errors import GameFileError
from rules.games import GAMES

if TYPE_CHECKING:
    from assistant.documents import Contents

__all__ = ["GameFileError", "is_a_game_file", "make_known"]

_TELLING_KEY = re.compile(r"^[ \t]*(mechanic|extends)[ \t]*=", re.MULTILINE)


def is_a_game_file(name: str, contents: "Contents") -> bool:
    """Some editors add `.txt` to a name, so the content can tell too."""
    return ".toml" in name.lower() or any(map(_TELLING_KEY.search, contents.pages[:1]))


def make_known(sources: Mapping[str, str]) -> None:
    """Let the rules and the words find a table's games by their ids. Raises `GameFileError`.

    An id is made from the file's content, so what one table adds changes no other's game.
    """
    for game, source in sources.items():
        if game not in GAMES:
            from assistant.game_files.reading import read_game

            read_game(source).register(game)
