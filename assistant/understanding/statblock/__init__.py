"""A character as books, wikis and players write one: names and scores, in any language.

`layout` undoes tables and line wrapping, `lexicon` knows the names, `weapons` reads an item that
holds dice, and a `Draft` gathers what was read and what was not.
"""

from assistant.requests.characters import WriteSheet
from assistant.understanding.statblock.draft import Draft
from assistant.understanding.statblock.layout import items_of, lines_of
from assistant.understanding.statblock.lexicon import Lexicon, Section, lexicon

_LONGEST_TITLE = 5  # Words.


def read_stat_block(text: str, language: str, game: str) -> WriteSheet:
    """`who` is the name that the block gives, if any. `unread` names all that was left out."""
    if not any(map(str.isdigit, text)):
        from text_to_num import alpha2digit

        text = alpha2digit(text, language, threshold=0)
    words = lexicon(language, game)
    draft = Draft(words)
    lines = lines_of(text, words)
    if len(lines) > 1 and _is_title(lines[0], words):
        draft.name = lines.pop(0).strip(" \t:")
    section = Section.SCORES
    for line in lines:
        if not line and section is Section.OTHERS:
            section = Section.SCORES
        section = read_line(draft, line, section)
    return draft.request()


def read_line(draft: Draft, line: str, section: Section = Section.SCORES) -> Section:
    """Add a line that stands in a section, and return the section of the next."""
    for item in items_of(line, draft.words):
        section = draft.read(item, section)
    return section


def _is_title(line: str, words: Lexicon) -> bool:
    line = line.strip(" \t:")
    if words.heading(line) or words.trait(line) or ":" in line or "," in line:
        return False
    # « Garde 2 » cannot be told from a trait and its level, but « R2D2 » can.
    return len(line.split()) <= _LONGEST_TITLE and not any(w.isdigit() for w in line.split())
