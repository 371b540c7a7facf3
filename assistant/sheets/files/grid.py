"""Characters in rows of cells: a list with headers, a party either way up, or a free layout."""

from msgspec.structs import replace

from assistant.requests.characters import WriteSheet
from assistant.sheets.files.cells import (
    as_block,
    if_a_sheet,
    merged,
)
from assistant.sheets.files.lists import listed
from assistant.sheets.files.parties import one_a_row
from assistant.sheets.files.spreadsheets import Rows
from assistant.sheets.statblock.lexicon import Lexicon


def of_workbook(tabs: dict[str, Rows], words: Lexicon) -> list[WriteSheet]:
    """Tabs such as « Aptitudes » and « Compétences » make one sheet; others, one each."""
    found: list[WriteSheet] = []
    unread: list[str] = []
    for title, rows in tabs.items():
        sheets = characters(rows, words)
        unread += [title] * bool(rows and not sheets)
        named = len(tabs) > 1 and not (
            words.heading(title) or words.is_label(title.rstrip("0123456789"), "tab")
        )
        found += [replace(sheet, who=sheet.who or title) if named else sheet for sheet in sheets]
    whole = merged(found)
    return [replace(sheet, unread=(*sheet.unread, *unread)) for sheet in whole[:1]] + whole[1:]


def characters(rows: Rows, words: Lexicon) -> list[WriteSheet]:
    return party(rows, words) or if_a_sheet(as_block(rows, words), words)


def party(rows: Rows, words: Lexicon) -> list[WriteSheet]:
    """Nothing unless headers say which cell is whose."""
    return (
        listed(rows, words)
        or one_a_row(rows, words)
        or one_a_row([list(column) for column in zip(*rows, strict=True)], words)
    )
