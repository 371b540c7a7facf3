"""An actor of the Foundry system `dnd5e`. It stores no bonus, so each is worked out."""

import msgspec

from rules.games.dnd5.importers.foundry_format import Actor, AttackBonus, CharacterClass, Gear
from rules.importing import Names, SheetBuilder, number
from rules.sheet import Weapon

_SKILLS = {
    "acr": "acrobatics",
    "ani": "animal_handling",
    "arc": "arcana",
    "ath": "athletics",
    "dec": "deception",
    "his": "history",
    "ins": "insight",
    "itm": "intimidation",
    "inv": "investigation",
    "med": "medicine",
    "nat": "nature",
    "prc": "perception",
    "prf": "performance",
    "per": "persuasion",
    "rel": "religion",
    "slt": "sleight_of_hand",
    "ste": "stealth",
    "sur": "survival",
}
_ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
# By way of counting: a base, and the abilities that add to it.
_UNARMOURED = {
    "default": (10, ["dex"]),
    "mage": (13, ["dex"]),
    "draconic": (13, ["dex"]),
    "unarmoredMonk": (10, ["dex", "wis"]),
    "unarmoredBarb": (10, ["dex", "con"]),
    "unarmoredBard": (10, ["dex", "cha"]),
}
_SHEET_FIGURES = ("abilities", "skills", "bonuses", "attributes.ac.bonus", "attributes.hp")


def read(text: str, names: Names) -> SheetBuilder:
    character = _Character(msgspec.json.decode(text, type=Actor, strict=False))
    actor = character.actor
    sheet = SheetBuilder(actor.name, npc=actor.type == "npc", scores=character.checks())
    for stat, score in (("hp", character.hit_points()), ("ac", character.armour_class())):
        if score > 0:
            sheet.scores[stat] = score
        else:
            sheet.unread.append(stat.upper())
    for name, gear in character.gear("weapon"):
        weapon = character.weapon(name, gear, names)
        attacks = (activity for activity in gear.activities.values() if activity.attack)
        has_more_dice = gear.damage.parts[1:] or any(it.damage.get("parts") for it in attacks)
        if weapon:
            sheet.weapons.append(weapon)
        if has_more_dice or not weapon:
            sheet.unread.append(f"{name} + 🎲" if weapon else name)
    # Foundry applies these as it runs, so the figures above are without them.
    effects = (*actor.effects, *(effect for item in actor.items for effect in item.effects))
    sheet.unread += [
        effect.name
        for effect in effects
        if not effect.disabled
        and any(it.key.removeprefix("system.").startswith(_SHEET_FIGURES) for it in effect.changes)
    ]
    return sheet


