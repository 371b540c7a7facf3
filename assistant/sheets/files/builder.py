"""What the importers of other tools' Eclipse Phase files share."""

from msgspec.structs import replace

from assistant.limits import LARGEST_NUMBER
from assistant.requests.characters import WriteSheet
from assistant.sheets.files.errors import require_game
from assistant.sheets.statblock.draft import ARMOURS, Draft
from assistant.sheets.statblock.lexicon import Lexicon
from assistant.sheets.statblock.naming import capitalised, listed_trait
from assistant.sheets.statblock.weapons import damage_of
from rules.games.eclipse_phase.figures import DAMAGE_BONUS_DIVISOR
from rules.games.eclipse_phase.skills import MUSCLE_POWERED
from rules.sheet import Weapon, split_field, with_field

GAME = "eclipse_phase"
HIGHEST_APTITUDE = 40

Figure = int | float | str | None
"""These tools save a number in any of these forms."""


def number(*figures: Figure) -> int:
    """The sum of the figures, where a blank counts for nothing."""
    total = 0
    for figure in figures:
        try:
            total += int(figure or 0)
        except ValueError:
            continue
    return total


class Builder:
    def __init__(self, words: Lexicon, name: str | None, *, npc: bool = False) -> None:
        require_game(GAME, words.game, words.language)
        self.words, self._npc = words, npc
        self._draft = Draft(words)
        self._draft.name = (name or "").strip()
        self._gauges: dict[str, int] = {}
        self.scores, self.leave = self._draft.scores, self._draft.leave

    def request(self) -> WriteSheet:
        read = self._draft.request()
        return replace(read, sheet=replace(read.sheet, gauges=self._gauges), npc=self._npc)

    def aptitude(self, abbreviation: str) -> int:
        return self.scores.get(self.words.abbreviated(abbreviation) or "", 0)

    def set_aptitude(self, abbreviation: str, score: int) -> None:
        if aptitude := self.words.abbreviated(abbreviation):
            self.scores[aptitude] = max(0, min(score, HIGHEST_APTITUDE))

    def damage_bonus(self, skill: str | None) -> int:
        muscle = self.aptitude("som") if split_field(skill or "")[0] in MUSCLE_POWERED else 0
        return muscle // DAMAGE_BONUS_DIVISOR

    def trait(self, name: str, field: str | None = None) -> str:
        """A name that the game does not list is a free trait."""
        name, field = name.strip(), (field or "").strip()
        known, _ = listed_trait(name, [field] if field else [], self.words)
        return known or with_field(capitalised(name), field)

    def set_skill(self, trait: str, score: int, specialisation: str | None = None) -> None:
        if not (trait and 0 <= score <= LARGEST_NUMBER):
            self.leave(f"{trait} {score}")
            return
        self.scores[trait] = score
        if specialisation and specialisation.strip():
            self._draft.specialisations[trait] = specialisation.strip()

    def set_stats(self, *, armour: tuple[int, int] = (0, 0), **stats: int) -> None:
        """A stat of 0 is one that the character lacks, as an infomorph lacks Durability."""
        given = stats | dict(zip(ARMOURS, armour, strict=True))
        self.scores |= {stat: score for stat, score in given.items() if 0 < score <= LARGEST_NUMBER}

    def set_gauges(self, **gauges: int) -> None:
        self._gauges |= {
            name: level for name, level in gauges.items() if 0 < level <= LARGEST_NUMBER
        }

    def add_weapon(
        self, name: str, skill: str | None, formula: Figure, penetration: Figure, less: int = 0
    ) -> None:
        """`less` takes the wielder's own bonus back out of a formula that includes it."""
        damage = damage_of(str(formula))
        skill = skill or self.words.weapon_skill(name)
        if not (damage and skill and name.strip()):
            self.leave(name)
            return
        damage = replace(damage, bonus=damage.bonus - less)
        ignored = min(abs(number(penetration)), LARGEST_NUMBER)
        self._draft.weapons.append(Weapon(name.strip(), skill, damage, ignored))
