"""What the importers of this game share."""

from rules.games import GAMES
from rules.games.eclipse_phase.combat import damage_bonus
from rules.games.eclipse_phase.figures import MUSCLE_POWERED
from rules.importing import Names, SavedNumber, SheetBuilder, number
from rules.sheet import Morph, Weapon, split_field

HIGHEST_APTITUDE = 40


class Builder:
    def __init__(self, names: Names, name: str | None, *, npc: bool = False) -> None:
        self.names = names
        self.built = SheetBuilder(name or "", npc)
        self.leave = self.built.unread.append

    def aptitude(self, abbreviation: str) -> int:
        return self.built.scores.get(self.names.known(abbreviation.upper()) or "", 0)

    def linked_aptitude(self, trait: str) -> int | None:
        skill = GAMES["eclipse_phase"].definition.skills.get(split_field(trait)[0])
        return self.aptitude(skill.aptitude) if skill and skill.aptitude else None

    def set_aptitude(self, abbreviation: str, score: int) -> None:
        if aptitude := self.names.known(abbreviation.upper()):
            self.built.scores[aptitude] = max(0, min(score, HIGHEST_APTITUDE))

    def wear(self, name: str | None, bonuses: dict[str, SavedNumber] | None = None) -> None:
        """The morph whose bonuses the scores already count. Unsaid, they are the book's."""
        given = ((self.names.known(key.upper()), number(it)) for key, it in (bonuses or {}).items())
        if name and name.strip():
            added = {aptitude: bonus for aptitude, bonus in given if aptitude and bonus}
            self.built.morph = Morph(self.names.morph(name), added)

    def damage_bonus(self, skill: str | None) -> int:
        muscle = self.aptitude("som") if split_field(skill or "")[0] in MUSCLE_POWERED else 0
        return damage_bonus(muscle)

    def set_stats(self, *, armour: tuple[int, int] = (0, 0), **stats: int) -> None:
        """A stat of 0 is one that the character lacks, as an infomorph lacks Durability."""
        given = stats | {"energy_armour": armour[0], "kinetic_armour": armour[1]}
        self.built.scores |= {stat: score for stat, score in given.items() if score > 0}

    def add_weapon(
        self,
        name: str,
        skill: str | None,
        formula: SavedNumber,
        penetration: SavedNumber,
        *,
        less: int = 0,
        magazine: SavedNumber = 0,
    ) -> None:
        """`less` takes the wielder's own bonus back out of a formula that includes it."""
        damage = self.names.damage(str(formula))
        skill = skill or self.names.weapon_skill(name)
        if not (damage and skill and name.strip()):
            self.leave(name)
            return
        ignored, rounds = abs(number(penetration)), max(0, number(magazine))
        self.built.weapons.append(Weapon(name.strip(), skill, damage - less, ignored, rounds))
