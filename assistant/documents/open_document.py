"""LibreOffice's files: the cells of an ODS, and the text of an ODT."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from assistant.documents.contents import CellBudget, Contents
from assistant.documents.word_processors import text_of

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"


def read_open_document(xml: bytes) -> Contents:
    root = fromstring(xml)
    book = root.find(f"{_OFFICE}body/{_OFFICE}spreadsheet")
    if book is None:
        return Contents(pages=tuple(map(text_of, root.iter(f"{_OFFICE}body"))))
    hidden_styles = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if any(properties.get(f"{_TABLE}display") == "false" for properties in style)
    }
    budget = CellBudget()
    tabs = {
        tab.get(f"{_TABLE}name", ""): budget.rows(_rows(tab))
        for tab in book.findall(f"{_TABLE}table")
        if tab.get(f"{_TABLE}style-name") not in hidden_styles
    }
    return Contents(tabs=tabs)


def _rows(tab: Element) -> Iterator[list[str]]:
    """Equal neighbours are saved once, with a count: a million for the empty rows at the end."""
    for row in tab.iter(f"{_TABLE}table-row"):
        cells: list[str] = []
        column = 0
        for cell in row:
            repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if shown := _cell(cell):
                cells += [""] * (column - len(cells)) + [shown] * repeats
            column += repeats
        for _ in range(int(row.get(f"{_TABLE}number-rows-repeated", 1)) if cells else 0):
            yield cells


def _cell(cell: Element) -> str:
    date = cell.get(f"{_OFFICE}date-value", "").partition("T")[0]
    return date or text_of(cell).strip() or cell.get(f"{_OFFICE}value", "")
