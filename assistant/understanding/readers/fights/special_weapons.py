"""Lines of a sheet that have damage and are no attack: added dice, and spells with a save."""

import locales
from assistant.requests.base import Who
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.lexicon.tokens import fold
from rules.sheet import Weapon


def named_weapons(who: Who, sentence: Sentence) -> list[Weapon]:
    names = {name for piece in sentence.find(Sense.WEAPON) for name in piece.senses[Sense.WEAPON]}
    return [weapon for weapon in sentence.context.sheet_of(who).weapons if weapon.name in names]


def is_added(weapon: Weapon, sentence: Sentence) -> bool:
    """« Attaque sournoise » adds its dice to another weapon's."""
    return "added" in kinds_named(weapon.name, sentence)


def save_against(weapon: Weapon, sentence: Sentence) -> str | None:
    """The saving throw that its targets make, in place of an attack roll."""
    saves = sentence.game.saves.values()
    return next((kind for kind in kinds_named(weapon.name, sentence) if kind in saves), None)


def kinds_named(text: str, sentence: Sentence) -> list[str]:
    """The game's lists of weapons and spells that have a name within a text."""
    roster, name = sentence.context.roster, f" {fold(text).replace(',', ' ')} "
    listed = locales.terms(roster.language, roster.game, "weapons")
    return [kind for kind, words in listed.items() if any(f" {fold(it)} " in name for it in words)]
