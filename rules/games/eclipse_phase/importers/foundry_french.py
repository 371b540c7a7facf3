"""An actor of the French Foundry system `eclipse-phase`, which has a slot for every skill."""

import msgspec
from msgspec import Struct

from rules.games.eclipse_phase.importers.builder import Builder
from rules.games.eclipse_phase.importers.foundry_actor import FoundryActor
from rules.importing import Names, SavedNumber, SheetBuilder, number


class _FrenchAptitude(Struct, frozen=True):
    base: SavedNumber = 0
    morphe: SavedNumber = 0
    divers: SavedNumber = 0


class _FrenchStat(Struct, frozen=True):
    value: SavedNumber = 0
    morphe: SavedNumber = 0
    points: SavedNumber = None


class _FrenchSkill(Struct, frozen=True):
    nom: str | None = None
    placeholder: str | None = None
    aptitude: str = ""
    base: SavedNumber = 0
    bonus_hist: SavedNumber = 0
    bonus_morphe: SavedNumber = 0
    valeur: SavedNumber = 0  # The points of a non-player character, whose skills are items.
    specialisation: str | None = None


class _FrenchArmour(Struct, frozen=True):
    energie: SavedNumber = 0
    cinetique: SavedNumber = 0


class _FrenchWeapon(Struct, frozen=True):
    competence: str = ""
    vd: SavedNumber = None
    pa: SavedNumber = 0
    vd_som: bool = False


class _FrenchSystem(Struct, frozen=True):
    aptitudes: dict[str, _FrenchAptitude]
    stats: dict[str, _FrenchStat] = {}
    competences_actives: dict[str, _FrenchSkill] = {}
    competences_connaissances: dict[str, _FrenchSkill] = {}
    armure: _FrenchArmour = _FrenchArmour()


def read(text: str, names: Names) -> SheetBuilder:
    actor = msgspec.json.decode(text, type=FoundryActor[_FrenchSystem])
    system = actor.system
    sheet = Builder(names, actor.name, npc=actor.type == "npc")
    for key, aptitude in system.aptitudes.items():
        sheet.set_aptitude(key, number(aptitude.base, aptitude.morphe, aptitude.divers))
    morph = next((item.name for item in actor.items if item.type == "morphe"), None)
    sheet.wear(morph, {key: aptitude.morphe for key, aptitude in system.aptitudes.items()})
    slots = system.competences_actives | system.competences_connaissances
    traits = {slot: _trait(sheet, slot, skill) for slot, skill in slots.items()}
    for slot, skill in slots.items():
        if points := number(skill.base, skill.bonus_hist, skill.bonus_morphe):
            score = sheet.aptitude(skill.aptitude) + points
            sheet.built.set_skill(traits[slot], score, skill.specialisation)
    for item in actor.items:
        if item.type in ("arme_melee", "arme_distance"):
            weapon = msgspec.json.decode(item.system, type=_FrenchWeapon)
            used = traits.get(weapon.competence) or names.known(weapon.competence)
            own_bonus = sheet.damage_bonus(used) * (item.type == "arme_melee" and not weapon.vd_som)
            sheet.add_weapon(item.name, used, weapon.vd, weapon.pa, less=own_bonus)
        elif item.type == "competence":
            skill = msgspec.json.decode(item.system, type=_FrenchSkill)
            score = sheet.aptitude(skill.aptitude) + number(skill.valeur)
            sheet.built.set_skill(sheet.names.trait(item.name), score, skill.specialisation)
        elif item.type != "morphe":
            sheet.leave(item.name)
    _add_stats(sheet, system)
    return sheet.built


def _trait(sheet: Builder, slot: str, skill: _FrenchSkill) -> str:
    """In a slot for a field skill, the player typed the field, with or without the skill."""
    typed = skill.nom or ""
    if not skill.placeholder:
        return sheet.names.trait(typed or slot.replace("_", " "))
    name = skill.placeholder.partition(":")[0]
    named, colon, field = typed.partition(":")
    return sheet.names.trait(name, field if colon and sheet.names.known(named) else typed)


def _add_stats(sheet: Builder, system: _FrenchSystem) -> None:
    def stat(key: str) -> int:
        found = system.stats.get(key, _FrenchStat())
        return number(found.value, found.morphe)

    armour = number(system.armure.energie), number(system.armure.cinetique)
    sheet.set_stats(moxie=stat("aud"), speed=stat("rap"), durability=stat("end"), armour=armour)
    left = system.stats.get("aud", _FrenchStat()).points
    sheet.built.gauges.update(
        damage=stat("dommages"),
        wounds=stat("blessures"),
        stress=stat("stress"),
        traumas=stat("traumas"),
        moxie=0 if left is None else stat("aud") - number(left),
    )
