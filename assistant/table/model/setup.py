"""What a table has chosen: its language, game, GM and house rules."""

from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from assistant.messages import Sender
from locales import DEFAULT_LANGUAGE
from rules.games import DEFAULT_GAME
from rules.rulings import Settings

Value = TypeVar("Value")


class Setup(Struct, frozen=True):
    language: str = DEFAULT_LANGUAGE
    game: str = DEFAULT_GAME
    game_master: Sender | None = None
    settings: dict[str, Settings] = {}  # By game: trying another one loses nothing.
    rulings: tuple[str, ...] = ()
    words: dict[str, str] = {}
    backstage_rules: dict[str, str] = {}  # Rulings and situations made in private: who by.
    own_games: dict[str, str] = {}  # By name, the id of the latest version of each.

    def without_rules(self, names: set[str]) -> "Setup":
        if not names:
            return self
        settings = {
            game: replace(theirs, situations=_without(theirs.situations, names))
            for game, theirs in self.settings.items()
        }
        return replace(
            self,
            settings={game: theirs for game, theirs in settings.items() if theirs != Settings()},
            rulings=tuple(ruling for ruling in self.rulings if ruling not in names),
            backstage_rules=_without(self.backstage_rules, names),
        )


def _without(items: dict[str, Value], keys: set[str]) -> dict[str, Value]:
    return {key: value for key, value in items.items() if key not in keys}
