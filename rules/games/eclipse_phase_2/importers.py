"""An actor of the Foundry system `eclipsephase`, which stores points and works totals out."""

import msgspec
from msgspec import Struct

from rules.games import GAMES
from rules.importing import Importer, Names, SavedNumber, SheetBuilder, foundry_actor_with, number
from rules.sheet import Weapon, with_field

_HIGHEST_SKILL = 100
_WEAPON_SKILLS = {"rangedWeapon": "guns", "ccWeapon": "melee"}


class _Ep2eData(Struct, frozen=True, rename="camel"):
    pass


class _Score(_Ep2eData, frozen=True):
    value: SavedNumber = 0
    mod: SavedNumber = 0
    specname: str | None = None


class _Ep2eMorph(_Ep2eData, frozen=True):
    dur: SavedNumber = 0
    insight: SavedNumber = 0
    moxie: SavedNumber = 0
    vigor: SavedNumber = 0
    flex: SavedNumber = 0


class _Damage(_Ep2eData, frozen=True):
    d10: SavedNumber = 0
    d6: SavedNumber = 0
    bonus: SavedNumber = 0

    def formula(self) -> str:
        pools = ((number(self.d10), 10), (number(self.d6), 6))
        return "+".join(f"{n}d{sides}" for n, sides in pools if n) + f"{number(self.bonus):+}"


class _Properties(_Ep2eMorph, frozen=True):
    """Of an item of any type."""

    value: SavedNumber = 0
    aptitude: str | None = None
    specname: str | None = None
    active: bool | None = False
    energy: SavedNumber = 0
    kinetic: SavedNumber = 0
    dv: SavedNumber = None
    mode1: _Damage = _Damage()  # In place of `dv`, in recent versions.
    ammo_max: SavedNumber = 0


class _Item(_Ep2eData, frozen=True):
    type: str
    name: str = ""
    id: str = msgspec.field(default="", name="_id")
    system: _Properties | None = None
    data: _Properties = _Properties()


class _Identity(_Ep2eData, frozen=True):
    rep: dict[str, _Score] = {}


class _Ego(_Ep2eData, frozen=True):
    ego_flex: SavedNumber = 0
    id_selected: str = ""
    ids: dict[str, _Identity] = {}


class _Ep2eSystem(_Ep2eData, frozen=True):
    aptitudes: dict[str, _Score] = {}
    skills_ins: dict[str, _Score] = {}
    skills_mox: dict[str, _Score] = {}
    skills_vig: dict[str, _Score] = {}
    ego: _Ego = _Ego()
    active_morph: str | None = None  # An item's id. Older versions keep morphs in `bodies`.
    bodies: dict[str, str | _Ep2eMorph] = {}


class _Actor(_Ep2eData, frozen=True):
    name: str = ""
    type: str = ""
    system: _Ep2eSystem | None = None
    data: _Ep2eSystem = _Ep2eSystem()  # Where Foundry 9 and before kept it.
    items: list[_Item] = []


def _read(text: str, names: Names) -> SheetBuilder:
    actor = msgspec.json.decode(text, type=_Actor)
    system = actor.system or actor.data
    sheet = SheetBuilder(actor.name, npc=actor.type != "character")
    skills = GAMES["eclipse_phase_2"].definition.skills

    def total(points: SavedNumber, aptitude: str, times: int = 1) -> int:
        """A minor non-player character's sheet holds totals."""
        linked = 0 if actor.type == "goon" else sheet.scores.get(aptitude, 0) * times
        return min(number(points) + linked, _HIGHEST_SKILL)

    for key, score in system.aptitudes.items():
        sheet.set_skill(names.known(key.upper()) or "", number(score.value))
    for key, score in (system.skills_ins | system.skills_mox | system.skills_vig).items():
        if (trait := names.trait(key)) in skills and number(score.value, score.mod):
            points = total(score.value, skills[trait].aptitude, skills[trait].times)
            sheet.set_skill(trait, points + number(score.mod), score.specname)
    for item in actor.items:
        it = item.system or item.data
        if item.type in ("specialSkill", "knowSkill"):
            points = total(it.value, names.known(it.aptitude or "") or "")
            sheet.set_skill(_field_skill(item, names), points, it.specname)
        elif item.type != "morph" and not _add_gear(sheet, item, names):
            sheet.unread.append(item.name)
    _add_morph(sheet, actor, system)
    identity = system.ego.ids.get(system.ego.id_selected.lower(), _Identity())
    for network, reputation in identity.rep.items():
        sheet.set_counter(names.counter(network), number(reputation.value))
    return sheet


def _field_skill(item: _Item, names: Names) -> str:
    skill, colon, field = item.name.partition(":")
    if item.type == "knowSkill":
        return with_field("know", (field if colon else skill).strip())
    return names.trait(skill, field)


def _add_gear(sheet: SheetBuilder, item: _Item, names: Names) -> bool:
    it = item.system or item.data
    if item.type == "armor" and it.active:
        for stat, protection in (("energy_armour", it.energy), ("kinetic_armour", it.kinetic)):
            sheet.scores[stat] = sheet.scores.get(stat, 0) + number(protection)
        return True
    damage = names.damage(it.mode1.formula()) or names.damage(str(it.dv))
    if not (item.type in _WEAPON_SKILLS and damage and item.name):
        return False
    rounds = max(0, number(it.ammo_max))
    sheet.weapons.append(Weapon(item.name, _WEAPON_SKILLS[item.type], damage, magazine=rounds))
    return True


def _add_morph(sheet: SheetBuilder, actor: _Actor, system: _Ep2eSystem) -> None:
    sleeved = (item.system for item in actor.items if item.id == system.active_morph)
    morph = next(sleeved, None) or system.bodies.get(str(system.bodies.get("activeMorph")))
    if not isinstance(morph, _Ep2eMorph):
        morph = _Ep2eMorph()
    stats = {
        "durability": number(morph.dur),
        "insight": number(morph.insight),
        "moxie": number(morph.moxie),
        "vigor": number(morph.vigor),
        "flex": number(morph.flex, system.ego.ego_flex),
    }
    sheet.scores |= {stat: score for stat, score in stats.items() if score > 0}


_has_savvy = foundry_actor_with("aptitudes", "sav")
_has_coordination = foundry_actor_with("aptitudes", "coo")  # Only in the first edition.

IMPORTERS = (
    Importer(
        lambda text, keys: _has_savvy(text, keys) and not _has_coordination(text, keys), _read
    ),
)
