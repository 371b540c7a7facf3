"""ep-character-creator's save file, which holds points and modifiers, and its text export."""

import re

import msgspec
from msgspec import Struct

from assistant.requests.characters import WriteSheet
from assistant.sheets.files.builder import Builder, Figure, number
from assistant.sheets.statblock.lexicon import Lexicon
from rules.games.eclipse_phase.skills import LINKED_APTITUDE
from rules.sheet import split_field

_NATIVE_TONGUE = 70
_WEAPON_SKILLS = {
    "WKG": "kinetic_weapons",
    "WEG": "beam_weapons",
    "WSG": "spray_weapons",
    "WSE": "seeker_weapons",
    "WMG": None,  # Melee and explosives: the name has to tell.
    "WXG": None,
}
_WORN = {"ARM", "IMG"}  # A vehicle's armour is not its owner's.


class _Pack(Struct, frozen=True, rename="camel"):
    name: str | None = None


class _Modified(_Pack, frozen=True):
    background_mod: Figure = 0
    faction_mod: Figure = 0
    trait_mod: Figure = 0
    softgear_mod: Figure = 0
    psy_mod: Figure = 0
    morph_mod: Figure = 0

    def origin(self) -> int:
        return number(self.background_mod, self.faction_mod)

    def acquired(self) -> int:
        return number(self.trait_mod, self.softgear_mod, self.psy_mod, self.morph_mod)


class _Score(_Modified, frozen=True):
    abbreviation: str = ""
    value: Figure = 0
    max_value: Figure = None


class _Skill(_Modified, frozen=True):
    prefix: str | None = None
    base_value: Figure = 0
    specialization: str | None = None
    is_native_tongue: bool | None = False
    defaultable: str | None = "Y"


class _Gear(_Pack, frozen=True):
    gear_type: str | None = None
    degat: Figure = None
    armor_penetration: Figure = 0
    armor_energy: Figure = 0
    armor_kinetic: Figure = 0


class _Morph(_Pack, frozen=True):
    atom_uid: str | None = None
    durability: Figure = 0
    max_apptitude: Figure = None
    gear_save_packs: list[_Gear] = []
    add_gear_save_packs: list[_Gear] = []


class _Ego(_Pack, frozen=True):
    aptitudes_save_packs: list[_Score] = []
    stats_save_packs: list[_Score] = []
    skills_save_packs: list[_Skill] = []
    reputation_save_pack: list[_Score] = []
    trait_save_packs: list[_Pack] = []
    additiona_traits_save_packs: list[_Pack] = []


class _Character(Struct, frozen=True, rename="camel"):
    ego_save_pack: _Ego
    char_name: str | None = None
    current_morph_uid: str | None = None
    morph_save_packs: list[_Morph] = []


class _Save(Struct, frozen=True, rename="camel"):
    char_save_pack: _Character


def of_save(text: str, words: Lexicon) -> WriteSheet:
    character = msgspec.json.decode(text, type=_Save, strict=False).char_save_pack
    ego, morphs = character.ego_save_pack, character.morph_save_packs
    worn = [morph for morph in morphs if morph.atom_uid == character.current_morph_uid]
    morph = next(iter(worn or morphs), _Morph())
    sheet = Builder(words, character.char_name)
    for aptitude in ego.aptitudes_save_packs:
        own = _capped(number(aptitude.value) + aptitude.origin(), aptitude.max_value)
        sheet.set_aptitude(
            aptitude.abbreviation, _capped(own + aptitude.acquired(), morph.max_apptitude)
        )
    for skill in ego.skills_save_packs:
        _add_skill(sheet, skill)
    stats = {
        stat.abbreviation: number(stat.value) + stat.origin() + stat.acquired()
        for stat in ego.stats_save_packs
    }
    sheet.set_stats(
        moxie=stats.get("MOX", 0),
        speed=stats.get("SPD", 0),
        durability=number(morph.durability) and number(morph.durability, stats.get("DUR")),
    )
    _add_gear(sheet, morph.gear_save_packs + morph.add_gear_save_packs)
    reputations = [network for network in ego.reputation_save_pack if number(network.value)]
    spare = [other for other in morphs if other is not morph]
    for pack in (*spare, *ego.trait_save_packs, *ego.additiona_traits_save_packs, *reputations):
        sheet.leave(pack.name or "")
    return sheet.request()


def _capped(score: int, cap: Figure) -> int:
    return min(score, number(cap) or score)


def _add_skill(sheet: Builder, skill: _Skill) -> None:
    """The file lists every skill. One with nothing on top of its aptitude is left to default."""
    learnt = number(skill.base_value) + _NATIVE_TONGUE * bool(skill.is_native_tongue)
    bonus = skill.origin() + skill.acquired()
    if not learnt and (not bonus or skill.defaultable == "N"):
        return
    trait = sheet.trait(skill.prefix, skill.name) if skill.prefix else sheet.trait(skill.name or "")
    if aptitude := LINKED_APTITUDE.get(split_field(trait)[0]):
        sheet.set_skill(trait, sheet.aptitude(aptitude) + learnt + bonus, skill.specialization)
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


_BANNER = re.compile(r"^={9,200} (?:EGO|MORPH) =", re.MULTILINE)
_RULER = re.compile(r"^-{9,}", re.MULTILINE)
_TOTAL = re.compile(r"(\d{1,3})(?: +SPE\[(.*)\])?")
_WEAPON = re.compile(r"\[[^\]]{1,9}\] (?:\(\d+\) )?(.{1,80}?)  DV: (.{0,80}?)  AP : (\S*)")
_ARMOUR = re.compile(r"Kin: (\d{1,3}) +Ene: (\d{1,3})")


def is_text_export(text: str) -> bool:
    return bool(_BANNER.search(text)) and "Ego Skills" in text


def of_text(text: str, words: Lexicon) -> WriteSheet:
    """The ego, then the first morph over it. In each row the last cell is the total."""
    _, ego, *morphs = _BANNER.split(text)
    name = re.search(r"^Name[ \t]*:(.*)", ego, re.MULTILINE)
    sheet = Builder(words, name[1] if name else None)
    for section in _RULER.split(ego + "\n" + "-" * 9 + "".join(morphs[:1])):
        lines = [line.strip() for line in section.strip("=").splitlines() if line.strip()]
        title = lines[0].partition("\t")[0].strip() if lines else ""
        if title.endswith(("Aptitudes", "Skills", "Stats")):
            for line in lines[1:]:
                _add_row(sheet, [cell.strip() for cell in line.split("\t")])
        elif title == "Weapons":
            for weapon in filter(None, map(_WEAPON.match, lines)):
                sheet.add_weapon(weapon[1], None, weapon[2], weapon[3])
        elif title == "Armor" and (total := _ARMOUR.match(lines[-1])):
            sheet.set_stats(armour=(int(total[2]), int(total[1])))
        elif len(lines) > 1 and title != "Name":
            sheet.leave(title)
    return sheet.request()


def _add_row(sheet: Builder, cells: list[str]) -> None:
    total = _TOTAL.fullmatch(cells[-1])
    trait = sheet.trait(re.sub(r"^[AK] ", "", cells[0]).removesuffix("*"))
    if total and int(total[1]) and sheet.words.is_id(split_field(trait)[0]):
        sheet.set_skill(trait, int(total[1]), total[2])
