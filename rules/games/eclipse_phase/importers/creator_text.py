"""ep-character-creator's text export."""

import re

from rules.games.eclipse_phase.importers.builder import Builder
from rules.importing import Names, SheetBuilder
from rules.sheet import split_field

_BANNER = re.compile(r"^={9,200} (?:EGO|MORPH) =", re.MULTILINE)
_RULER = re.compile(r"^-{9,}", re.MULTILINE)
_TOTAL = re.compile(r"(\d{1,3})(?: +SPE\[(.*)\])?")
_WEAPON = re.compile(r"\[[^\]]{1,9}\] (?:\(\d+\) )?(.{1,80}?)  DV: (.{0,80}?)  AP : (\S*)")
_ARMOUR = re.compile(r"Kin: (\d{1,3}) +Ene: (\d{1,3})")


def is_export(text: str) -> bool:
    return bool(_BANNER.search(text)) and "Ego Skills" in text


def read(text: str, names: Names) -> SheetBuilder:
    """The ego, then the first morph over it. In each row the last cell is the total."""
    _, ego, *morphs = _BANNER.split(text)
    name = re.search(r"^Name[ \t]*:(.*)", ego, re.MULTILINE)
    sheet = Builder(names, name[1] if name else None)
    morph = re.search(r"^Morph Name[ \t]*:(.*)", "".join(morphs[:1]), re.MULTILINE)
    sheet.wear(morph[1] if morph else None)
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
    return sheet.built


def _add_row(sheet: Builder, cells: list[str]) -> None:
    total = _TOTAL.fullmatch(cells[-1])
    name = re.sub(r"^[AK] ", "", cells[0]).removesuffix("*")
    trait, is_listed = sheet.names.trait(name), sheet.names.known(split_field(name)[0])
    if total and int(total[1]) and is_listed:
        sheet.built.set_skill(trait, int(total[1]), total[2])
