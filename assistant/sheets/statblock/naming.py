"""From the words beside a score to a trait, its field and its specialisation."""

from assistant.limits import NAME_CHARACTERS
from assistant.plain_text import capitalised
from assistant.sheets.statblock.scores import EDGES, NamedFigures
from assistant.sheets.vocabulary import SheetSection, SheetVocabulary
from rules.sheet import split_field, with_field

_LONGEST_FREE_TRAIT = 4  # Words.


def as_a_name(name: str) -> str:
    return capitalised(name[:NAME_CHARACTERS])


def without_linked_aptitude(name: str, words: SheetVocabulary) -> str:
    """« Pilotage : Aéronefs RÉF » and « Esquive Réflexes » end with the aptitude behind them."""
    skill, _, last = name.rpartition(" ")
    if not skill or words.trait(name) or not words.is_aptitude(last):
        return name
    known = words.trait(skill) or ""
    is_plain_skill = words.is_skill(known) and known not in words.terms.field_skills
    is_abbreviation = last.isupper() and skill[0].isupper() and not words.is_aptitude(skill)
    return (
        skill.strip(EDGES)
        if is_plain_skill or (is_abbreviation and _may_name(skill, words))
        else name
    )


def _may_name(skill: str, words: SheetVocabulary) -> bool:
    """« Bonus COG » is a bonus to an aptitude, and no skill."""
    return bool(words.leading(skill)) or not words.is_label(skill, "part", "total")


def listed_trait(
    name: str, notes: list[str], words: SheetVocabulary
) -> tuple[str | None, list[str]]:
    """The game's trait of this name, and the notes that did not go to make its field."""
    trait, field = words.trait(name), ""
    if trait is None and (found := words.leading(name)) and found[0] in words.terms.field_skills:
        trait, field = found[0], found[2].rpartition(":")[2].strip(EDGES)
    trait = trait or words.near(name)
    if trait not in words.terms.field_skills:
        return trait, notes
    if notes and not field:
        field, *notes = notes
    return with_field(trait, as_a_name(field)), notes


def free_trait(found: NamedFigures, words: SheetVocabulary) -> str | None:
    """A trait in no list, unless its words are a sentence or tell of something else."""
    name = found.name
    if (
        not (name[0].isalnum() and 1 < len(name) <= NAME_CHARACTERS)
        or len(name.split()) > _LONGEST_FREE_TRAIT
        or "/" in found.figures[0]
        or "(" in name
        or words.heading(name) not in (None, SheetSection.SCORES)
        or words.is_label(name, "state", "total", "part", "row_number")
        or words.mentions(name, "npc", "pc")
        or words.is_sentence(name)
        or _ends_with_a_trait(name, words)
    ):
        return None
    skill, field = split_field(name)
    return with_field(as_a_name(skill.strip()), field.strip())


def _ends_with_a_trait(name: str, words: SheetVocabulary) -> bool:
    """The capital in « désormais Recherche » shows where a trait's own name starts."""
    parts = name.split()
    tails = (" ".join(parts[start:]) for start in range(1, len(parts)))
    return ":" not in name and any(tail[0].isupper() and words.trait(tail) for tail in tails)


def split_lead_in(name: str, words: SheetVocabulary) -> tuple[str, str] | None:
    """« Rajoute FOR », « ancienne infirmière. FOR »: a list's lead-in, and its first name."""
    parts = name.split()
    for start in range(max(1, len(parts) - _LONGEST_FREE_TRAIT), len(parts)):
        lead, tail = " ".join(parts[:start]), " ".join(parts[start:])
        is_set_apart = tail[0].isupper() or lead.endswith(".") or is_an_addition(lead, words)
        if is_set_apart and words.trait(tail):
            qualifies = words.is_label(parts[start - 1], "state", "part", "qualifier")
            return None if qualifies else (lead.strip(EDGES), tail)
    return None


def is_an_addition(lead: str, words: SheetVocabulary) -> bool:
    """« Ajoute aussi » says that scores follow, and nothing else."""
    said = " ".join(word for word in lead.split() if not words.is_label(word, "filler"))
    return words.is_label(said, "adding")


def specialisation_in(note: str, words: SheetVocabulary, score: int = 0) -> str:
    """Without its label and its own score, which is never the lower: « spé. Pistolets 70 »."""
    parts = [part.strip(EDGES) for part in note.split()]
    figures = [part for part in parts if part.rstrip("%").isdecimal()]
    is_lower = (f"+{it}" not in note and int(it.rstrip("%")[:4]) < score for it in figures)
    if note.startswith(("+", "-")) or note[:1].isdigit() or any(is_lower):
        return ""
    if parts and words.heading(parts[0]) is SheetSection.SPECIALISATIONS:
        del parts[0]
    return as_a_name(" ".join(part for part in parts if part and part not in figures))
