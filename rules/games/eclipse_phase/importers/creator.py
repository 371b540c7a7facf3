"""ep-character-creator's save file, which holds points and modifiers."""

from collections.abc import Iterator
from math import floor, prod
from typing import Annotated

import msgspec
from msgspec import Struct

from rules.games.eclipse_phase.importers.builder import HIGHEST_APTITUDE, Builder
from rules.importing import Names, SavedNumber, SheetBuilder, number

_NATIVE_TONGUE = 70
_WEAPON_SKILLS = {
    "WKG": "kinetic_weapons",
    "WEG": "beam_weapons",
    "WSG": "spray_weapons",
    "WSE": "seeker_weapons",
    "WMG": None,  # Melee and explosives: the name has to tell.
    "WXG": None,
}
# Types of bonus. The limits that they move are not saved, so they are worked out again.
_EGO_MAXIMUM, _MORPH_MAXIMUM, _FEEBLE = "AEM", "AMM", "S01"
_FEEBLE_EGO, _FEEBLE_MORPH = 4, 10
_HIGHEST_SPEED = 4
_WORN = {"ARM", "IMG"}  # A vehicle's armour is not its owner's.


class _Pack(Struct, frozen=True, rename="camel"):
    name: str | None = None


class _SavedBonus(_Pack, frozen=True):
    bonus_malus_type: str | None = None
    for_target_named: str | None = None
    value: SavedNumber = 0
    selected: bool | None = False
    bonus_malus_types: "list[_SavedBonus]" = []  # To choose from.


class _Source(_Pack, frozen=True):
    """Of bonuses: a trait, a background, a faction or a morph."""

    bm_save_packs: list[_SavedBonus] = []


class _Modified(_Pack, frozen=True):
    background_mod: SavedNumber = 0
    faction_mod: SavedNumber = 0
    trait_mod: SavedNumber = 0
    softgear_mod: SavedNumber = 0
    psy_mod: SavedNumber = 0
    morph_mod: SavedNumber = 0

    def origin(self) -> int:
        return number(self.background_mod, self.faction_mod)

    def acquired(self) -> int:
        return number(self.trait_mod, self.softgear_mod, self.psy_mod, self.morph_mod)


class _SavedScore(_Modified, frozen=True):
    abbreviation: str = ""
    value: SavedNumber = 0
    max_value: SavedNumber = None


_Factor = Annotated[float, msgspec.Meta(ge=0, le=100)] | None


class _Stat(_SavedScore, frozen=True):
    gear_mod: SavedNumber = 0
    multi_morph_mod: _Factor = 1
    multi_trait_mod: _Factor = 1
    multi_faction_mod: _Factor = 1
    multi_background_mod: _Factor = 1
    multi_softgear_mod: _Factor = 1
    multi_gear_mod: _Factor = 1
    multi_psy_mod: _Factor = 1

    def total(self, base: SavedNumber) -> int:
        """The tool rounds a half up."""
        factors = (getattr(self, it) for it in self.__struct_fields__ if it.startswith("multi"))
        added = number(base, self.gear_mod) + self.origin() + self.acquired()
        return floor(added * prod(factor or 1 for factor in factors) + 0.5)


class _SavedSkill(_Modified, frozen=True):
    prefix: str | None = None
    base_value: SavedNumber = 0
    specialization: str | None = None
    is_native_tongue: bool | None = False
    defaultable: str | None = "Y"


class _Gear(_Pack, frozen=True):
    gear_type: str | None = None
    degat: SavedNumber = None
    armor_penetration: SavedNumber = 0
    armor_energy: SavedNumber = 0
    armor_kinetic: SavedNumber = 0


class _SavedMorph(_Source, frozen=True):
    atom_uid: str | None = None
    durability: SavedNumber = 0
    max_apptitude: SavedNumber = None
    gear_save_packs: list[_Gear] = []
    add_gear_save_packs: list[_Gear] = []
    traits_save_packs: list[_Source] = []
    additional_traits_save_packs: list[_Source] = []


class _SavedEgo(_Pack, frozen=True):
    aptitudes_save_packs: list[_SavedScore] = []
    stats_save_packs: list[_Stat] = []
    skills_save_packs: list[_SavedSkill] = []
    reputation_save_pack: list[_SavedScore] = []
    trait_save_packs: list[_Source] = []
    additiona_traits_save_packs: list[_Source] = []
    background_save_pack: _Source | None = None
    faction_save_pack: _Source | None = None
    credit_instant: SavedNumber = 0


class _SavedCharacter(Struct, frozen=True, rename="camel"):
    ego_save_pack: _SavedEgo
    char_name: str | None = None
    current_morph_uid: str | None = None
    morph_save_packs: list[_SavedMorph] = []


class _Save(Struct, frozen=True, rename="camel"):
    char_save_pack: _SavedCharacter


