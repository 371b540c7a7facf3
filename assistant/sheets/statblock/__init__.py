"""A character as books, wikis and players write one: names and scores, in any language.

`layout` undoes tables and line wrapping, and gives items. An item is a weapon (`weapons`) or names
with scores (`entries`), which `naming` finds in the `lexicon`. A `Draft` gathers what was read and
what was not.
"""

import re
from itertools import pairwise

from assistant.limits import NAME_CHARACTERS
from assistant.requests.characters import WriteSheet
from assistant.sheets.statblock.draft import Draft
from assistant.sheets.statblock.layout import items_of, lines_of
from assistant.sheets.statblock.lexicon import Lexicon, Section, lexicon

_LONGEST_TITLE = 5  # Words.
_SCORE = re.compile(r"\b\d")


def read_stat_block(text: str, language: str, game: str) -> WriteSheet:
    """`who` is the name that the block gives, if any. `unread` names all that was left out."""
    if not any(map(str.isdigit, text)):
        from text_to_num import alpha2digit

        text = alpha2digit(text, language, threshold=0)
    words = lexicon(language, game)
    draft = Draft(words)
    lines = lines_of(text, words)
    if len(lines) > 1 and _is_title(lines[0], words):
        draft.name = _name_in(lines.pop(0).strip(" \t:"), words)
    section = Section.SCORES
    for previous, line in pairwise(["", *lines]):
        after = read_line(draft, line, section)
        # A heading with its content beside it covers that line. Alone, it covers the paragraph.
        inline = after is not section and line.partition(":")[2] and not line.endswith(",")
        ended = not (line or words.heading(previous))
        section = Section.SCORES if inline or ended else after
    return draft.request()


def read_line(draft: Draft, line: str, section: Section = Section.SCORES) -> Section:
    """Add a line that stands in a section, and return the section of the next."""
    alone = draft.words.heading(line) and not line.endswith(":")
    for item in items_of(f"{line}:" if alone else line, draft.words):
        section = draft.read(item, section)
    return section


def _name_in(title: str, words: Lexicon) -> str:
    """« Fiche de Nyx » and « PNJ Garde » name Nyx and Garde."""
    for gap in reversed(list(re.finditer(r"[ '’-]+", title))):
        start = title[: gap.start()]
        if words.is_label(start, "title") or words.heading(start) is Section.NAME:
            return title[gap.end() :]
    return title


def _is_title(line: str, words: Lexicon) -> bool:
    line = line.strip(" \t:")
    if words.heading(line) or words.trait(line) or any(mark in line for mark in ":,\t"):
        return False
    # « Garde 2 » cannot be told from a trait and its level, but « R2D2 » can.
    short = len(line) <= NAME_CHARACTERS and len(line.split()) <= _LONGEST_TITLE
    scored = _SCORE.search(line) or (
        words.leading(line.rstrip("0123456789")) and line[-1].isdigit()
    )
    return short and any(map(str.isalpha, line)) and not scored
