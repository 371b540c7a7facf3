"""What every layout of a spreadsheet needs."""

import re
from itertools import dropwhile

from msgspec.structs import replace

from assistant import limits
from assistant.requests.characters import WriteSheet
from assistant.sheets.files.errors import SheetFileError
from assistant.sheets.files.spreadsheets import Rows
from assistant.sheets.statblock import read_stat_block
from assistant.sheets.statblock.lexicon import Lexicon
from rules.sheet import split_field

FIGURE = re.compile(r"[+-]?\d[\d\s.,/%()]*")
NOTHING = {"", "-", "–", "—"}


def is_trait(cell: str, words: Lexicon) -> bool:
    """With its field or its specialisation, if any, and without a score."""
    if not cell[:1].isalpha() or cell[-1].isdigit() or not (found := words.leading(cell)):
        return False
    trait, _, rest = found
    return trait in words.terms.field_skills or rest.strip()[:1] in ("", "(", ":", "*")


def traits_in(row: list[str], words: Lexicon) -> int:
    return sum(is_trait(cell, words) for cell in row)


def as_block(rows: Rows, words: Lexicon) -> WriteSheet:
    """A title is passed over: in a spreadsheet it is seldom a character's name."""

    def is_title(row: list[str]) -> bool:
        first, *others = filter(None, row)
        return not (others or words.leading(first) or words.heading(first.partition(":")[0]))

    text = "\n".join(map("\t".join, dropwhile(is_title, filter(any, rows))))
    if len(text) > limits.SHEET_TEXT_CHARACTERS:
        raise SheetFileError("sheet_file.too_much_text", limit=limits.SHEET_TEXT_CHARACTERS)
    return read_stat_block(text, words.language, words.game)


def if_a_sheet(read: WriteSheet, words: Lexicon) -> list[WriteSheet]:
    """Any list of names and numbers reads as free traits. A sheet has one of the game's."""
    return [read] if any(words.is_id(split_field(t)[0]) for t in read.sheet.scores) else []


def merged(sheets: list[WriteSheet]) -> list[WriteSheet]:
    """Parts of one character, which are those that share a name and no trait."""
    names = {sheet.who for sheet in sheets} - {None}
    only = names.pop() if len(names) == 1 else None
    whole: list[WriteSheet] = []
    for part in (replace(sheet, who=sheet.who or only) for sheet in sheets):
        place = next((n for n, sheet in enumerate(whole) if sheet.who == part.who), None)
        if place is None or whole[place].sheet.scores.keys() & part.sheet.scores:
            whole.append(part)
            continue
        first, more = whole[place].sheet, part.sheet
        sheet = replace(
            first,
            scores=first.scores | more.scores,
            specialisations=first.specialisations | more.specialisations,
            weapons=first.weapons + more.weapons,
        )
        whole[place] = replace(part, sheet=sheet, unread=whole[place].unread + part.unread)
    return whole
