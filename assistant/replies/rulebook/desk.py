"""What an answer is worked out from."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

import locales
from assistant.replies.words import Words
from rules.games import GAMES
from rules.rulings import Settings
from rules.sheet import Sheet
from rules.situations import Situation, with_house_values


class Desk(Struct, frozen=True):
    """The table, as far as it changes an answer."""

    language: str
    game: str
    settings: Settings = Settings()
    rulings: tuple[str, ...] = ()
    sheet: Sheet = Sheet()  # The asker's.

    @property
    def words(self) -> Words:
        return Words(self.language, self.game)

    @property
    def say(self) -> locales.Catalogue:
        return locales.catalogue(self.language, "rulebook")

    @property
    def game_says(self) -> locales.Catalogue:
        return locales.catalogue(self.language, f"{self.game}/rulebook")

    @property
    def game_name(self) -> str:
        return self.words.name("game", "name")

    @property
    def situations(self) -> Mapping[str, Situation]:
        return with_house_values(GAMES[self.game].terms.situations, self.settings.situations)

    def trait(self, trait: str) -> str:
        return self.words.term(trait)

    def situation(self, key: str) -> str:
        return self.words.name("situations", key)


def listed(items: Iterable[str]) -> str:
    return ", ".join(items)
