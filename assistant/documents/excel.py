"""Excel's workbooks. A cell reads as it shows: 0.55 formatted as a percentage is « 55 % »."""

import datetime
import io
import re
from collections.abc import Iterator
from typing import Any

from assistant.documents.contents import CellBudget, Rows
from assistant.documents.errors import DocumentError

_LITERAL = re.compile(r'"[^"]*"|\\.')  # In a number format, where a % sign multiplies nothing.


def read_xlsx(content: bytes) -> dict[str, Rows]:
    """A formula gives the value that was last computed."""
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    tabs, budget = {}, CellBudget()
    for tab in book.worksheets:
        if tab.sheet_state == "visible":
            tab.reset_dimensions()  # Writers misstate them.
            rows = ([_shown(cell.value, cell.number_format) for cell in row] for row in tab.rows)
            tabs[tab.title] = budget.rows(rows)
    return tabs


def read_xls(content: bytes) -> dict[str, Rows]:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except xlrd.XLRDError:  # Word's files and locked workbooks begin with the same bytes.
        raise DocumentError("document.unknown_format") from None

    def cells(row: list[Any]) -> Iterator[str]:
        for cell in row:
            if cell.ctype == xlrd.XL_CELL_DATE:
                yield _shown(xlrd.xldate_as_datetime(cell.value, book.datemode))
            elif cell.ctype == xlrd.XL_CELL_NUMBER:
                number_format = book.format_map[book.xf_list[cell.xf_index].format_key]
                yield _shown(cell.value, number_format.format_str)
            elif cell.ctype == xlrd.XL_CELL_ERROR:
                yield xlrd.error_text_from_code[cell.value]
            else:
                yield _shown(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)

    budget, visible = CellBudget(), (tab for tab in book.sheets() if not tab.visibility)
    return {tab.name: budget.rows(list(cells(row)) for row in tab.get_rows()) for tab in visible}


def _shown(value: object, number_format: str | None = None) -> str:
    match value:
        case None:
            return ""
        case datetime.datetime():
            return value.date().isoformat()
        case int() | float() if not isinstance(value, bool):
            percentage = "%" in _LITERAL.sub("", number_format or "")
            return f"{value * 100:.10g} %" if percentage else f"{value:.10g}"
    return str(value)
