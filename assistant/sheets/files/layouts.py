"""Characters in rows of cells: a list with headers, a party either way up, or a free layout."""

import re
from itertools import takewhile

from msgspec.structs import replace

from assistant.documents import Rows
from assistant.requests.characters import WriteSheet
from assistant.sheets.files.cells import (
    FIGURE,
    NOTHING,
    as_block,
    if_a_sheet,
    is_trait,
    merged,
    titled_npc,
)
from assistant.sheets.files.lists import HEADER_WITHIN, listed
from assistant.sheets.files.parties import one_a_row
from assistant.sheets.statblock.titles import read_title
from assistant.sheets.vocabulary import SheetVocabulary

_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,4}")
_TOTAL = "Total"  # Headers are read in every language.


def of_workbook(tabs: dict[str, Rows], words: SheetVocabulary) -> list[WriteSheet]:
    """Tabs such as « Aptitudes » and « Compétences » make one sheet; others, one each."""
    found: list[WriteSheet] = []
    unread: list[str] = []
    for title, rows in tabs.items():
        sheets = characters(rows, words)
        if rows and not sheets:
            unread.append(title)
        is_generic = words.heading(title) or words.is_label(title.rstrip("0123456789"), "tab")
        tab = read_title(title, words)
        name = tab.name if (len(tabs) > 1 or tab.npc) and not is_generic else ""
        found += [replace(it, who=it.who or name or None, npc=it.npc or tab.npc) for it in sheets]
    whole = merged(found)
    return [replace(sheet, unread=(*sheet.unread, *unread)) for sheet in whole[:1]] + whole[1:]


def characters(rows: Rows, words: SheetVocabulary) -> list[WriteSheet]:
    rows = _with_totals(_without_row_numbers(rows, words), words)
    return party(rows, words) or if_a_sheet(as_block(rows, words), words)


def party(rows: Rows, words: SheetVocabulary) -> list[WriteSheet]:
    """Nothing unless headers say which cell is whose."""
    return listed(rows, words) or one_a_row(rows, words) or _one_a_column(rows, words)


def _one_a_column(rows: Rows, words: SheetVocabulary) -> list[WriteSheet]:
    titles = list(takewhile(lambda row: sum(map(bool, row)) == 1 and row[0], rows))
    turned = [list(column) for column in zip(*rows[len(titles) :], strict=True)]
    npc = titled_npc(titles, words)
    return [replace(it, npc=it.npc or npc) for it in one_a_row(turned, words, turned=True)]


def _without_row_numbers(rows: Rows, words: SheetVocabulary) -> Rows:
    """A first column that counts 1, 2, 3 beside other figures, and that no trait heads."""
    numbered = [row for row in rows if row[0].isdecimal()]
    counts = [row[0] for row in numbered] == [str(n + 1) for n in range(len(numbered))]
    scored = all(any(map(FIGURE.fullmatch, row[1:])) for row in numbered)
    if len(numbered) < 2 or not (counts and scored):
        return rows
    labels = (row[0] for row in rows if row[0] and not row[0].isdecimal())
    if any(is_trait(it, words) or words.is_label(it, "total", "part") for it in labels):
        return rows
    return [row[1:] if any(row[1:]) else row[:-1] for row in rows]


def _with_totals(rows: Rows, words: SheetVocabulary) -> Rows:
    """Under « Base » and « Bonus » with no « Total », the score is their sum."""
    top = next(
        (
            n
            for n, row in enumerate(rows[:HEADER_WITHIN])
            if any(words.is_label(it, "base") for it in row)
        ),
        None,
    )
    if top is None or any(words.is_label(it, "total") or FIGURE.fullmatch(it) for it in rows[top]):
        return rows
    parts = [place for place, label in enumerate(rows[top]) if words.is_label(label, "part")]
    if len(parts) < 2 or sum(words.is_label(label, "base") for label in rows[top]) > 1:
        return rows

    def total(row: list[str]) -> str:
        cells = [row[place] for place in parts if row[place] not in NOTHING]
        whole = cells and all(_WHOLE_NUMBER.fullmatch(cell) for cell in cells)
        return str(sum(map(int, cells))) if whole else ""

    return [[*row, _TOTAL if n == top else total(row) * (n > top)] for n, row in enumerate(rows)]
