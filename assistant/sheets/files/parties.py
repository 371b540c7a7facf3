"""A header of traits over one character a row. A party in columns is turned round first."""

import re
import unicodedata

from assistant import limits
from assistant.documents import Rows
from assistant.requests.characters import WriteSheet
from assistant.sheets.files.cells import (
    FIGURE,
    NOTHING,
    is_trait,
    merged,
    titled_npc,
    traits_in,
)
from assistant.sheets.files.errors import SheetFileError
from assistant.sheets.statblock.layout import without_markup
from assistant.sheets.statblock.reader import BlockReader
from assistant.sheets.statblock.titles import marks_npc
from assistant.sheets.vocabulary import SheetSection, SheetVocabulary

_PLAIN_SCORE = re.compile(r"\d{1,3}")
_FRACTION = re.compile(r"0[.,]\d{0,9}[1-9]0*")


def one_a_row(rows: Rows, words: SheetVocabulary, *, turned: bool = False) -> list[WriteSheet]:
    """A header of traits, then one named character a row. Several such tables may be stacked."""
    tops = [place for place, row in enumerate(rows) if _is_header(row, words, turned=turned)]
    if not tops or any(traits_in(row, words) for row in rows[: tops[0]]):
        return []
    sheets: list[WriteSheet] = []
    npc = False
    for previous, top, end in zip([0, *tops], tops, [*tops[1:], len(rows)], strict=False):
        npc = titled_npc(rows[previous:top], words, npc=npc)
        body = rows[top + 1 : end]
        scored = sum(map(_is_scored, body))
        if len(sheets) + scored > limits.CHARACTERS_PER_TABLE:
            raise SheetFileError("sheet_file.too_many", limit=limits.CHARACTERS_PER_TABLE)
        found = _under(rows[top], body, words, npc=npc)
        if scored and not found:
            return []
        sheets += found
    return merged(sheets)


def _is_scored(row: list[str]) -> bool:
    return any(map(FIGURE.fullmatch, row))


def _is_header(row: list[str], words: SheetVocabulary, *, turned: bool) -> bool:
    """Where the game lists no traits, only the corner tells: « Nom », or « Trait » once turned."""
    if _is_scored(row):
        return False
    if words.lists_traits or traits_in(row, words):
        return bool(traits_in(row, words))
    named = (
        words.is_label(row[0], "column") if turned else words.heading(row[0]) is SheetSection.NAME
    )
    return named and sum(map(bool, row)) > 2


def _under(header: list[str], body: Rows, words: SheetVocabulary, *, npc: bool) -> list[WriteSheet]:
    scored = list(filter(_is_scored, body))
    column = _name_column(header, scored, words)
    if column is None or any(traits_in(row[column + 1 :], words) for row in scored):
        return []
    headed = words.heading(header[column]) is SheetSection.NAME  # Then even « Sol » is a name.
    npc = npc or marks_npc(header[column], words)
    traits = [_plain_trait(label, words) for label in header]
    readers, skipped = [], []
    for row in body:
        if not _is_scored(row):
            npc = titled_npc([row], words, npc=npc)
            if sum(map(bool, row)) > 1:
                skipped.append(row[column])
        elif _is_name(row[column], words) or (headed and words.trait(row[column])):
            readers.append(_read_row(header, traits, row, column, words))
            readers[-1].built.npc |= npc
        else:
            skipped.append(" ".join(row))
    readers[0].built.unread += skipped
    return [reader.request() for reader in readers]


def _plain_trait(label: str, words: SheetVocabulary) -> str | None:
    """The game's trait that heads a column, unless its neighbours could change that (« vol »)."""
    trait = words.trait(label)
    is_plain = trait and words.is_id(trait) and words.abbreviated(label) in (None, trait)
    return trait if is_plain else None


def _read_row(
    header: list[str], traits: list[str | None], row: list[str], column: int, words: SheetVocabulary
) -> BlockReader:
    reader = BlockReader(words)
    reader.read_name(without_markup(row[column]))
    reader.built.player_character |= words.is_label(header[column], "pc")
    for place, (label, cell) in enumerate(zip(header, row, strict=True)):
        trait = traits[place]
        if trait and trait not in reader.built.scores and _PLAIN_SCORE.fullmatch(cell):
            reader.built.scores[trait] = int(cell)  # Most cells, and ten times quicker.
            continue
        if place == column or cell in NOTHING or words.is_label(label, "row_number"):
            continue
        if _FRACTION.fullmatch(cell) and is_trait(label, words):
            # Percentages that lost their format, among which 100 % would pass for a score of 1.
            raise SheetFileError(
                "sheet_file.fraction", name=label[: limits.NAME_CHARACTERS], value=cell
            )
        if words.is_label(cell, "npc", "pc"):
            reader.read_title(cell)
        elif words.is_label(label, "npc", "pc"):
            reader.built.npc |= words.is_label(label, "npc") == words.is_label(cell, "yes")
        elif is_trait(label, words) and not (FIGURE.match(cell) or words.pair(label)):
            reader.leave(f"{label} {cell}")
        else:
            reader.read_line(unicodedata.normalize("NFKC", f"{label}\t{cell}").replace("−", "-"))
    return reader


def _name_column(header: list[str], scored: Rows, words: SheetVocabulary) -> int | None:
    """The one headed so, or else the nearest with names before the first trait."""
    first = next((place for place, label in enumerate(header) if is_trait(label, words)), 1)
    headed = [
        place for place, label in enumerate(header) if words.heading(label) is SheetSection.NAME
    ]
    # A column headed « PNJ » may be a tick box, so it comes last.
    headed.sort(key=lambda place: words.is_label(header[place], "npc", "pc"))
    before = [
        place
        for place in reversed(range(first))
        if words.heading(header[place]) is not SheetSection.ASIDE
        or words.is_label(header[place], "column")
    ]
    named = (p for p in (*headed, *before) if any(_is_name(row[p], words) for row in scored))
    return next(named, None)


def _is_name(cell: str, words: SheetVocabulary) -> bool:
    return any(map(str.isalpha, cell)) and not (
        words.heading(cell)
        or words.trait(cell)
        or words.is_label(cell, "total", "part", "column", "summary")
    )
