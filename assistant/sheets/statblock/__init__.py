"""A character as books, wikis and players write one: names and scores, in any language.

`layout` undoes columns, tables and line wrapping, and gives items. An item is a weapon (`weapons`)
or names with `scores`, for which `naming` finds the traits. The `reader` gathers what was read and
what was not.
"""

from itertools import pairwise

from assistant.requests.characters import WriteSheet
from assistant.understanding.lexicon.tokens import with_digits


def read_stat_block(text: str, language: str, game: str) -> WriteSheet:
    """`who` is the name that the block gives, if any. `unread` names all that was left out."""
    # Every sentence loads this module, and few hold a block.
    from assistant.sheets.statblock.layout import lines_of
    from assistant.sheets.statblock.reader import BlockReader
    from assistant.sheets.statblock.titles import is_title
    from assistant.sheets.vocabulary import SheetSection, vocabulary_of

    if not any(map(str.isdigit, text)):
        text = with_digits(text, language)
    words = vocabulary_of(language, game)
    reader = BlockReader(words)
    lines = lines_of(text, words)
    while len(lines) > 1 and not reader.built.name and is_title(lines[0], words):
        reader.read_title(lines.pop(0))
    section = SheetSection.SCORES
    for previous, line in pairwise(["", *lines]):
        after = reader.read_line(line, section)
        # A heading with its content beside it covers that line. Alone, it covers the paragraph.
        inline = after is not section and line.partition(":")[2] and not line.endswith(",")
        ended = not (line or words.heading(previous))
        section = SheetSection.SCORES if inline or ended else after
    return reader.request()
