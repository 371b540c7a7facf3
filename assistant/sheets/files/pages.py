"""Characters in running text or in a PDF form: one stat block, or several in a row."""

import re

from msgspec.structs import replace

from assistant import limits
from assistant.documents import Contents
from assistant.requests.characters import WriteSheet
from assistant.sheets.files.cells import block_of, if_a_sheet, known_scores
from assistant.sheets.files.errors import SheetFileError
from assistant.sheets.files.layouts import party
from assistant.sheets.files.separated_values import rows_of
from assistant.sheets.statblock.titles import is_title, marks_npc
from assistant.sheets.vocabulary import SheetSection, SheetVocabulary

_PARAGRAPH_BREAK = re.compile(r"\n(?:[ \t\r]*\n)+")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")


def characters(contents: Contents, words: SheetVocabulary) -> list[WriteSheet]:
    """Of the ways to read the text, the one that finds the most of the game's scores."""
    text = "\n\n".join(contents.pages)
    if len(text) > limits.SHEET_TEXT_CHARACTERS:
        raise SheetFileError("sheet_file.too_much_text", limit=limits.SHEET_TEXT_CHARACTERS)
    readings = (
        party(rows_of(text, words), words),
        _several_blocks(text, words),
        if_a_sheet(block_of(text, words), words),
        if_a_sheet(block_of(_form_as_text(contents.fields, words), words), words),
    )
    return max(readings, key=lambda sheets: sum(known_scores(it, words) for it in sheets))


def _several_blocks(text: str, words: SheetVocabulary) -> list[WriteSheet]:
    """A paragraph that starts with a name starts a character, if two then share a trait."""
    blocks: list[list[str]] = []
    for paragraph in _PARAGRAPH_BREAK.split(text.strip()):
        if not blocks or _starts_with_a_name(paragraph, words):
            blocks.append([])
        blocks[-1].append(paragraph)
    if not 1 < len(blocks) <= limits.CHARACTERS_PER_TABLE + 1:
        return []
    sheets: list[WriteSheet] = []
    under_npc = False  # A line « PNJ » above them all.
    for block in blocks:
        read = block_of("\n\n".join(block), words)
        if if_a_sheet(read, words):
            sheets.append(replace(read, npc=read.npc or under_npc))
        elif words.mentions(block[0], "npc", "pc"):
            under_npc = read.npc or marks_npc(block[0], words)
    traits = [trait for sheet in sheets for trait in sheet.sheet.scores]
    return sheets if len(set(traits)) < len(traits) else []


def _starts_with_a_name(paragraph: str, words: SheetVocabulary) -> bool:
    line = paragraph.strip("#*= \n").partition("\n")[0].strip("#*= \r")
    label, colon, rest = line.partition(":")
    named_scores = colon and words.leading(rest) and not words.leading(label)
    is_name_heading = colon and words.heading(label) is SheetSection.NAME
    return bool(is_name_heading or is_title(label if named_scores else line, words))


def _form_as_text(fields: dict[str, str], words: SheetVocabulary) -> str:
    """Its fields may be named after traits, as « KineticWeapons_Total » is."""
    lines = []
    for field, value in fields.items():
        name = _WORD_START.sub(" ", field.rpartition(".")[2]).replace("_", " ")
        start, _, last = name.strip().rpartition(" ")
        name = start if start and words.is_label(last, "total") else name
        if words.trait(name) or words.counter(name) or words.heading(name) is SheetSection.NAME:
            lines.append(f"{name}: {' '.join(value.split())}")
    return "\n".join(lines)