def read(text: str, names: Names) -> SheetBuilder:
    character = msgspec.json.decode(text, type=_Save, strict=False).char_save_pack
    ego, morphs = character.ego_save_pack, character.morph_save_packs
    worn = [morph for morph in morphs if morph.atom_uid == character.current_morph_uid]
    morph = next(iter(worn or morphs), _SavedMorph())
    sheet = Builder(names, character.char_name)
    bonuses = list(_bonuses(ego, morph))
    for aptitude in ego.aptitudes_save_packs:
        own = [bonus for bonus in bonuses if bonus.for_target_named == aptitude.name]
        _add_aptitude(sheet, aptitude, morph, own)
    sheet.wear(morph.name, {it.abbreviation: it.morph_mod for it in ego.aptitudes_save_packs})
    for skill in ego.skills_save_packs:
        _add_skill(sheet, skill)
    stats = {stat.abbreviation: stat for stat in ego.stats_save_packs}
    moxie, speed, durability = (stats.get(key, _Stat()) for key in ("MOX", "SPD", "DUR"))
    sheet.set_stats(
        moxie=moxie.total(moxie.value),
        speed=min(speed.total(speed.value), _HIGHEST_SPEED),
        durability=number(morph.durability) and durability.total(morph.durability),
    )
    _add_gear(sheet, morph.gear_save_packs + morph.add_gear_save_packs)
    sheet.built.set_counter("credits", number(ego.credit_instant))
    for network in ego.reputation_save_pack:
        reputation = number(network.value) + network.origin() + network.acquired()
        sheet.built.set_counter(names.counter(network.name or ""), reputation)
    for pack in (*morphs, *ego.trait_save_packs, *ego.additiona_traits_save_packs):
        if pack is not morph:
            sheet.leave(pack.name or "")
    return sheet.built


def _bonuses(ego: _SavedEgo, morph: _SavedMorph) -> Iterator[_SavedBonus]:
    traits = ego.trait_save_packs + ego.additiona_traits_save_packs
    traits += morph.traits_save_packs + morph.additional_traits_save_packs
    for source in filter(None, (ego.background_save_pack, ego.faction_save_pack, morph, *traits)):
        for bonus in source.bm_save_packs:
            yield bonus
            yield from (choice for choice in bonus.bonus_malus_types if choice.selected)


def _add_aptitude(
    sheet: Builder, aptitude: _SavedScore, morph: _SavedMorph, bonuses: list[_SavedBonus]
) -> None:
    """Held first to the ego's maximum, then to the morph's. Exceptional Aptitude raises either."""

    def maximum(usual: SavedNumber, raised_by: str, if_feeble: int) -> int:
        if any(bonus.bonus_malus_type == _FEEBLE for bonus in bonuses):
            return if_feeble
        raises = (bonus.value for bonus in bonuses if bonus.bonus_malus_type == raised_by)
        return number(number(usual) or HIGHEST_APTITUDE, *raises)

    # The tool lets no more points be bought than the maximum allows.
    bought = number(aptitude.value)
    ego_maximum = max(maximum(aptitude.max_value, _EGO_MAXIMUM, _FEEBLE_EGO), bought)
    own = min(bought + aptitude.origin(), ego_maximum)
    morph_maximum = maximum(morph.max_apptitude, _MORPH_MAXIMUM, _FEEBLE_MORPH)
    if own + aptitude.acquired() > morph_maximum:
        sheet.leave(f"{aptitude.abbreviation} {own + aptitude.acquired()} > {morph_maximum}")
    sheet.set_aptitude(aptitude.abbreviation, min(own + aptitude.acquired(), morph_maximum))


def _add_skill(sheet: Builder, skill: _SavedSkill) -> None:
    """The file lists every skill. One with nothing on top of its aptitude is left to default."""
    learnt = number(skill.base_value) + _NATIVE_TONGUE * bool(skill.is_native_tongue)
    bonus = skill.origin() + skill.acquired()
    if not learnt and (not bonus or skill.defaultable == "N"):
        return
    trait = (
        sheet.names.trait(skill.prefix, skill.name)
        if skill.prefix
        else sheet.names.trait(skill.name or "")
    )
    if (aptitude := sheet.linked_aptitude(trait)) is not None:
        sheet.built.set_skill(trait, aptitude + learnt + bonus, skill.specialization)
    else:
        sheet.leave(trait)


def _add_gear(sheet: Builder, gear: list[_Gear]) -> None:
    energy = kinetic = 0
    for item in gear:
        protection = number(item.armor_energy), number(item.armor_kinetic)
        if item.gear_type in _WEAPON_SKILLS:
            skill = _WEAPON_SKILLS[item.gear_type]
            sheet.add_weapon(item.name or "", skill, item.degat, item.armor_penetration)
        elif item.gear_type in _WORN and any(protection):
            energy, kinetic = energy + protection[0], kinetic + protection[1]
        else:
            sheet.leave(item.name or "")
    sheet.set_stats(armour=(energy, kinetic))
