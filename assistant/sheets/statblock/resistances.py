"""« Vulnérable aux dégâts contondants et immunisé au poison », « Résistances : feu, froid »."""

from assistant.sheets.vocabulary import SheetVocabulary
from rules.sheet import Resistance


def resistances_in(
    text: str, words: SheetVocabulary, level: Resistance | None = None
) -> dict[str, Resistance]:
    """Each kind of damage has the level that was last named, or else `level`."""
    found: dict[str, Resistance] = {}
    for word in words.key(text).split():
        level = next((it for it in Resistance if words.is_label(word, it)), level)
        if level:
            found |= dict.fromkeys(words.damage_kinds(word), level)
    return found
