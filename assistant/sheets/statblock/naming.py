"""From the words beside a score to a trait, its field and its specialisation."""

from assistant.limits import NAME_CHARACTERS
from assistant.sheets.statblock.entries import EDGES, Entry
from assistant.sheets.statblock.lexicon import Lexicon, Section
from rules.sheet import split_field, with_field

_LONGEST_FREE_TRAIT = 4  # Words.


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:NAME_CHARACTERS]


def is_aptitude(name: str, words: Lexicon) -> bool:
    return words.trait(name) in words.terms.aptitudes


def listed_trait(name: str, notes: list[str], words: Lexicon) -> tuple[str | None, list[str]]:
    """The game's trait of this name, and the notes that did not go to make its field."""
    trait, field = words.trait(name), ""
    if trait is None and (found := words.leading(name)):
        skill, _, rest = found
        if skill in words.terms.field_skills:
            trait, field = skill, rest.rpartition(":")[2].strip(EDGES)
        elif is_aptitude(rest, words) and not is_aptitude(name, words):
            trait = skill  # « Esquive RÉF 50 »
    trait = trait or words.near(name)
    if trait not in words.terms.field_skills:
        return trait, notes
    if notes and not field:
        field, *notes = notes
    return with_field(trait, capitalised(field)), notes


def free_trait(entry: Entry, words: Lexicon) -> str | None:
    """A trait in no list, unless its words are a sentence or tell of something else."""
    name = entry.name
    if (
        not (name[0].isalnum() and 1 < len(name) <= NAME_CHARACTERS)
        or len(name.split()) > _LONGEST_FREE_TRAIT
        or "/" in entry.figures[0]
        or words.heading(name) not in (None, Section.SCORES)
        or words.is_label(name, "state", "total", "part")
    ):
        return None
    skill, field = split_field(name)
    return with_field(capitalised(skill.strip()), field.strip())


def specialisation_in(note: str, words: Lexicon, score: int = 0) -> str:
    """Without its label and its own score, which is never the lower: « spé. Pistolets 70 »."""
    parts = [part.strip(EDGES) for part in note.split()]
    figures = [part for part in parts if part.rstrip("%").isdecimal()]
    if note.startswith(("+", "-")) or any(
        f"+{figure}" not in note and int(figure.rstrip("%")[:4]) < score for figure in figures
    ):
        return ""
    if parts and words.heading(parts[0]) is Section.SPECIALISATIONS:
        del parts[0]
    return capitalised(" ".join(part for part in parts if part and part not in figures))
