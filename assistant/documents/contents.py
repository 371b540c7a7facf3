"""What a file holds, and what reading it may cost."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from assistant import limits
from assistant.documents.errors import DocumentError
from assistant.plain_text import cleaned

Rows = list[list[str]]
"""All of one length. A row or a column that is wholly empty is left out."""


class Allowance(Struct, frozen=True):
    size: int  # Bytes, of the file and of its text.
    seconds: float  # Of processor time.
    as_printed: bool = False  # A PDF's lines run across its columns, and hold its form's values.


class Contents(Struct, frozen=True):
    pages: tuple[str, ...] = ()  # A format that has no pages gives one.
    tabs: dict[str, Rows] = {}  # A workbook's visible ones, by title.
    fields: dict[str, str] = {}  # What was typed in a PDF form, by the field's name.
    seconds: float = 0  # Of processor time, that its parser took.

    @property
    def text(self) -> str:
        """A workbook gives its rows as lines."""
        rows = ("\t".join(row) for rows in self.tabs.values() for row in rows)
        return "\n".join((*self.pages, *rows))


class CellBudget:
    """Counts the cells of one file, and refuses it past the limit."""

    def __init__(self) -> None:
        self._left = limits.SPREADSHEET_CELLS

    def rows(self, source: Iterable[Sequence[str]]) -> Rows:
        rows = []
        for cells in source:
            self._spend(len(cells) or 1)
            texts = (" ".join(cleaned(cell).split()) for cell in cells)
            if filled := {place: text for place, text in enumerate(texts) if text}:
                rows.append(filled)
        columns = sorted({place for row in rows for place in row})
        CellBudget()._spend(len(rows) * len(columns))
        return [[row.get(place, "") for place in columns] for row in rows]

    def _spend(self, cells: int) -> None:
        self._left -= cells
        if self._left < 0:
            raise DocumentError("document.too_many_cells", limit=limits.SPREADSHEET_CELLS)
