"""The rules of a fight: initiative, attacks and harm."""

from typing import Protocol

from msgspec.structs import replace

from rules import effects, gauges
from rules.attacks import Hit, strikes_back
from rules.check import Check
from rules.definition import AttackRules, Definition
from rules.dice import Dice, Throw, parse
from rules.dice.bounds import bounds
from rules.rulings import Harm, Item, RefusedError, Verdict, required
from rules.scores import trait_score
from rules.sheet import Sheet, Weapon, split_field


class Combat(Protocol):
    """What a game must say for its fights to be run."""

    def initiative(self, sheet: Sheet) -> Dice | None: ...

    def phases(self, sheet: Sheet) -> int:
        """How many times a character acts in a round: 0 if out of action."""

    @property
    def unarmed(self) -> Weapon | None:
        """What a character with no weapon strikes with."""

    def engage(
        self, attack: Check, defence: Check, weapon: Weapon | None, target: Sheet
    ) -> tuple[Check, Check | None]:
        """Both checks, with what was left unsaid. No defence, where targets never roll one."""

    def damage_dice(self, weapon: Weapon, verdict: Verdict) -> Dice: ...

    def hit(
        self,
        weapon: Weapon,
        throw: Throw,
        verdict: Verdict,
        attacker: Sheet,
        target: Sheet,
        *,
        area: bool = False,
    ) -> Hit: ...

    def armours(self, sheet: Sheet) -> dict[str, int]:
        """The damage that each kind of armour stops, by its stat."""

    def suffer(self, sheet: Sheet, gauge: str, amount: int) -> Harm: ...

    def ceiling(self, sheet: Sheet, gauge: str) -> int | None:
        """The level of a gauge that puts a character out of action, if it is known."""


class FileCombat:
    """For a game whose file says all of them."""

    def __init__(self, game: Definition) -> None:
        self._game = game
        self._attack = game.attack or AttackRules()

    @property
    def unarmed(self) -> Weapon | None:
        skill = next((key for key in self._game.skills if self._use_of(key) == "melee"), None)
        damage = self._attack.unarmed
        return Weapon("", skill, _dice(damage)) if skill and damage else None

    def initiative(self, sheet: Sheet) -> Dice | None:
        """A score that is not on the sheet counts for 0."""
        if (rules := self._game.initiative) is None:
            return None
        scores = sum(trait_score(trait, sheet, self._game).value or 0 for trait in rules.adds)
        hindrance = sum(map(sheet.gauge, rules.minus))
        bonus = (2 * scores + rules.divisor) // (2 * rules.divisor) + rules.bonus
        return _dice(rules.dice) + (sheet.scores.get(rules.stated, bonus) - hindrance)

    def phases(self, sheet: Sheet) -> int:
        levels = ((self.ceiling(sheet, key), sheet.gauge(key)) for key in self._game.gauges)
        return 0 if any(most and level >= most for most, level in levels) else 1

    def engage(
        self, attack: Check, defence: Check, weapon: Weapon | None, target: Sheet
    ) -> tuple[Check, Check | None]:
        rules = self._attack
        attack = self._wielding(attack, weapon)
        if rules.against:
            goal = attack.target
            if goal is None:
                goal = required(target, rules.against)
                goal += effects.on_stat(target, rules.against, self._game.situations)
            return replace(attack, target=goal), None
        if not (self._game.attack or defence.traits):
            raise RefusedError("not_in_this_game")
        if defence.traits:
            return attack, defence
        is_ranged = any(self._use_of(trait) == "ranged" for trait in attack.traits)
        if not is_ranged and strikes_back(defence, self._game.situations):
            melee = (key for key in self._game.skills if self._use_of(key) == "melee")
            best = max(melee, key=lambda key: target.scores.get(key, 0))
            return attack, replace(defence, traits=(best,))
        usual = [key for key in self._game.skills if self._use_of(key) == "defence"]
        if not usual or (is_ranged and not rules.defence_at_range):
            return attack, None
        halved = defence.halved or (is_ranged and rules.defence_halved_at_range)
        return attack, replace(defence, traits=(usual[0],), halved=halved)

    def _wielding(self, attack: Check, weapon: Weapon | None) -> Check:
        """The attack with the weapon's skill and its own bonus, unless others were said."""
        if weapon and not attack.traits:
            attack = replace(attack, traits=(weapon.skill or weapon.name,))
        if weapon and attack.score is None:
            attack = replace(attack, score=weapon.bonus)
        return replace(attack, attack=True)

    def damage_dice(self, weapon: Weapon, verdict: Verdict) -> Dice:
        dice = weapon.damage + _dice(self._attack.extra_dice.get(verdict.grade, ""))
        if verdict.grade in self._attack.highest_damage:
            impales = weapon.skill in self._attack.impaling or weapon.kind in self._attack.impaling
            return (dice if impales else Dice()) + bounds(dice)[1]
        return self._attack.on_a_critical(dice) if verdict.critical else dice

    def hit(
        self,
        weapon: Weapon,
        throw: Throw,
        verdict: Verdict,
        attacker: Sheet,
        target: Sheet,
        *,
        area: bool = False,
    ) -> Hit:
        rules, rolled = self._attack, throw.total
        doubled = rolled if verdict.critical and rules.critical == "double" else 0
        raised = max(0, rules.least_damage - rolled - doubled)
        bonuses = tuple(it for it in (Item("critical", doubled), Item("least", raised)) if it.value)
        armour = max(0, target.scores.get(rules.armour, 0) - weapon.penetration)
        amount = max(0, rolled + doubled + raised - armour)
        gauge = next(iter(self._game.gauges))
        return Hit(throw, bonuses, armour, gauge, amount, against_armour=bool(rules.armour))

    def armours(self, sheet: Sheet) -> dict[str, int]:
        armour = self._attack.armour
        return {armour: sheet.scores.get(armour, 0)} if armour else {}

    def suffer(self, sheet: Sheet, gauge: str, amount: int) -> Harm:
        return gauges.suffer(self._game, sheet, gauge, amount)

    def ceiling(self, sheet: Sheet, gauge: str) -> int | None:
        return gauges.ceiling(self._game, sheet, gauge)

    def _use_of(self, trait: str) -> str | None:
        skill = self._game.skills.get(split_field(trait)[0])
        return skill.use if skill else None


def _dice(notation: str) -> Dice:
    return parse(notation.lower().replace(" ", "")) or Dice()
