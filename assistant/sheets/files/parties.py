"""A header of traits over one character a row. A party in columns is turned round first."""

from assistant import limits
from assistant.requests.characters import WriteSheet
from assistant.sheets.files.cells import (
    FIGURE,
    NOTHING,
    is_trait,
    merged,
    traits_in,
)
from assistant.sheets.files.errors import SheetFileError
from assistant.sheets.files.spreadsheets import Rows
from assistant.sheets.statblock import read_line
from assistant.sheets.statblock.draft import Draft
from assistant.sheets.statblock.lexicon import Lexicon, Section


def one_a_row(rows: Rows, words: Lexicon) -> list[WriteSheet]:
    """A header of traits, then one named character a row. Several such tables may be stacked."""
    tops = [
        place
        for place, row in enumerate(rows)
        if traits_in(row, words) and not any(map(FIGURE.fullmatch, row))
    ]
    if not tops or any(traits_in(row, words) for row in rows[: tops[0]]):
        return []
    sheets: list[WriteSheet] = []
    for top, end in zip(tops, [*tops[1:], len(rows)], strict=True):
        scored = [row for row in rows[top + 1 : end] if any(map(FIGURE.fullmatch, row))]
        if len(sheets) + len(scored) > limits.CHARACTERS_PER_TABLE:
            raise SheetFileError("sheet_file.too_many", limit=limits.CHARACTERS_PER_TABLE)
        found = _under(rows[top], scored, words)
        if scored and not found:
            return []
        sheets += found
    return merged(sheets)


def _under(header: list[str], scored: Rows, words: Lexicon) -> list[WriteSheet]:
    column = _name_column(header, scored, words)
    if column is None or any(traits_in(row[column + 1 :], words) for row in scored):
        return []
    headed = words.heading(header[column]) is Section.NAME  # Then even « Sol » is a name.
    drafts, skipped = [], []
    for row in scored:
        if not (_is_name(row[column], words) or (headed and words.trait(row[column]))):
            skipped.append(" ".join(row))
            continue
        drafts.append(draft := Draft(words))
        draft.name = row[column]
        for place, (label, cell) in enumerate(zip(header, row, strict=True)):
            if place == column or cell in NOTHING:
                continue
            if is_trait(label, words) and not (cell[0].isdigit() or words.heading(label)):
                draft.leave(f"{label} {cell}")
            else:
                read_line(draft, f"{label}\t{cell}")
    for row_text in skipped:
        drafts[0].leave(row_text)
    return [draft.request() for draft in drafts]


def _name_column(header: list[str], scored: Rows, words: Lexicon) -> int | None:
    """The one headed so, or else the nearest with names before the first trait."""
    first = next(place for place, label in enumerate(header) if is_trait(label, words))
    headed = [place for place, label in enumerate(header) if words.heading(label) is Section.NAME]
    before = [
        place
        for place in reversed(range(first))
        if words.heading(header[place]) is not Section.ASIDE
    ]
    named = (p for p in (*headed, *before) if any(_is_name(row[p], words) for row in scored))
    return next(named, None)


def _is_name(cell: str, words: Lexicon) -> bool:
    return any(map(str.isalpha, cell)) and not (
        words.heading(cell)
        or words.trait(cell)
        or words.is_label(cell, "total", "part", "column", "summary")
    )
