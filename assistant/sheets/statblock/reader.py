"""Reading a stat block's lines into a sheet, item by item."""

import re

from msgspec.structs import replace

from assistant.limits import NAME_CHARACTERS, NOTE_CHARACTERS, NOTES_PER_SHEET
from assistant.requests.characters import WriteSheet
from assistant.sheets.statblock import naming
from assistant.sheets.statblock.layout import items_of
from assistant.sheets.statblock.resistances import resistances_in
from assistant.sheets.statblock.scores import EDGES, NamedFigures, named_figures
from assistant.sheets.statblock.titles import read_title
from assistant.sheets.statblock.weapons import WeaponText, damage_of, weapon_in
from assistant.sheets.vocabulary import DERIVED, SheetSection, SheetVocabulary
from assistant.understanding.lexicon.lexicon import SPECIALISATION
from rules.dice import Dice
from rules.games import GAMES
from rules.importing import SheetBuilder
from rules.sheet import Counter, Morph, Resistance, split_field

_PAIR_OF_FIGURES = re.compile(r"(?<![\d+/])(\d{1,3}) ?/ ?(\d{1,3})(?![\d/])")
_HEADING = re.compile(r"([^:\t\d(]+(?:\([^\d()]+\) ?)?)[:\t]")
_SEVERAL_FIGURES = re.compile(r"\d[,;.%]* \D+\d")
_MOST_UNREAD = 30


def request_of(built: SheetBuilder) -> WriteSheet:
    """What was not read is named once, briefly."""
    parts = (" ".join(part.split()) for part in built.unread)
    short = (f"{part[:NAME_CHARACTERS]}…" if part[NAME_CHARACTERS:] else part for part in parts)
    unread = [*dict.fromkeys(filter(None, short))]
    listed = (*unread[:_MOST_UNREAD], "…") if unread[_MOST_UNREAD:] else tuple(unread)
    return WriteSheet(
        built.name.strip() or None,
        built.sheet(),
        npc=built.npc,
        unread=listed,
        player_character=built.player_character,
    )


