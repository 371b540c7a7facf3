"""CSV text and XLSX workbooks as rows of cells, within the limits."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from itertools import islice

from assistant import limits
from assistant.sheets.files.errors import SheetFileError
from assistant.sheets.statblock.lexicon import Lexicon

Rows = list[list[str]]
"""All of one length. A row or a column that is wholly empty is left out."""

_SEPARATORS = ";\t,|"
_SAMPLE_ROWS = 200


def rows_of(text: str, words: Lexicon) -> Rows:
    """The separator is the one that sets the most scores and traits apart."""

    def split(separator: str) -> Iterable[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)

    def merit(separator: str) -> int:
        cells = (cell for row in islice(split(separator), _SAMPLE_ROWS) for cell in row[:500])
        try:
            return sum(cell.strip().isdigit() or bool(words.trait(cell)) for cell in cells)
        except csv.Error:  # With the wrong separator, a whole row is one overlong cell.
            return 0

    try:
        return _tidy(split(max(_SEPARATORS, key=merit)), _Budget())
    except csv.Error:
        raise SheetFileError("sheet_file.no_sheet") from None


def tabs_of(content: bytes) -> dict[str, Rows]:
    """The visible tabs by title. A formula gives the value that was last computed."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # Reading stops at each member's declared size, so the sum cannot lie.
            if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
                raise SheetFileError("sheet_file.too_many_cells", limit=limits.SPREADSHEET_CELLS)
        with warnings.catch_warnings(action="ignore"):  # About styles, which we do not read.
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            tabs, budget = {}, _Budget()
            for tab in book.worksheets:
                if tab.sheet_state == "visible":
                    tab.reset_dimensions()  # Writers misstate them.
                    tabs[tab.title] = _tidy(tab.iter_rows(values_only=True), budget)
            return tabs
    except SheetFileError:
        raise
    except Exception:  # openpyxl lets through whatever zipfile, zlib and its XML parser raise.
        raise SheetFileError("sheet_file.other_workbook") from None


class _Budget:
    def __init__(self) -> None:
        self._cells = limits.SPREADSHEET_CELLS

    def spend(self, cells: int) -> None:
        self._cells -= cells
        if self._cells < 0:
            raise SheetFileError("sheet_file.too_many_cells", limit=limits.SPREADSHEET_CELLS)


def _tidy(source: Iterable[Sequence[object]], budget: _Budget) -> Rows:
    rows = []
    for cells in source:
        budget.spend(len(cells) or 1)
        if filled := {place: text for place, cell in enumerate(cells) if (text := _text(cell))}:
            rows.append(filled)
    columns = sorted({place for row in rows for place in row})
    _Budget().spend(len(rows) * len(columns))
    return [[row.get(place, "") for place in columns] for row in rows]


def _text(cell: object) -> str:
    return "" if cell is None else " ".join(str(cell).split())
