"""CSV text as rows of cells."""

import csv
import io
from collections.abc import Iterable
from itertools import islice

from assistant.documents.contents import CellBudget, Rows
from assistant.sheets.files.errors import SheetFileError
from assistant.sheets.vocabulary import SheetVocabulary

_SEPARATORS = ";\t,|"
_SAMPLE_ROWS = 60
_SAMPLE_CELLS = 100


def rows_of(text: str, words: SheetVocabulary) -> Rows:
    """The separator is the one that sets the most scores and traits apart."""

    def split(separator: str) -> Iterable[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)

    def merit(separator: str) -> int:
        rows = islice(split(separator), _SAMPLE_ROWS)
        cells = (cell.strip() for row in rows for cell in row[:_SAMPLE_CELLS])
        try:
            return sum(cell.lstrip("+-").isdigit() or bool(words.trait(cell)) for cell in cells)
        except csv.Error:  # With the wrong separator, a whole row is one overlong cell.
            return 0

    try:
        return CellBudget().rows(split(max(_SEPARATORS, key=merit)))
    except csv.Error:
        raise SheetFileError("sheet_file.no_sheet") from None
