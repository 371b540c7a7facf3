"""The text of word processors' files, and the cells of LibreOffice's spreadsheets."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from assistant.documents.contents import CellBudget, Contents

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"

# By the local name of an element, in either OpenDocument or Word's XML.
_FOLLOWED_BY = dict.fromkeys(["p", "h", "br", "line-break", "tr", "table-row"], "\n") | {
    "tab": "\t",
    "s": " ",
}
_CELLS = {"tc", "table-cell"}
_UNPRINTED = {"annotation", "tracked-changes", "del", "instrText", "pPr", "Fallback"}


def read_rtf(content: bytes) -> str:
    from striprtf.striprtf import rtf_to_text

    # A backslash that ends a line is a line break, which a stray space must not undo.
    source = re.sub(r" +(?=\r?\n)(?<=\\ )", "", content.decode("cp1252", "replace"))
    text: str = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # Joins RTF's pairs.


def read_docx(xml: bytes) -> str:
    return _text(fromstring(xml))


def read_open_document(xml: bytes) -> Contents:
    root = fromstring(xml)
    book = root.find(f"{_OFFICE}body/{_OFFICE}spreadsheet")
    if book is None:
        return Contents(pages=tuple(map(_text, root.iter(f"{_OFFICE}body"))))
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
    return date or _text(cell).strip() or cell.get(f"{_OFFICE}value", "")


def _text(element: Element) -> str:
    """A line for each paragraph, and for each row of a table."""
    name = element.tag.rpartition("}")[2]
    if name in _UNPRINTED:
        return ""
    text = (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
    return " ".join(text.split()) + "\t" if name in _CELLS else text + _FOLLOWED_BY.get(name, "")
