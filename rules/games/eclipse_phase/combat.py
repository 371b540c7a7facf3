"""Initiative, attacks, damage and stress, with the 2011 errata."""

from math import ceil

from msgspec.structs import replace

from rules.attacks import Hit
from rules.check import Check
from rules.dice import Dice, Pool, Throw
from rules.games.eclipse_phase.figures import COMBAT, MUSCLE_POWERED, RANGED_SKILLS
from rules.rulings import Harm, Item, Verdict, required
from rules.sheet import Sheet, Weapon, split_field

D10 = (Pool(1, 10),)
BARE_HANDS = Weapon("", "unarmed_combat", Dice(D10))


def threshold(capacity: int) -> int:
    """What one blow must reach to leave a wound, or a trauma."""
    return max(1, ceil(capacity / COMBAT.threshold_divisor))


def lucidity(willpower: int) -> int:
    return willpower * COMBAT.lucidity_per_willpower


def death_rating(durability: int) -> int:
    """Of a biomorph."""
    return ceil(durability * COMBAT.biomorph_death)


def damage_bonus(somatics: int) -> int:
    return somatics // COMBAT.damage_bonus_divisor


class EclipsePhaseCombat:
    def initiative(self, sheet: Sheet) -> Dice:
        """An aptitude that is not on the sheet counts for 0."""
        quickness = sheet.scores.get("int", 0) + sheet.scores.get("ref", 0)
        hindrance = sheet.gauge("wounds") + sheet.gauge("traumas")
        return Dice(D10, ceil(quickness / COMBAT.initiative_divisor) - hindrance)

    def phases(self, sheet: Sheet) -> int:
        for gauge in ("damage", "stress"):
            if 0 < (self.ceiling(sheet, gauge) or 0) <= sheet.gauge(gauge):
                return 0
        return max(1, sheet.scores.get("speed", 1))

    @property
    def unarmed(self) -> Weapon:
        return BARE_HANDS

    def engage(
        self, attack: Check, defence: Check, weapon: Weapon | None, target: Sheet
    ) -> tuple[Check, Check]:
        if weapon and not attack.traits:
            attack = replace(attack, traits=(weapon.skill,))
        if not defence.traits:
            ranged = any(split_field(trait)[0] in RANGED_SKILLS for trait in attack.traits)
            defence = replace(defence, traits=("fray",), halved=defence.halved or ranged)
        return attack, defence

    def damage_dice(self, weapon: Weapon, verdict: Verdict) -> Dice:
        return weapon.damage

    def armours(self, sheet: Sheet) -> dict[str, int]:
        return {kind: sheet.scores.get(kind, 0) for kind in ("energy_armour", "kinetic_armour")}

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
        skill, _ = split_field(weapon.skill)
        steps = COMBAT.damage_by_margin
        aim = max((more for least, more in steps if (verdict.margin or 0) >= least), default=0)
        muscle = attacker.scores.get("som", 0) if skill in MUSCLE_POWERED and not area else 0
        bonuses = (Item("margin", aim), Item("strength", damage_bonus(muscle)))
        worn = target.scores.get(
            "energy_armour" if skill in COMBAT.energy_skills else "kinetic_armour", 0
        )
        armour = 0 if verdict.critical else max(0, worn - weapon.penetration)
        amount = max(0, throw.total + sum(bonus.value for bonus in bonuses) - armour)
        return Hit(throw, tuple(b for b in bonuses if b.value), armour, "damage", amount)

    def suffer(self, sheet: Sheet, gauge: str, amount: int) -> Harm:
        """Wounds and traumas come from one blow, never from the running total."""
        match gauge:
            case "damage":
                wounds = amount // threshold(required(sheet, "durability"))
                return _hurt(sheet, amount, wounds)
            case "stress":
                traumas = amount // threshold(lucidity(required(sheet, "wil")))
                return _shaken(sheet, amount, traumas)
            case "wounds":
                return _hurt(sheet, 0, amount)
            case _:
                return _shaken(sheet, 0, amount)

    def ceiling(self, sheet: Sheet, gauge: str) -> int | None:
        if gauge == "stress" and "wil" in sheet.scores:
            return lucidity(sheet.scores["wil"])
        return sheet.scores.get("durability") if gauge == "damage" else None


def _hurt(sheet: Sheet, damage: int, wounds: int) -> Harm:
    sheet = sheet.moved({"damage": damage, "wounds": wounds})
    if damage:
        total, durability = sheet.gauge("damage"), sheet.scores["durability"]
        if total >= durability * COMBAT.synthmorph_death:
            return Harm(sheet, ("dead",))
        if total >= death_rating(durability):
            return Harm(sheet, ("dead_if_biomorph",))
        if total >= durability:
            return Harm(sheet, ("down", "bleeding") if sheet.gauge("wounds") else ("down",))
    return Harm(sheet, ("knockdown", "unconsciousness")[:wounds])


def _shaken(sheet: Sheet, stress: int, traumas: int) -> Harm:
    disorders = sheet.gauge("traumas") // COMBAT.traumas_per_disorder
    sheet = sheet.moved({"stress": stress, "traumas": traumas})
    if stress:
        total, capacity = sheet.gauge("stress"), lucidity(sheet.scores["wil"])
        if total >= capacity * COMBAT.insanity:
            return Harm(sheet, ("insane",))
        if total >= capacity:
            return Harm(sheet, ("catatonic",))
    if sheet.gauge("traumas") // COMBAT.traumas_per_disorder > disorders:
        return Harm(sheet, ("disorientation", "disorder"))
    return Harm(sheet, ("disorientation",) if traumas else ())
