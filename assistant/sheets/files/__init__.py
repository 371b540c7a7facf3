"""Character sheets from files and to a file. docs/sheets.md describes the formats."""

import re
from collections import Counter
from pathlib import PurePath

import msgspec
from msgspec.structs import replace

from assistant import documents, limits
from assistant.documents import Contents
from assistant.documents.time_limit import slowness, time_limit
from assistant.messages import Document
from assistant.plain_text import cleaned
from assistant.requests.characters import WriteSheet
from assistant.sheets.files import exports, layouts, pages, tools
from assistant.sheets.files.errors import SheetFileError
from assistant.sheets.files.exports import export
from assistant.sheets.files.separated_values import rows_of
from assistant.sheets.statblock.titles import marks_npc, read_title
from assistant.sheets.vocabulary import SheetVocabulary, vocabulary_of

__all__ = ["SheetFileError", "export", "read", "sheets_in"]

_JSON_OBJECT = re.compile(r'{\s{0,99}"[^"]{0,99}"\s{0,9}:')


def read(document: Document, language: str, game: str) -> tuple[WriteSheet, ...]:
    """One request for each character in the file. Raises `SheetFileError` or `DocumentError`."""
    contents = documents.read(document, documents.SHEET)
    return sheets_in(contents, document, vocabulary_of(language, game))


def sheets_in(
    contents: Contents, document: Document, words: SheetVocabulary
) -> tuple[WriteSheet, ...]:
    seconds_left = limits.FILE_SECONDS - contents.seconds / slowness()
    with time_limit(max(seconds_left, limits.FILE_SECONDS / 2)):
        found = _characters(contents, PurePath(document.name).suffix.lower(), words)
    sheets = [msgspec.convert(_plain(msgspec.to_builtins(it)), WriteSheet) for it in found]
    if not sheets:
        raise SheetFileError("sheet_file.no_sheet")
    if len(sheets) > limits.CHARACTERS_PER_TABLE:
        raise SheetFileError("sheet_file.too_many", limit=limits.CHARACTERS_PER_TABLE)
    names = Counter((sheet.who or "").casefold() for sheet in sheets)
    if twice := next((it for it in sheets if names[(it.who or "").casefold()] > 1), None):
        raise SheetFileError("sheet_file.twice", name=twice.who or "?")
    return tuple(_as_sent(sheet, document, words) for sheet in sheets)


def _plain(value: object) -> object:
    """Every name on one line and without controls, which JSON or a tab's title can hold."""
    match value:
        case str():
            return " ".join(cleaned(value).split())
        case dict():
            return {_plain(key): _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
    return value


def _as_sent(sheet: WriteSheet, document: Document, words: SheetVocabulary) -> WriteSheet:
    """With what the caption and the file's name say: « PNJ Espion », « remplace ma fiche »."""
    caption = read_title(cleaned(document.caption).partition("\n")[0], words)
    return replace(
        sheet,
        who=sheet.who or (caption.name if caption.npc else None) or None,
        npc=sheet.npc or caption.npc or marks_npc(PurePath(document.name).stem, words),
        whole=words.is_label(document.caption.strip().partition(" ")[0], "replace"),
        imported=True,
        player_character=sheet.player_character or caption.player_character,
    )


def _characters(contents: Contents, suffix: str, words: SheetVocabulary) -> list[WriteSheet]:
    if contents.tabs:
        return layouts.of_workbook(contents.tabs, words)
    text = contents.text
    if start := _JSON_OBJECT.search(text):  # It may have been saved with a comment or a fence.
        return [_of_json(text[start.start() : text.rfind("}") + 1], words)]
    if suffix == ".json":
        raise SheetFileError("sheet_file.unknown_json")
    if from_a_tool := tools.read(text, (), words):
        return [from_a_tool]
    if suffix in (".csv", ".tsv"):
        return layouts.characters(rows_of(text, words), words)
    return pages.characters(contents, words)


def _of_json(text: str, words: SheetVocabulary) -> WriteSheet:
    try:
        keys = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
        sheet = exports.read(text, words) if exports.MARK in keys else tools.read(text, keys, words)
    except msgspec.ValidationError as error:
        raise SheetFileError("sheet_file.odd_json", cause=error) from None
    except (msgspec.DecodeError, RecursionError):
        raise SheetFileError("sheet_file.broken_json") from None
    if sheet is None:
        raise SheetFileError("sheet_file.unknown_json")
    return sheet
