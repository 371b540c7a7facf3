"""An actor of the Foundry system `ep1e`, which stores ranks and works totals out."""

import re

import msgspec
from msgspec import Struct

from rules.games.eclipse_phase.importers.builder import Builder
from rules.games.eclipse_phase.importers.foundry_actor import FoundryActor, FoundryItem
from rules.importing import Names, SavedNumber, SheetBuilder, number

_HUMP = re.compile(r"(?=[A-Z])")


class _Data(Struct, frozen=True, rename="camel"):
    pass


class _Aptitude(_Data, frozen=True):
    base: SavedNumber = 0
    mod: SavedNumber = 0


class _Track(_Data, frozen=True):
    value: SavedNumber = 0
    max: SavedNumber = 0


class _Armour(_Data, frozen=True):
    energy: SavedNumber = 0
    kinetic: SavedNumber = 0
    equipped: bool = True


class _Bonus(_Data, frozen=True):
    key: str = ""
    value: SavedNumber = 0


class _Morph(_Data, frozen=True):
    active: bool = False
    aptitude_bonus: dict[str, SavedNumber] = {}
    aptitude_max: dict[str, SavedNumber] = {}
    skill_bonuses: list[_Bonus] = []
    durability: SavedNumber = 0
    speed_mod: SavedNumber = 0
    armor: _Armour = _Armour()


class _Skill(_Data, frozen=True):
    key: str = ""
    aptitude: str = ""
    field: str = ""
    ranks: SavedNumber = 0
    mod: SavedNumber = 0
    specialization: str = ""
    no_default: bool = False


class _Weapon(_Data, frozen=True):
    skill: str = ""
    dv: SavedNumber = None
    ap: SavedNumber = 0
    weapon_type: str = ""
    add_bonus: bool = msgspec.field(default=True, name="addDB")


class _System(_Data, frozen=True):
    aptitudes: dict[str, _Aptitude]
    moxie: _Track = _Track()
    damage: _Track = _Track()
    wounds: _Track = _Track()
    stress: _Track = _Track()
    trauma: _Track = _Track()
    mods: dict[str, SavedNumber] = {}
    skill_mods: dict[str, SavedNumber] = {}


def read(text: str, names: Names) -> SheetBuilder:
    actor = msgspec.json.decode(text, type=FoundryActor[_System])
    system, mods = actor.system, actor.system.mods
    sheet = Builder(names, actor.name, npc=actor.type == "npc")
    bodies = (item for item in actor.items if item.type == "morph")
    morphs = ((item.name, msgspec.json.decode(item.system, type=_Morph)) for item in bodies)
    name, morph = next((each for each in morphs if each[1].active), ("", _Morph()))
    sheet.wear(name, morph.aptitude_bonus)
    for key, aptitude in system.aptitudes.items():
        sleeved = number(aptitude.base, morph.aptitude_bonus.get(key))
        cap = number(morph.aptitude_max.get(key)) or sleeved
        sheet.set_aptitude(key, min(sleeved, cap) + number(aptitude.mod))
    layers = [morph.armor, _Armour(mods.get("energyArmor"), mods.get("kineticArmor"))]
    for item in actor.items:
        if item.type == "skill":
            _add_skill(sheet, item, morph, system)
        elif item.type == "weapon":
            _add_weapon(sheet, item)
        elif (
            item.type == "armor" and (a := msgspec.json.decode(item.system, type=_Armour)).equipped
        ):
            layers.append(a)
        elif item.type != "morph":
            sheet.leave(item.name)
    sheet.set_stats(
        moxie=number(system.moxie.max),
        speed=number(1, morph.speed_mod, mods.get("spd")),
        durability=number(morph.durability, mods.get("dur")),
        armour=(number(*(a.energy for a in layers)), number(*(a.kinetic for a in layers))),
    )
    sheet.built.gauges.update(
        damage=number(system.damage.value),
        wounds=number(system.wounds.value),
        stress=number(system.stress.value),
        traumas=number(system.trauma.value),
        moxie=number(system.moxie.max) - number(system.moxie.value),
    )
    return sheet.built


def _add_skill(sheet: Builder, item: FoundryItem, morph: _Morph, system: _System) -> None:
    skill = msgspec.json.decode(item.system, type=_Skill)
    if skill.no_default and number(skill.ranks) <= 0:
        return
    bonuses = (bonus.value for bonus in morph.skill_bonuses if bonus.key == skill.key)
    added = number(skill.ranks, skill.mod, system.skill_mods.get(skill.key), *bonuses)
    name = _HUMP.sub(" ", skill.key)
    trait = sheet.names.trait(name if sheet.names.known(name) else item.name, skill.field)
    sheet.built.set_skill(trait, sheet.aptitude(skill.aptitude) + added, skill.specialization)


def _add_weapon(sheet: Builder, item: FoundryItem) -> None:
    weapon = msgspec.json.decode(item.system, type=_Weapon)
    skill = sheet.names.known(_HUMP.sub(" ", weapon.skill))
    # The rules will add the wielder's bonus, which this formula either holds or must go without.
    own_bonus = 0 if weapon.add_bonus else sheet.damage_bonus(skill)
    sheet.add_weapon(item.name, skill, weapon.dv, weapon.ap, less=own_bonus)
