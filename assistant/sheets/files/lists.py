"""One trait a row, under headers such as « Compétence, Base, Total »."""

from collections.abc import Iterator
from itertools import islice, pairwise, takewhile

from msgspec.structs import replace

from assistant import limits
from assistant.documents import Rows
from assistant.requests.characters import WriteSheet
from assistant.sheets.files.cells import (
    FIGURE,
    NOTHING,
    as_block,
    if_a_sheet,
    is_trait,
    titled_npc,
    traits_in,
)
from assistant.sheets.files.errors import SheetFileError
from assistant.sheets.statblock.titles import marks_npc
from assistant.sheets.vocabulary import SheetSection, SheetVocabulary

HEADER_WITHIN = 30  # Rows from the top.


def listed(rows: Rows, words: SheetVocabulary) -> list[WriteSheet]:
    """One trait a row under headers, of which one says which figure is the score."""
    start = takewhile(lambda row: not traits_in(row, words), islice(rows, HEADER_WITHIN))
    headers = [place for place, row in enumerate(start) if _heads_a_list(row, words)]
    headers = headers or [place for place, row in enumerate(rows) if _heads_a_list(row, words)][:1]
    if not headers:
        return []
    top = headers[-1]  # Headers on two rows end with the one that names each column.
    header, body = rows[top], [row for row in rows[top + 1 :] if row != rows[top]]
    lists = list(_Columns.all_in(header, body, words))
    if not lists or (traits_in(body[0], words) > 1 and not any(map(FIGURE.fullmatch, body[0]))):
        return []  # Or the real header is the row of traits below.
    traits = {columns.trait for columns in lists}
    names = [p for p, label in enumerate(header) if words.heading(label) is SheetSection.NAME]
    whose = next((place for place in names if place not in traits), None)
    lines: dict[str, Rows] = {}
    name = ""
    for row in body:
        name = name if whose is None else row[whose] or name  # Merged cells name the first row.
        lines.setdefault(name, []).extend(columns.line(row) for columns in lists)
    if len(lines) > limits.CHARACTERS_PER_TABLE:
        raise SheetFileError("sheet_file.too_many", limit=limits.CHARACTERS_PER_TABLE)
    above = rows[:top] if whose is None else []
    npc = titled_npc(rows[:top], words) or (whose is not None and marks_npc(header[whose], words))
    sheets = ((name, as_block(above + own, words)) for name, own in lines.items())
    return [
        replace(sheet, who=name or sheet.who, npc=sheet.npc or npc)
        for name, read in sheets
        for sheet in if_a_sheet(read, words)
    ]


def _heads_a_list(row: list[str], words: SheetVocabulary) -> bool:
    return (
        sum(map(bool, row)) > 1
        and not any(map(FIGURE.fullmatch, row))
        and any(words.is_label(cell, "total") for cell in row)
        and not traits_in(row, words)
    )


def _each_aptitude(cells: list[str], words: SheetVocabulary) -> bool:
    """Once each, as a list of their own has them."""
    named = [words.abbreviated(cell) or words.trait(cell) for cell in cells]
    return all(named.count(aptitude) == 1 for aptitude in words.terms.aptitudes)


class _Columns:
    """One list of traits. A printed sheet sets several side by side."""

    def __init__(self, header: list[str], span: range, trait: int, words: SheetVocabulary) -> None:
        self.trait, self._span, self._words = trait, span, words
        totals = [place for place in span if words.is_label(header[place], "total")]
        self._total = totals[-1]
        self._field = [place for place in span if words.is_label(header[place], "field")]
        self._specialisation = [
            place for place in span if words.heading(header[place]) is SheetSection.SPECIALISATIONS
        ]

    @classmethod
    def all_in(cls, header: list[str], body: Rows, words: SheetVocabulary) -> Iterator["_Columns"]:
        """A list runs from a column of traits to the next, and holds a column of totals."""
        starts: list[int] = []
        totals = [place for place, label in enumerate(header) if words.is_label(label, "total")]
        for after, until in pairwise([-1, *totals[:-1], len(header)]):
            columns = {place: [row[place] for row in body] for place in range(after + 1, until)}
            found = [place for place, cells in columns.items() if traits_in(cells, words)]
            # Beside skills, an « Aptitude » column only says which one each is linked to.
            skills = [place for place in found if not words.is_label(header[place], "linked")]
            own = [place for place in found if not starts or _each_aptitude(columns[place], words)]
            starts += (skills or own)[:1]
        edges = [0, *starts[1:], len(header)]
        for trait, (start, end) in zip(starts, pairwise(edges), strict=False):
            if any(start <= total < end for total in totals):
                yield cls(header, range(start, end), trait, words)

    def line(self, row: list[str]) -> list[str]:
        label, total = row[self.trait], row[self._total]
        cells = [row[place] for place in self._span if place >= self.trait]
        if FIGURE.fullmatch(total):
            field = "".join(f": {row[place]}" for place in self._field if row[place])
            note = "".join(f" ({row[place]})" for place in self._specialisation if row[place])
            return [f"{label}{field} {total}{note}"]
        # Without its total, a row's other figures are only parts of a score.
        parts = is_trait(label, self._words) and any(cell.isdigit() for cell in cells)
        return [f"{label} ?"] if parts else cells * any(cell not in NOTHING for cell in cells[1:])
