"""What heads a sheet: the character's name, and whether it is a non-player character."""

import re

from msgspec import Struct

from assistant.limits import NAME_CHARACTERS
from assistant.sheets.vocabulary import SheetSection, SheetVocabulary
from assistant.understanding.lexicon.coined import name_within

_LONGEST_TITLE = 6  # Words.
_SCORE = re.compile(r"\b\d")
_WORD = re.compile(r"[^\W_]+")
_MARKS = " \t:,-/()"
_ROLES = ("npc", "pc")


class Title(Struct, frozen=True):
    name: str = ""  # Empty if the title is a sentence, or says only what follows.
    npc: bool = False
    player_character: bool = False  # If it says so.


def is_title(line: str, words: SheetVocabulary) -> bool:
    line = line.strip(" \t:")
    if not line or words.is_label(line, *_ROLES):
        return True
    if words.heading(line) or words.trait(line) or ":" in line or "\t" in line:
        return False
    if "," in line and not words.mentions(line, *_ROLES):
        return False
    # « Garde 2 » cannot be told from a trait and its level, but « R2D2 » can.
    scored = _SCORE.search(line) or (
        words.leading(line.rstrip("0123456789")) and line[-1].isdigit()
    )
    return len(line.split()) <= _LONGEST_TITLE and any(map(str.isalpha, line)) and not scored


def read_title(line: str, words: SheetVocabulary) -> Title:
    """« Fiche de Nyx » names Nyx. « PNJ Garde » and « Garde (PNJ) » name a non-player Garde."""
    name = _without_ends(line[: 2 * NAME_CHARACTERS].strip(" \t:"), words)
    is_a_name = not (words.is_sentence(name) or words.mentions(name, *_ROLES))
    is_played = words.mentions(line, "pc") and not words.mentions(line, "npc")
    name = name[name_within(name, words.language)] if is_a_name else ""
    return Title(name, marks_npc(line, words), is_played)


def marks_npc(text: str, words: SheetVocabulary) -> bool:
    """« PJ et PNJ » says nothing of any one of them."""
    return words.mentions(text, "npc") and not words.mentions(text, "pc")


def _without_ends(title: str, words: SheetVocabulary) -> str:
    found = list(_WORD.finditer(title))
    for word in reversed(found):
        start = title[: word.end()]
        if words.is_label(start, "title", *_ROLES) or words.heading(start) is SheetSection.NAME:
            return _without_ends(title[word.end() :].lstrip(_MARKS + "'’"), words)
    for word in found:
        if words.is_label(title[word.start() :], *_ROLES):
            return title[: word.start()].rstrip(_MARKS)
    return title
