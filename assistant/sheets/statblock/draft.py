"""A sheet being read, item by item."""

import re

import locales
from assistant.limits import NAME_CHARACTERS
from assistant.requests.characters import WriteSheet
from assistant.sheets.statblock import naming
from assistant.sheets.statblock.entries import EDGES, Entry, entries_of
from assistant.sheets.statblock.lexicon import ARMOUR, DERIVED, Lexicon, Section
from assistant.sheets.statblock.weapons import Particulars, particulars_of
from rules.sheet import Sheet, Weapon

ARMOURS = ("energy_armour", "kinetic_armour")

_BOTH_ARMOURS = re.compile(r"(?<![\d+])(\d{1,3}) ?/ ?(\d{1,3})(?!\d)")
_NEXT_SCORE = re.compile(r"[\s:]+\d+(?:/\d+)?\b")
_LAST_SCORE = re.compile(r"\s(\d{2,3}) ?%?$")
_HEADING = re.compile(r"([^:\t\d(]+)[:\t]")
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
        self._previous = ""  # The name of the last entry.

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

    def _after_heading(self, item: str, section: Section) -> tuple[str, Section]:
        if not (found := _HEADING.match(item)) or self.words.trait(found[1]) not in (None, ARMOUR):
            return item, section
        label, rest = found[1].strip(), item[found.end() :].strip()
        announced = self.words.heading(label)
        if announced is Section.SCORES and rest.isdecimal():
            return item, section  # « Combat : 2 » is a trait.
        if announced:
            self._heading = label
            return rest, announced
        # A word before a colon and a trait is the character's name, or a heading of their own.
        first = not (self.scores or self.name or self._heading)
        trait_follows = self.words.leading(rest) or (first and not self.words.terms.field_skills)
        is_trait = naming.listed_trait(label, [], self.words)[0] or not rest[:1].isalpha()
        if trait_follows and not (is_trait or particulars_of(rest, self.words)):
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
        words = self.words
        if not entry.figures:
            return False
        notes = [n for n in entry.notes if not (n.isdigit() or naming.is_aptitude(n, words))]
        trait, notes = naming.listed_trait(entry.name, notes, words)
        if trait == DERIVED:
            return True
        trait = self._in_context(entry.name, trait) or (
            naming.free_trait(entry, words) if free else None
        )
        self._previous = entry.name
        if trait is None or (pair := entry.pair()) is None:
            return False
        if trait == ARMOUR:
            return self._write(dict(zip(ARMOURS, pair, strict=True)))
        if notes and (specialisation := naming.specialisation_in(notes[0], words, max(pair))):
            self.specialisations[trait] = specialisation
        return self._write({trait: max(pair)})

    def _write(self, scores: dict[str, int]) -> bool:
        """A second, different score for a trait is not read."""
        return all(self.scores.setdefault(trait, score) == score for trait, score in scores.items())

    def _in_context(self, name: str, trait: str | None) -> str | None:
        """After an aptitude « vol » is Volonté. After an armour « cinétique » is the other."""
        last = next(reversed(self.scores), None)
        if last in ARMOURS:
            trait = self.words.trait(f"{self._previous.partition(' ')[0]} {name}") or trait
        aptitudes, aptitude = self.words.terms.aptitudes, self.words.abbreviated(name)
        if aptitude not in aptitudes:
            return trait
        if aptitude in self.scores:
            return self.words.trait(name.lower())
        return aptitude if last in aptitudes else trait

    def _is_table_header(self, item: str) -> bool:
        labels = ("total", "part", "damage", "penetration", "particular", "column")
        return all(
            self.words.heading(word) or self.words.is_label(word, *labels) for word in item.split()
        )

    def _read_specialisation(self, item: str) -> bool:
        """« Armes cinétiques (Pistolets) », or « Pistolets (Armes cinétiques) »."""
        one, _, other = (part.strip(EDGES) for part in item.replace(":", "(").partition("("))
        for name, note in ((one, other), (other, one)):
            if (trait := self.words.trait(name)) and (
                specialisation := naming.specialisation_in(note, self.words)
            ):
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
        while (found := self.words.leading(head)) and (score := _NEXT_SCORE.match(found[2])):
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
        name = naming.capitalised(name)
        self.weapons.append(Weapon(name, skill, particulars.damage, particulars.penetration))
        for note in notes:
            if self._weapon_skill(note) and _LAST_SCORE.search(note):
                self.read(note)
        if own_score:
            self.scores.setdefault(skill, int(own_score[1]))

    def _weapon_skill(self, words: str) -> str | None:
        found = self.words.leading(words)
        return found[0] if found and self.words.is_weapon_skill(found[0]) else None
