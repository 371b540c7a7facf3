"""What every layout of a spreadsheet needs."""

import re
from itertools import dropwhile

from msgspec.structs import replace

from assistant import limits
from assistant.documents import Rows
from assistant.requests.characters import WriteSheet
from assistant.sheets.files.errors import SheetFileError
from assistant.sheets.statblock import read_stat_block
from assistant.sheets.statblock.titles import marks_npc, read_title
from assistant.sheets.vocabulary import SheetVocabulary
from rules.sheet import split_field

FIGURE = re.compile(r"[+−-]?\d[\d\s.,/%()+]*")
NOTHING = {"", "-", "–", "—"}


def is_trait(cell: str, words: SheetVocabulary) -> bool:
    """With its field or its specialisation, if any, and without a score."""
    if not cell[:1].isalpha() or cell[-1].isdigit() or not (found := words.leading(cell)):
        return False
    trait, _, rest = found
    return trait in words.terms.field_skills or rest.strip()[:1] in ("", "(", ":", "*")


def traits_in(row: list[str], words: SheetVocabulary) -> int:
    return sum(is_trait(cell, words) for cell in row)


def as_block(rows: Rows, words: SheetVocabulary) -> WriteSheet:
    """Most titles are passed over: in a spreadsheet, few are a character's name."""

    def is_title(row: list[str]) -> bool:
        first, *others = filter(None, row)
        return not (others or words.leading(first) or words.heading(first.partition(":")[0]))

    filled = list(filter(any, rows))
    body = list(dropwhile(is_title, filled))
    read = block_of("\n".join(map("\t".join, body)), words)
    titles = filled[: len(filled) - len(body)]
    name = next(filter(None, (_name_in("".join(row), words) for row in titles)), None)
    return replace(read, who=read.who or name, npc=read.npc or titled_npc(titles, words))


def _name_in(title: str, words: SheetVocabulary) -> str:
    """One word alone, or what follows « Fiche de » or « PNJ »."""
    name = read_title(title, words).name
    is_announced = name != title.strip(" :")
    is_one_word = name.isalpha() and name.istitle() and not words.is_label(name, "column", "tab")
    return name if (is_announced or is_one_word) and not words.heading(name) else ""


def titled_npc(rows: Rows, words: SheetVocabulary, *, npc: bool = False) -> bool:
    """Whether the last title that speaks of roles says « PNJ ». With no such title, `npc`."""
    titles = (" ".join(row) for row in reversed(rows) if sum(map(bool, row)) == 1)
    title = next((title for title in titles if words.mentions(title, "npc", "pc")), "")
    return marks_npc(title, words) if title else npc


def block_of(text: str, words: SheetVocabulary) -> WriteSheet:
    if len(text) > limits.SHEET_TEXT_CHARACTERS:
        raise SheetFileError("sheet_file.too_much_text", limit=limits.SHEET_TEXT_CHARACTERS)
    return read_stat_block(text, words.language, words.game)


def if_a_sheet(read: WriteSheet, words: SheetVocabulary) -> list[WriteSheet]:
    """Any list of names and numbers reads as free traits. A sheet has one of the game's."""
    return [read] if known_scores(read, words) else []


def known_scores(read: WriteSheet, words: SheetVocabulary) -> int:
    """In a game that lists no traits, every score counts."""
    scores = read.sheet.scores
    return (
        sum(words.is_id(split_field(it)[0]) for it in scores) if words.lists_traits else len(scores)
    )


def merged(sheets: list[WriteSheet]) -> list[WriteSheet]:
    """Parts of one character, which are those that share a name and no trait."""
    names = {sheet.who for sheet in sheets} - {None}
    only = names.pop() if len(names) == 1 else None
    whole: list[WriteSheet] = []
    for part in (replace(sheet, who=sheet.who or only) for sheet in sheets):
        place = next((n for n, sheet in enumerate(whole) if sheet.who == part.who), None)
        if place is None or whole[place].sheet.scores.keys() & part.sheet.scores:
            whole.append(part)
            continue
        first, more = whole[place].sheet, part.sheet
        sheet = replace(
            first,
            scores=first.scores | more.scores,
            specialisations=first.specialisations | more.specialisations,
            counters=first.counters | more.counters,
            weapons=first.weapons + more.weapons,
            morph=first.morph or more.morph,
            notes=first.notes + more.notes,
        )
        npc, unread = whole[place].npc or part.npc, whole[place].unread + part.unread
        whole[place] = replace(part, sheet=sheet, npc=npc, unread=unread)
    return whole
