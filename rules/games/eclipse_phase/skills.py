"""The skills of `game.toml`, by what they do in a fight."""

from rules.game import Game
from rules.games import document_of

_GAME = Game(document_of("eclipse_phase"))

APTITUDES = _GAME.terms.aptitudes
LINKED_APTITUDE = {key: skill.aptitude for key, skill in _GAME.definition.skills.items()}
NO_DEFAULT = frozenset(key for key, it in _GAME.definition.skills.items() if it.needs_training)
RANGED_SKILLS = _GAME.terms.ranged
MUSCLE_POWERED = frozenset({*_GAME.terms.melee, "throwing_weapons"})
ENERGY_SKILLS = frozenset({"beam_weapons"})