class BlockReader:
    def __init__(self, words: SheetVocabulary) -> None:
        self.words = words
        self.built = SheetBuilder()
        self.leave = self.built.unread.append
        self._heading = ""
        self._prefix = ""  # The heading on this line.
        self._is_a_list = False  # Whether this line has several figures.
        self._previous = ""  # The name beside the last score.
        self._asides: dict[str, list[str]] = {}  # Free text, by its heading.
        self._companion: BlockReader | None = None
        self._resistance: Resistance | None = None  # That of the last item, if it gave one.

    def request(self) -> WriteSheet:
        for heading, items in self._asides.items():
            note = f"{heading}: {', '.join(items)}"
            if len(note) <= NOTE_CHARACTERS and len(self.built.notes) < NOTES_PER_SHEET:
                self.built.notes.append(note)
            else:
                self.leave(heading)
        self._asides.clear()
        if self._companion is None:
            return request_of(self.built)
        companion = self._companion.request()
        self.built.unread += companion.unread
        return replace(request_of(self.built), companion=replace(companion, unread=()))

    def read_title(self, line: str) -> None:
        title = read_title(line, self.words)
        self.built.name = self.built.name or title.name
        self.built.npc |= title.npc
        self.built.player_character |= title.player_character

    def read_line(self, line: str, section: SheetSection = SheetSection.SCORES) -> SheetSection:
        """Read a line that stands in a section, and return the section of the next."""
        self._prefix, self._is_a_list = "", bool(_SEVERAL_FIGURES.search(line))
        alone = self.words.heading(line) and not line.endswith((":", ","))
        for item in items_of(f"{line}:" if alone else line, self.words):
            section = self._read_item(item, section)
        return section

    def _read_item(self, item: str, section: SheetSection = SheetSection.SCORES) -> SheetSection:
        item, section = self._after_heading(item, section)
        if not item.strip(EDGES):
            return section
        if section is SheetSection.NAME:
            self.read_name(item)
            return SheetSection.SCORES
        if section is SheetSection.SCORES and self._speaks_of_another(item):
            self._heading, section = item, SheetSection.OTHERS
        if section is SheetSection.OTHERS and self.words.is_label(self._heading, "companion"):
            self._read_companion(item)
        elif section is SheetSection.OTHERS:
            self.leave(self._heading)
        elif self.words.is_label(item, "npc", "pc"):
            self.read_title(item)
        elif self._read_resistances(item) or self._read_dice_of_a_stat(item):
            pass
        elif weapon := weapon_in(item, self.words):
            self._read_weapon(item, weapon)
        elif section is SheetSection.SPECIALISATIONS and self._read_specialisation(item):
            pass
        elif not self._read_pair(item):
            self._read_scores(list(named_figures(item, self.words)), item, section)
        return section

    def read_name(self, item: str) -> None:
        """After « Nom : », any words are a name."""
        if self.words.mentions(item, "npc", "pc"):
            self.read_title(item)
        self.built.name = self.built.name or item.strip()

    def _read_resistances(self, item: str) -> bool:
        level, self._resistance = self._resistance, None
        if any(map(str.isdigit, item)) or not self.words.damage_kinds(item):
            return False
        found = resistances_in(f"{self._prefix} {item}", self.words, level)
        self.built.resistances |= found
        self._resistance = next(reversed(found.values()), None)
        return bool(found)

    def _read_dice_of_a_stat(self, item: str) -> bool:
        """« Dés de vie 4d8 », or « Impact +1d4 » where the rules can work it out again."""
        game = GAMES[self.words.game].definition
        found = self.words.leading(item)
        dice = found and damage_of(found[2])
        if not (found and dice):
            return False
        pool = dice.pools[0]
        if found[0] in game.stats and game.stats[found[0]].die:
            return dice == Dice.of(1, pool.sides) and self._write({found[0]: pool.sides})
        if found[0] == game.recovery.pool:
            return self._write({found[0]: pool.count, game.recovery.die: pool.sides})
        sources = set(game.attack.bonus_from if game.attack else ())
        return found[0] == DERIVED and bool(sources) and sources <= self.built.scores.keys()

    def _read_companion(self, item: str) -> None:
        """« Muse : Ada, Recherche 40 »."""
        reader = self._companion = self._companion or BlockReader(self.words)
        name, bracket, rest = item.partition("(")
        if reader._is_at_start() and not (any(map(str.isdigit, name)) or self.words.leading(name)):
            reader.read_name(name.strip(EDGES))
            item = rest.rstrip(")") if bracket else ""
        reader.read_line(item)

    def _read_aside(self, item: str) -> None:
        item = " ".join(item.split())
        if self.words.is_label(self._heading, "morph") and self.built.morph is None:
            self.built.morph = Morph(self.words.morph(item.partition("(")[0].strip(EDGES) or item))
        else:
            self._asides.setdefault(self._heading, []).append(item)

    def _speaks_of_another(self, item: str) -> bool:
        """After « ma muse s'appelle Ada », the scores are not the character's."""
        words = self.words
        named = any(words.heading(run) is SheetSection.OTHERS for run in item.split()[:4])
        return named and not words.leading(item) and words.is_sentence(item)

    def _after_heading(self, item: str, section: SheetSection) -> tuple[str, SheetSection]:
        words = self.words
        if not (found := _HEADING.match(item)):
            return item, section
        label, rest = found[1].strip(), item[found.end() :].strip()
        if words.trait(label) or words.counter(label):
            return item, SheetSection.SCORES if words.pair(
                label
            ) and section is SheetSection.OTHERS else section
        announced = words.heading(label)
        if announced is SheetSection.SCORES and rest.lstrip("+-").isdecimal():
            return item, section  # « Combat : 2 » is a trait.
        if words.is_label(rest, "npc", "pc"):  # « Type : PNJ ».
            return rest, SheetSection.SCORES
        if announced:
            self._heading = self._prefix = label
            if words.is_label(label, "npc", "pc"):
                self.read_title(label)
            scores_follow = announced is SheetSection.NAME and self._opens_with_a_score(rest)
            return rest, SheetSection.SCORES if scores_follow else announced
        if naming.is_an_addition(label, words):
            return rest, section
        if not self._introduces(label, rest):
            return item, section
        if words.is_sentence(label) and not words.mentions(label, "own_sheet"):
            self._heading = label  # An order or a remark, and no telling whose scores follow.
            return rest, SheetSection.OTHERS
        if self._is_at_start():
            self.read_title(label)
        return rest, section

    def _is_at_start(self) -> bool:
        return not (self.built.scores or self.built.name or self._heading)

    def _opens_with_a_score(self, text: str) -> bool:
        return bool(self.words.leading(text)) and any(map(str.isdigit, text))

    def _introduces(self, label: str, rest: str) -> bool:
        """Whether words before a colon are a character's name or a heading, and not a trait."""
        words = self.words
        any_name_is_a_trait = self._is_at_start() and words.terms.free_traits
        if not (rest[:1].isalpha() and (words.leading(rest) or any_name_is_a_trait)):
            return False
        return not (naming.listed_trait(label, [], words)[0] or weapon_in(rest, words))

    def _read_scores(self, listed: list[NamedFigures], item: str, section: SheetSection) -> None:
        # A number in a sentence is no score: « il a 3 enfants ».
        free = section is not SheetSection.ASIDE and all(it.name and it.figures for it in listed)
        listed = [it for it in listed if it.name or it.figures]
        left = [it.source for it in listed if not self._read_listed(it, section, free=free)]
        if left and section is SheetSection.ASIDE:
            self._read_aside(item if len(left) == len(listed) else " ".join(left))
        elif left and not self._is_table_header(item):
            self.leave(item if len(left) == len(listed) else " ".join(left))

    def _read_listed(self, found: NamedFigures, section: SheetSection, *, free: bool) -> bool:
        """The first score of a list is read past the words that lead in to it."""
        opens = self._is_a_list and section is SheetSection.SCORES and not self.built.scores
        split = naming.split_lead_in(found.name, self.words) if opens else None
        is_an_addition = split is not None and naming.is_an_addition(split[0], self.words)
        if not is_an_addition and self._read_score(found, free=free):
            return True
        if split is None or not self._read_score(replace(found, name=split[1]), free=False):
            return False
        if not is_an_addition:
            self.leave(split[0])
        return True

    def _read_score(self, found: NamedFigures, *, free: bool) -> bool:
        words = self.words
        if not (found.figures and found.name):
            return False
        if counter := words.counter(found.name):
            return self._write_counter(counter, found.amount())
        found.name = naming.without_linked_aptitude(found.name, words)
        notes = [note for note in found.notes if not (note.isdigit() or words.is_aptitude(note))]
        trait, notes = naming.listed_trait(found.name, notes, words)
        if trait == DERIVED:
            return True
        trait = words.under(self._prefix, found.name) or self._in_context(found.name, trait)
        trait = trait or self._without_field(found.name)
        trait = trait or (naming.free_trait(found, words) if free else None)
        self._previous = found.name
        if trait is None or (values := found.values(signed=words.terms.signed_scores)) is None:
            return False
        if stats := words.pair(found.name):
            return self._write(dict(zip(stats, values, strict=True)))
        if found.figures[0].startswith(("+", "-")):
            return self._write({trait: words.score_for_bonus(trait, values[0])})
        if words.terms.signed_scores and len(set(found.figures[1:])) > 1:
            self.leave(found.source)  # « DEX 14 +2 +4 » ends with a saving throw.
        return self._write_with_brackets(trait, max(values), found, notes)

    def _write_with_brackets(
        self, trait: str, score: int, found: NamedFigures, notes: list[str]
    ) -> bool:
        words, note = self.words, next(iter(notes), "")
        if SPECIALISATION not in words.terms.situations:
            named = words.trait(note) or ""  # « Armes à feu (Fusils) 45 ».
            return self._write(
                {named if words.is_skill(trait) and words.is_skill(named) else trait: score}
            )
        if note and (specialisation := naming.specialisation_in(note, words, score)):
            self.built.specialisations[trait] = specialisation
        elif len(found.figures) == 1:
            # Books bracket a score with its standing bonuses. Beside a specialisation, or after a
            # row's total, the bracket is a special case instead.
            score = max(score, found.bracketed() or score)
        return self._write({trait: score})

    def _write(self, scores: dict[str, int]) -> bool:
        """A second, different score for a trait is not read."""
        written = self.built.scores
        return all(written.setdefault(trait, score) == score for trait, score in scores.items())

    def _write_counter(self, counter: str, amount: int | None) -> bool:
        if amount is None:
            return False
        return self.built.counters.setdefault(counter, Counter(amount)).value == amount

    def _in_context(self, name: str, trait: str | None) -> str | None:
        """After an aptitude « vol » is Volonté. After one of a pair, a word tells the other."""
        scores, words = self.built.scores, self.words
        last, shared_name = next(reversed(scores), None), self._previous.partition(" ")[0]
        if last in words.pair(shared_name):
            trait = words.trait(f"{shared_name} {name}") or trait
        aptitudes, aptitude = words.terms.aptitudes, words.abbreviated(name)
        if aptitude not in aptitudes:
            return trait
        if aptitude in scores:
            return words.trait(name.lower())
        return aptitude if last in aptitudes else trait

    def _without_field(self, name: str) -> str | None:
        """« Programmation : Robots » gives a field to a skill that takes none."""
        skill, field = split_field(name)
        trait = self.words.trait(skill.strip()) or ""
        if not (field and self.words.is_skill(trait)) or self.words.trait(field):
            return None
        self.leave(field)
        return trait

    def _is_table_header(self, item: str) -> bool:
        labels = ("total", "part", "damage", "penetration", "magazine", "particular", "column")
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
                self.built.specialisations[trait] = specialisation
                return True
        return False

    def _read_pair(self, item: str) -> bool:
        """Two stats with words around their figures: « Armure : gilet pare-balles (6/8) »."""
        found = _PAIR_OF_FIGURES.search(item)
        if not found or any(map(str.isdigit, item[: found.start()])):
            return False
        stats = next(
            filter(None, map(self.words.pair_given_by, item[: found.start()].split())), None
        )
        if stats is None:
            return False
        rest = item[found.end() :]
        read = self._write(dict(zip(stats, map(int, found.groups()), strict=True)))
        scored = [it for it in named_figures(rest, self.words) if it.figures]
        self._read_scores(scored, rest, SheetSection.SCORES)
        return read

    def _read_weapon(self, item: str, text: WeaponText) -> None:
        for scores in text.scores:
            self._read_item(scores)
        if text.weapon is None:
            self.leave(item)
            return
        self.built.weapons.append(text.weapon)
        if text.own_score is not None:
            self.built.scores.setdefault(text.weapon.skill, text.own_score)