class _Character:
    def __init__(self, actor: Actor) -> None:
        self.actor, self._system = actor, actor.system
        classes = (item.system for item in actor.items if item.type == "class")
        self._classes = [msgspec.convert(it, CharacterClass, strict=False) for it in classes]
        self._level = sum(each.levels for each in self._classes)
        rank = max(self._level, int(self._system.details.cr or 0), 1)
        self._proficiency = (rank + 7) // 4

    def gear(self, kind: str) -> list[tuple[str, Gear]]:
        items = (item for item in self.actor.items if item.type == kind)
        return [(item.name, msgspec.convert(item.system, Gear, strict=False)) for item in items]

    def _modifier(self, ability: str) -> int:
        found = self._system.abilities.get(ability)
        return (number(found.value) - 10) // 2 if found else 0

    def _bonus(self, group: str, key: str) -> int:
        return number(self._system.bonuses.get(group, {}).get(key))

    def checks(self) -> dict[str, int]:
        """A save or a skill with nothing on top of its ability is left to default."""
        abilities = {key: it for key, it in self._system.abilities.items() if key in _ABILITIES}
        scores = {key: number(ability.value) for key, ability in abilities.items()}
        for key, ability in abilities.items():
            trained = int((ability.proficient or 0) * self._proficiency)
            if added := number(
                trained, ability.bonuses.get("save"), self._bonus("abilities", "save")
            ):
                scores[f"{key}_save"] = self._modifier(key) + added
        for key, skill in self._system.skills.items():
            trained = int((skill.value or 0) * self._proficiency)
            general = self._bonus("abilities", "check") + self._bonus("abilities", "skill")
            if key in _SKILLS and (added := number(trained, skill.bonuses.get("check"), general)):
                scores[_SKILLS[key]] = self._modifier(skill.ability) + added
        return scores

    def hit_points(self) -> int:
        hp = self._system.attributes.hp
        if hp.max is not None:
            return number(hp.max)
        rolled = sum(map(_class_hit_points, self._classes))
        each_level = self._modifier("con") + number(hp.bonuses.get("level"))
        return rolled and number(rolled, each_level * self._level, hp.bonuses.get("overall"))

    def armour_class(self) -> int:
        """0 if it is given by a formula of the table's own."""
        ac = self._system.attributes.ac
        if ac.calc == "flat":
            return number(ac.flat)
        worn = {
            it.type.value or it.armor.type: it.armor
            for _, it in self.gear("equipment")
            if it.equipped
        }
        shield = (
            number(worn["shield"].value, worn["shield"].magical_bonus) if "shield" in worn else 0
        )
        kind = next((kind for kind in ("heavy", "medium", "light") if kind in worn), None)
        if ac.calc == "natural":
            return number(ac.flat, shield)
        if ac.calc == "default" and kind:
            armour, dexterity = worn[kind], self._modifier("dex")
            capped = dexterity if armour.dex is None else min(dexterity, number(armour.dex))
            return number(
                armour.value, armour.magical_bonus, shield, 0 if kind == "heavy" else capped
            )
        base, abilities = _UNARMOURED.get(ac.calc, (0, []))
        return base and base + sum(map(self._modifier, abilities)) + shield

    def weapon(self, name: str, gear: Gear, names: Names) -> Weapon | None:
        attacks = (activity.attack for activity in gear.activities.values())
        attack = next(filter(None, attacks), AttackBonus(gear.ability, gear.attack_bonus))
        kind = gear.type.value or gear.weapon_type
        modifier = self._modifier(attack.ability or self._usual_ability(kind, gear))
        group, magic = "rwak" if kind.endswith("R") else "mwak", number(gear.magical_bonus)
        trained = self._proficiency * self._is_proficient(kind, gear)
        added = number(modifier, trained, magic, self._bonus(group, "attack"))
        base = gear.damage.base
        formula = f"{base.number}d{base.denomination}{modifier + number(base.bonus):+}"
        if parts := next(iter(gear.damage.parts), None):
            formula = str(parts[0]).replace(" ", "").replace("+@mod", f"{modifier:+}")
        if not (name and (damage := names.damage(formula))):
            return None
        bonus = number(attack.bonus) + (0 if attack.flat else added)
        return Weapon(name, "attack", damage + magic + self._bonus(group, "damage"), bonus=bonus)

    def _usual_ability(self, kind: str, gear: Gear) -> str:
        found = gear.properties
        finesse = found.get("fin") if isinstance(found, dict) else "fin" in found
        if finesse:
            return max("str", "dex", key=self._modifier)
        return "dex" if kind.endswith("R") else "str"

    def _is_proficient(self, kind: str, gear: Gear) -> bool:
        if gear.proficient is not None:
            return bool(gear.proficient)
        known = self._system.traits.weapon_prof.value
        by_nature = self.actor.type == "npc" or kind == "natural"
        return by_nature or kind[:3] in known or gear.type.base_item in known


def _class_hit_points(taken: CharacterClass) -> int:
    """Each level gave the die's highest face, its average rounded up, or a roll."""
    sides = number(str(taken.hd.get("denomination") or taken.hit_dice).removeprefix("d"))
    steps = taken.advancement.values() if isinstance(taken.advancement, dict) else taken.advancement
    gains = (
        str(gain) for step in steps if step.type == "HitPoints" for gain in step.value.values()
    )
    return number(*({"max": sides, "avg": sides // 2 + 1}.get(gain, gain) for gain in gains))
