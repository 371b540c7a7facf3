"""What this game's own code reads of its `game.toml`."""

from msgspec import Struct

from rules.game import Game
from rules.games import document_of


class CombatFigures(Struct, frozen=True):
    initiative_divisor: int
    damage_by_margin: tuple[tuple[int, int], ...]
    damage_bonus_divisor: int
    muscle_powered: tuple[str, ...]
    energy_skills: tuple[str, ...]
    threshold_divisor: int
    lucidity_per_willpower: int
    biomorph_death: float
    synthmorph_death: int
    insanity: int
    traumas_per_disorder: int


_GAME = Game(document_of("eclipse_phase"))
_SKILLS = _GAME.definition.skills

COMBAT = _GAME.section("combat", CombatFigures)
RANGED_SKILLS = frozenset(key for key, skill in _SKILLS.items() if skill.use == "ranged")
MUSCLE_POWERED = frozenset(
    {*COMBAT.muscle_powered, *(key for key, skill in _SKILLS.items() if skill.use == "melee")}
)
