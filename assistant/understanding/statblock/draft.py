"""A sheet being read, item by item."""

import re

import locales
from assistant.limits import NAME_CHARACTERS
from assistant.requests.characters import WriteSheet
from assistant.understanding.statblock.entries import EDGES, Entry, entries_of
from assistant.understanding.statblock.lexicon import ARMOUR, DERIVED, Lexicon, Section
from assistant.understanding.statblock.weapons import Particulars, particulars_of
from rules.sheet import Sheet, Weapon, split_field, with_field

ARMOURS = ("energy_armour", "kinetic_armour")

_BOTH_ARMOURS = re.compile(r"(?<![\d+])(\d{1,3}) ?/ ?(\d{1,3})(?!\d)")
_LAST_SCORE = re.compile(r"\s(\d{2,3}) ?%?$")
_HEADING = re.compile(r"([^:\t\d(]+)[:\t]")
_LONGEST_FREE_TRAIT = 4  # Words.
_MOST_UNREAD = 30


class Draft:
    def __init__(self, words: Lexicon) -> None:
        self.words = words
        self.name = ""
        self.scores: dict[str, int] = {}
        self.specialisations: dict[str, str] = {}
        self.weapons: list[Weapon] = []
        self.unread: dict[str, None] = {}
        self._heading = ""

    def request(self) -> WriteSheet:
        sheet = Sheet(self.scores, self.specialisations, tuple(self.weapons))
        return WriteSheet(self.name or None, sheet, unread=tuple(self.unread))

    def leave(self, words: str) -> None:
        """Name something as not read."""
        if len(self.unread) >= _MOST_UNREAD:
            self.unread["…"] = None
        elif words := " ".join(words.split()):
            cut = len(words) > NAME_CHARACTERS
            self.unread[f"{words[:NAME_CHARACTERS]}…" if cut else words] = None

    def read(self, item: str, section: Section = Section.SCORES) -> Section:
        """Read an item that stands in a section, and return the section of the next."""
        item, section = self._after_heading(item, section)
        if not item.strip(EDGES):
            return section
        if section is Section.NAME:
            self.name = self.name or item.strip()
            return Section.SCORES
        if section is Section.OTHERS:
            self.leave(self._heading)
        elif particulars := particulars_of(item, self.words):
            self._read_weapon(item, particulars)
        elif section is Section.SPECIALISATIONS and self._read_specialisation(item):
            pass
        elif not self._read_armour(item, section):
            self._read_scores(list(entries_of(item, self.words)), item, section)
        return Section.SCORES if section is Section.ARMOUR else section

    def trait(self, name: str, notes: list[str]) -> str | None:
        """The game's trait of this name. A field in brackets is taken out of the notes."""
        trait, field = self.words.trait(name), ""
        if trait is None and (found := self.words.leading(name)):
            skill, _, rest = found
            if skill in self.words.terms.field_skills:
                trait, field = skill, rest.rpartition(":")[2].strip(EDGES)
            elif self._is_aptitude(rest) and not self._is_aptitude(name):
                trait = skill
        trait = trait or self.words.near(name)
        if trait in self.words.terms.field_skills:
            field = field or (notes.pop(0) if notes else "")
            return with_field(trait, field[:1].upper() + field[1:NAME_CHARACTERS])
        return trait

    def _after_heading(self, item: str, section: Section) -> tuple[str, Section]:
        if not (found := _HEADING.match(item)) or self.words.trait(found[1]) not in (None, ARMOUR):
            return item, section
        label, rest = found[1].strip(), item[found.end() :].strip()
        if announced := self.words.heading(label):
            self._heading = label
            return rest, announced
        # A word before a colon and a trait is the character's name, or a heading of their own.
        first = not (self.scores or self.name or self._heading)
        trait_follows = self.words.leading(rest) or (first and not self.words.terms.field_skills)
        if trait_follows and rest[:1].isalpha() and not self.trait(label, []):
            if particulars_of(rest, self.words):
                return item, section
            self.name = label if first else self.name
            return rest, section
        return item, section

    def _read_scores(self, entries: list[Entry], item: str, section: Section) -> None:
        # A number in a sentence is no score: « il a 3 enfants ».
        listed = section is not Section.ASIDE and all(e.name and e.figures for e in entries)
        entries = [entry for entry in entries if entry.name or entry.figures]
        left = [entry.source for entry in entries if not self._read_score(entry, free=listed)]
        if left and section is Section.ASIDE:
            self.leave(self._heading)
        elif left and not self._is_table_header(item):
            self.leave(item if len(left) == len(entries) else " ".join(left))

    def _read_score(self, entry: Entry, *, free: bool) -> bool:
        notes = [note for note in entry.notes if not (note.isdigit() or self._is_aptitude(note))]
        trait = self.trait(entry.name, notes) if entry.figures else None
        if trait == DERIVED:
            return True
        trait = self._among_aptitudes(entry.name, trait)
        if trait is None and free and "/" not in entry.figures[0] and self._is_free(entry.name):
            skill, field = split_field(entry.name)
            trait = with_field(skill[0].upper() + skill[1:].strip(), field.strip())
        if trait is None or (pair := entry.pair()) is None:
            return False
        if trait == ARMOUR:
            return self._write(dict(zip(ARMOURS, pair, strict=True)))
        if notes and (specialisation := self._specialisation(notes[0])):
            self.specialisations[trait] = specialisation
        return self._write({trait: max(pair)})

    def _write(self, scores: dict[str, int]) -> bool:
        """A second, different score for a trait is not read."""
        return all(self.scores.setdefault(trait, score) == score for trait, score in scores.items())

    def _among_aptitudes(self, name: str, trait: str | None) -> str | None:
        """« vol » straight after another aptitude is Volonté, unless that is already known."""
        aptitudes, aptitude = self.words.terms.aptitudes, self.words.abbreviated(name)
        if aptitude not in aptitudes:
            return trait
        if aptitude in self.scores:
            return self.words.trait(name.lower())
        return aptitude if next(reversed(self.scores), None) in aptitudes else trait

    def _is_aptitude(self, name: str) -> bool:
        return self.words.trait(name) in self.words.terms.aptitudes

    def _is_free(self, name: str) -> bool:
        return (
            name[0].isalnum() | name.startswith("@")
            and 1 < len(name) <= NAME_CHARACTERS
            and len(name.split()) <= _LONGEST_FREE_TRAIT
            and not (
                self.words.heading(name) or self.words.is_label(name, "state", "total", "part")
            )
        )

    def _is_table_header(self, item: str) -> bool:
        labels = ("total", "part", "damage", "penetration", "particular", "column")
        return all(
            self.words.heading(word) or self.words.is_label(word, *labels) for word in item.split()
        )

    def _specialisation(self, note: str) -> str:
        """Without its label and its score: « spé. Pistolets 70 »."""
        if note.startswith(("+", "-")):
            return ""
        words = [word.strip(EDGES) for word in note.split() if not word.strip("+%").isdigit()]
        if words and self.words.heading(words[0]) is Section.SPECIALISATIONS:
            del words[0]
        name = " ".join(words).strip()[:NAME_CHARACTERS]
        return name[:1].upper() + name[1:]

    def _read_specialisation(self, item: str) -> bool:
        """« Armes cinétiques (Pistolets) », or « Pistolets (Armes cinétiques) »."""
        one, _, other = (part.strip(EDGES) for part in item.replace(":", "(").partition("("))
        for name, note in ((one, other), (other, one)):
            if (trait := self.words.trait(name)) and (specialisation := self._specialisation(note)):
                self.specialisations[trait] = specialisation
                return True
        return False

    def _read_armour(self, item: str, section: Section) -> bool:
        """Armour with words around it: « Gilet pare-balles (6/6) » under its heading."""
        if section is Section.ARMOUR and item.strip().isdecimal():
            item = f"{item}/{item}"
        if not (found := _BOTH_ARMOURS.search(item)):
            return False
        before = item[: found.start()]
        traits = [self.words.trait(word) for word in before.split()]
        named = ARMOUR in traits or (section is Section.ARMOUR and not any(traits))
        if not named or any(map(str.isdigit, before)):
            return False
        after = [entry for entry in entries_of(item[found.end() :], self.words) if entry.figures]
        read = self._write(dict(zip(ARMOURS, map(int, found.groups()), strict=True)))
        self._read_scores(after, item[found.end() :], Section.SCORES)
        return read

    def _read_weapon(self, item: str, particulars: Particulars) -> None:
        head, skill = particulars.head, particulars.skill
        # « Armes cinétiques 60 (pistolet, 2d10) »: scores may come before the weapon's name.
        while (found := self.words.leading(head)) and (score := re.match(r"[\s:]+\d+\b", found[2])):
            self.read(found[1] + score[0])
            skill = skill or (found[0] if self.words.is_weapon_skill(found[0]) else None)
            head = found[2][score.end() :].lstrip(EDGES)
        name, *notes = (part.strip(EDGES) for part in re.split(r"[(:,\t]", head))
        own_score = _LAST_SCORE.search(name)
        name = name[: own_score.start()].strip() if own_score else name
        named = [trait for trait in map(self._weapon_skill, [*notes, name]) if trait]
        skill = skill or next(iter(named), None) or self.words.weapon_skill(head)
        if skill and not name:
            name = locales.name_of(self.words.language, self.words.game, "traits", skill)
        if not (skill and particulars.damage and len(name) <= NAME_CHARACTERS):
            self.leave(item)
            return
        name = name[0].upper() + name[1:]
        self.weapons.append(Weapon(name, skill, particulars.damage, particulars.penetration))
        if own_score:
            self.scores.setdefault(skill, int(own_score[1]))

    def _weapon_skill(self, words: str) -> str | None:
        found = self.words.leading(words)
        return found[0] if found and self.words.is_weapon_skill(found[0]) else None
