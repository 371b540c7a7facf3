"""Files from other tools. Each game brings its own importers: see `rules/importing.py`."""

from collections.abc import Collection

from assistant.requests.characters import WriteSheet
from assistant.sheets.files.errors import check_figures, require_game
from assistant.sheets.statblock.naming import as_a_name, listed_trait
from assistant.sheets.statblock.reader import request_of
from assistant.sheets.statblock.weapons import damage_of
from assistant.sheets.vocabulary import SheetVocabulary
from rules.dice import Dice
from rules.games import GAMES
from rules.importing import importers_of
from rules.sheet import with_field


def read(text: str, keys: Collection[str], words: SheetVocabulary) -> WriteSheet | None:
    """None if no importer knows the file. `keys` are those of its JSON object, if it is one."""
    others = (game for game in GAMES if keys and game != words.game)
    for game in (words.game, *others):
        for importer in importers_of(game):
            if importer.recognises(text, keys):
                require_game(game, words.game, words.language)
                request = request_of(importer.read(text, _Names(words)))
                check_figures(request.sheet, signed=words.terms.signed_scores)
                return request
    return None


class _Names:
    def __init__(self, words: SheetVocabulary) -> None:
        self._words = words

    def known(self, name: str) -> str | None:
        trait = self._words.trait(name)
        return trait if trait and self._words.is_id(trait) else None

    def trait(self, name: str, field: str | None = None) -> str:
        name, field = name.strip(), (field or "").strip()
        known, _ = listed_trait(name, [field] if field else [], self._words)
        return known or with_field(as_a_name(name), field)

    def counter(self, name: str) -> str | None:
        return self._words.counter(name)

    def morph(self, name: str) -> str:
        return self._words.morph(name)

    def weapon_skill(self, weapon: str) -> str | None:
        return self._words.weapon_skill(weapon)

    def damage(self, formula: str) -> Dice | None:
        return damage_of(formula)
