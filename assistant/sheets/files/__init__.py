"""Character sheets from files and to a file. docs/sheets.md describes the formats."""

import re
from pathlib import PurePath

import msgspec
from msgspec.structs import replace

from assistant import limits
from assistant.messages import Document
from assistant.requests.characters import WriteSheet
from assistant.sheets.files import cells, creator, foundry, grid, own, spreadsheets
from assistant.sheets.files.errors import SheetFileError
from assistant.sheets.files.own import export
from assistant.sheets.statblock import read_stat_block
from assistant.sheets.statblock.lexicon import Lexicon, lexicon

__all__ = ["SheetFileError", "export", "read", "text_of"]

_JSON_OBJECT = re.compile(r'{\s{0,99}"[^"]{0,99}"\s{0,9}:')
_ZIP = b"PK\x03\x04"
_PDF = b"%PDF"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read(document: Document, language: str, game: str) -> tuple[WriteSheet, ...]:
    """One request for each character in the file. Its content tells its format, not its name."""
    _check_readable(document.content)
    sheets = _read(document, lexicon(language, game))
    if not sheets:
        raise SheetFileError("sheet_file.no_sheet")
    if len(sheets) > limits.CHARACTERS_PER_TABLE:
        raise SheetFileError("sheet_file.too_many", limit=limits.CHARACTERS_PER_TABLE)
    names = [(sheet.who or "").casefold() for sheet in sheets]
    if twice := next((s for s, n in zip(sheets, names, strict=True) if names.count(n) > 1), None):
        raise SheetFileError("sheet_file.twice", name=twice.who or "?")
    return tuple(replace(sheet, whole=True) for sheet in sheets)


def text_of(document: Document) -> str:
    """A workbook gives its rows as lines."""
    _check_readable(document.content)
    if not document.content.startswith(_ZIP):
        return _text(document.content)
    tabs = spreadsheets.tabs_of(document.content)
    return "\n".join("\t".join(row) for rows in tabs.values() for row in rows)


def _check_readable(content: bytes) -> None:
    if len(content) > limits.FILE_BYTES:
        raise SheetFileError("sheet_file.too_big", megabytes=limits.FILE_BYTES // 10**6)
    if content.startswith(_PDF):
        raise SheetFileError("sheet_file.pdf")
    if content.startswith(_OLD_OFFICE):
        raise SheetFileError("sheet_file.other_workbook")


def _read(document: Document, words: Lexicon) -> list[WriteSheet]:
    if document.content.startswith(_ZIP):
        return grid.of_workbook(spreadsheets.tabs_of(document.content), words)
    text = _text(document.content)
    suffix = PurePath(document.name).suffix.lower()
    if start := _JSON_OBJECT.search(text):  # It may have been saved with a comment or a fence.
        return [_of_json(text[start.start() : text.rfind("}") + 1], words)]
    if suffix == ".json":
        raise SheetFileError("sheet_file.unknown_json")
    if creator.is_text_export(text):
        return [creator.of_text(text, words)]
    if suffix in (".csv", ".tsv"):
        return grid.characters(spreadsheets.rows_of(text, words), words)
    if len(text) > limits.SHEET_TEXT_CHARACTERS:
        raise SheetFileError("sheet_file.too_much_text", limit=limits.SHEET_TEXT_CHARACTERS)
    party = grid.party(spreadsheets.rows_of(text, words), words)
    return party or cells.if_a_sheet(read_stat_block(text, words.language, words.game), words)


def _text(content: bytes) -> str:
    from charset_normalizer import from_bytes

    found = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if found is None:
        raise SheetFileError("sheet_file.no_sheet")
    return str(found)


def _of_json(text: str, words: Lexicon) -> WriteSheet:
    try:
        keys = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
        if own.MARK in keys:
            return own.read(text, words)
        if "charSavePack" in keys:
            return creator.of_save(text, words)
        if "system" in keys or "data" in keys:
            return foundry.read(text, words)
    except msgspec.ValidationError as error:
        raise SheetFileError("sheet_file.odd_json", cause=error) from None
    except (msgspec.DecodeError, RecursionError):
        raise SheetFileError("sheet_file.broken_json") from None
    raise SheetFileError("sheet_file.unknown_json")
