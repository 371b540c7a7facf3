"""The text of a PDF, page by page, and what was typed in its form."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from assistant.documents.contents import Allowance, Contents
from assistant.documents.errors import DocumentError

_TYPED_FIELDS = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX)
_SOFT_HYPHENS = dict.fromkeys((0x02, 0xFFFE))  # PDFium's marks for a word cut at a line's end.
_PAGES_PER_OPENING = 20
# Gaps, as shares of a line's height.
_WORD_GAP = 0.2
_COLUMN_GAP = 1.5


class _Box(NamedTuple):
    """Some text and where it is printed, in points from the page's bottom left corner."""

    text: str
    left: float
    bottom: float
    right: float
    top: float


def read(content: bytes, allowance: Allowance) -> Contents:
    pages = []
    fields: dict[str, str] = {}
    for page in _pages(content):
        with closing(page.get_textpage()) as text:
            if allowance.as_printed:
                typed = list(_fields(page))
                fields |= {name: box.text for name, box in typed}
                pages.append(_as_printed([*_runs(text), *(box for _, box in typed)]))
            else:
                pages.append(text.get_text_range().replace("\r\n", "\n").translate(_SOFT_HYPHENS))
    if not any(map(str.strip, pages)):
        raise DocumentError("document.no_text")
    return Contents(tuple(pages), fields=fields)


def _pages(content: bytes) -> Iterator[Any]:
    """PDFium keeps all that it has parsed until the file is closed, so a book is opened anew."""
    with closing(_opened(content)) as document:
        count = len(document)
    for start in range(0, count, _PAGES_PER_OPENING):
        with closing(_opened(content)) as document:
            for number in range(start, min(start + _PAGES_PER_OPENING, count)):
                with closing(document[number]) as page:
                    yield page


def _opened(content: bytes) -> Any:
    try:
        document = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        locked = error.err_code == raw.FPDF_ERR_PASSWORD
        raise DocumentError("document.locked" if locked else "document.damaged") from None
    document.init_forms()
    return document


def _runs(text: Any) -> Iterator[_Box]:
    """Each word, in a box as high as its font, so that a line's boxes are level."""
    word: _Box | None = None
    for index in range(text.count_chars()):
        letter = chr(raw.FPDFText_GetUnicode(text, index)).replace("\x02", "-")
        box = _Box(letter, *text.get_charbox(index, loose=True))
        if word and letter.strip() and _level(word, box) and abs(_gap(word, box)) < _WORD_GAP:
            word = word._replace(text=word.text + letter, right=box.right)
            continue
        if word:
            yield word
        word = box if letter.strip() and letter.isprintable() else None
    if word:
        yield word


def _fields(page: Any) -> Iterator[tuple[str, _Box]]:
    form = page.formenv
    for index in range(raw.FPDFPage_GetAnnotCount(page) if form else 0):
        widget, place = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        typed = raw.FPDFAnnot_GetFormFieldType(form, widget) in _TYPED_FIELDS
        if typed and (value := _string(raw.FPDFAnnot_GetFormFieldValue, form, widget)):
            raw.FPDFAnnot_GetRect(widget, place)
            bottom, top = sorted((place.bottom, place.top))
            name = _string(raw.FPDFAnnot_GetFormFieldName, form, widget)
            yield name, _Box(value, place.left, bottom, place.right, top)
        raw.FPDFPage_CloseAnnot(widget)


def _string(getter: Callable[..., int], *handles: object) -> str:
    size = getter(*handles, None, 0)
    buffer = ctypes.create_string_buffer(size)
    getter(*handles, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return buffer.raw.decode("utf-16-le", "replace").strip("\0 ")


def _as_printed(boxes: list[_Box]) -> str:
    """Lines from top to bottom, with spaces wherever a wide gap parts two columns."""
    lines: list[list[_Box]] = []
    for box in sorted(boxes, key=lambda box: box.bottom + box.top, reverse=True):
        if lines and _level(lines[-1][0], box):
            lines[-1].append(box)
        else:
            lines.append([box])
    return "\n".join(_joined(sorted(line, key=lambda box: box.left)) for line in lines)


def _joined(line: list[_Box]) -> str:
    text = line[0].text
    for before, box in pairwise(line):
        text += ("    " if _gap(before, box) > _COLUMN_GAP else " ") + box.text
    return text


def _level(one: _Box, other: _Box) -> bool:
    """Whether two boxes share half the height of the smaller."""
    shared = min(one.top, other.top) - max(one.bottom, other.bottom)
    return 2 * shared > min(one.top - one.bottom, other.top - other.bottom)


def _gap(before: _Box, after: _Box) -> float:
    return (after.left - before.right) / max(before.top - before.bottom, 1)
