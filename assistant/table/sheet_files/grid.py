"""Characters in rows of cells: a party either way up, a list with headers, or a free layout."""

import re
from collections.abc import Iterator
from itertools import dropwhile, islice, pairwise, takewhile

from msgspec.structs import replace

from assistant import limits
from assistant.requests.characters import WriteSheet
from assistant.table.sheet_files.errors import SheetFileError
from assistant.table.sheet_files.spreadsheets import Rows
from assistant.understanding.statblock import read_line, read_stat_block
from assistant.understanding.statblock.draft import Draft
from assistant.understanding.statblock.lexicon import Lexicon, Section
from rules.sheet import split_field

_FIGURE = re.compile(r"[+-]?\d[\d\s.,/%()]*")
_NOTHING = {"", "-", "–", "—"}
_HEADER_WITHIN = 30  # Rows from the top.


def of_workbook(tabs: dict[str, Rows], words: Lexicon) -> list[WriteSheet]:
    """Tabs such as « Aptitudes » and « Compétences » make one sheet; others, one each."""
    found: list[WriteSheet] = []
    unread: list[str] = []
    for title, rows in tabs.items():
        sheets = characters(rows, words)
        unread += [title] * bool(rows and not sheets)
        named = len(tabs) > 1 and not (
            words.heading(title) or words.is_label(title.rstrip("0123456789"), "tab")
        )
        found += [replace(sheet, who=sheet.who or title) if named else sheet for sheet in sheets]
    merged = _merged(found)
    return [replace(sheet, unread=(*sheet.unread, *unread)) for sheet in merged[:1]] + merged[1:]


def characters(rows: Rows, words: Lexicon) -> list[WriteSheet]:
    return party(rows, words) or if_a_sheet(_block(rows, words), words)


def party(rows: Rows, words: Lexicon) -> list[WriteSheet]:
    """Nothing unless headers say which cell is whose."""
    return (
        _listed(rows, words)
        or _one_a_row(rows, words)
        or _one_a_row([list(column) for column in zip(*rows, strict=True)], words)
    )


def if_a_sheet(read: WriteSheet, words: Lexicon) -> list[WriteSheet]:
    """Any list of names and numbers reads as free traits. A sheet has one of the game's."""
    return [read] if any(words.is_id(split_field(t)[0]) for t in read.sheet.scores) else []


def _block(rows: Rows, words: Lexicon) -> WriteSheet:
    """A title is passed over: in a spreadsheet it is seldom a character's name."""

    def is_title(row: list[str]) -> bool:
        first, *others = filter(None, row)
        return not (others or words.leading(first) or words.heading(first.partition(":")[0]))

    text = "\n".join(map("\t".join, dropwhile(is_title, filter(any, rows))))
    if len(text) > limits.SHEET_TEXT_CHARACTERS:
        raise SheetFileError("sheet_file.too_much_text", limit=limits.SHEET_TEXT_CHARACTERS)
    return read_stat_block(text, words.language, words.game)


def _merged(sheets: list[WriteSheet]) -> list[WriteSheet]:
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
            weapons=first.weapons + more.weapons,
        )
        whole[place] = replace(part, sheet=sheet, unread=whole[place].unread + part.unread)
    return whole


def _one_a_row(rows: Rows, words: Lexicon) -> list[WriteSheet]:
    """A header of traits, then one named character a row. Several such tables may be stacked."""
    tops = [
        place
        for place, row in enumerate(rows)
        if _traits_in(row, words) and not any(map(_FIGURE.fullmatch, row))
    ]
    if not tops or any(_traits_in(row, words) for row in rows[: tops[0]]):
        return []
    sheets: list[WriteSheet] = []
    for top, end in zip(tops, [*tops[1:], len(rows)], strict=True):
        scored = [row for row in rows[top + 1 : end] if any(map(_FIGURE.fullmatch, row))]
        if len(sheets) + len(scored) > limits.CHARACTERS_PER_TABLE:
            raise SheetFileError("sheet_file.too_many", limit=limits.CHARACTERS_PER_TABLE)
        found = _under(rows[top], scored, words)
        if scored and not found:
            return []
        sheets += found
    return _merged(sheets)


def _under(header: list[str], scored: Rows, words: Lexicon) -> list[WriteSheet]:
    column = _name_column(header, scored, words)
    if column is None or any(_traits_in(row[column + 1 :], words) for row in scored):
        return []
    headed = words.heading(header[column]) is Section.NAME  # Then even « Sol » is a name.
    drafts, skipped = [], []
    for row in scored:
        if not (_is_name(row[column], words) or (headed and words.trait(row[column]))):
            skipped.append(" ".join(row))
            continue
        drafts.append(draft := Draft(words))
        draft.name = row[column]
        for place, (label, cell) in enumerate(zip(header, row, strict=True)):
            if place == column or cell in _NOTHING:
                continue
            if _is_trait(label, words) and not (cell[0].isdigit() or words.heading(label)):
                draft.leave(f"{label} {cell}")
            else:
                read_line(draft, f"{label}\t{cell}")
    for row_text in skipped:
        drafts[0].leave(row_text)
    return [draft.request() for draft in drafts]


def _name_column(header: list[str], scored: Rows, words: Lexicon) -> int | None:
    """The one headed so, or else the nearest with names before the first trait."""
    first = next(place for place, label in enumerate(header) if _is_trait(label, words))
    headed = [place for place, label in enumerate(header) if words.heading(label) is Section.NAME]
    before = [
        place
        for place in reversed(range(first))
        if words.heading(header[place]) is not Section.ASIDE
    ]
    named = (p for p in (*headed, *before) if any(_is_name(row[p], words) for row in scored))
    return next(named, None)


def _listed(rows: Rows, words: Lexicon) -> list[WriteSheet]:
    """One trait a row under headers, of which one says which figure is the score."""
    start = takewhile(lambda row: not _traits_in(row, words), islice(rows, _HEADER_WITHIN))
    headers = [place for place, row in enumerate(start) if _heads_a_list(row, words)]
    headers = headers or [place for place, row in enumerate(rows) if _heads_a_list(row, words)][:1]
    if not headers:
        return []
    top = headers[-1]  # Headers on two rows end with the one that names each column.
    header, body = rows[top], [row for row in rows[top + 1 :] if row != rows[top]]
    lists = list(_Columns.all_in(header, body, words))
    if not lists or (_traits_in(body[0], words) > 1 and not any(map(_FIGURE.fullmatch, body[0]))):
        return []  # Or the real header is the row of traits below.
    traits = {columns.trait for columns in lists}
    names = [p for p, label in enumerate(header) if words.heading(label) is Section.NAME]
    whose = next((place for place in names if place not in traits), None)
    lines: dict[str, Rows] = {}
    name = ""
    for row in body:
        name = name if whose is None else row[whose] or name  # Merged cells name the first row.
        lines.setdefault(name, []).extend(columns.line(row) for columns in lists)
    if len(lines) > limits.CHARACTERS_PER_TABLE:
        raise SheetFileError("sheet_file.too_many", limit=limits.CHARACTERS_PER_TABLE)
    above = rows[:top] if whose is None else []
    sheets = ((name, _block(above + own, words)) for name, own in lines.items())
    return [
        replace(sheet, who=name or sheet.who)
        for name, read in sheets
        for sheet in if_a_sheet(read, words)
    ]


def _heads_a_list(row: list[str], words: Lexicon) -> bool:
    return (
        any(words.is_label(cell, "total") for cell in row)
        and sum(map(bool, row)) > 1
        and not (any(map(_FIGURE.fullmatch, row)) or _traits_in(row, words))
    )


class _Columns:
    """One list of traits. A printed sheet sets several side by side."""

    def __init__(self, header: list[str], span: range, trait: int, words: Lexicon) -> None:
        self.trait, self._span, self._words = trait, span, words
        totals = [place for place in span if words.is_label(header[place], "total")]
        self._total = totals[-1]
        self._field = [place for place in span if words.is_label(header[place], "field")]
        self._specialisation = [
            place for place in span if words.heading(header[place]) is Section.SPECIALISATIONS
        ]

    @classmethod
    def all_in(cls, header: list[str], body: Rows, words: Lexicon) -> Iterator["_Columns"]:
        """A list runs from a column of traits to the next, and holds a column of totals."""
        starts: list[int] = []
        open_list = False
        for place, label in enumerate(header):
            linked = starts and words.is_label(label, "linked")
            if words.is_label(label, "total"):
                open_list = False
            elif not (open_list or linked) and _traits_in([row[place] for row in body], words):
                starts.append(place)
                open_list = True
        edges = [0, *starts[1:], len(header)]
        for trait, (start, end) in zip(starts, pairwise(edges), strict=False):
            if any(words.is_label(label, "total") for label in header[start:end]):
                yield cls(header, range(start, end), trait, words)

    def line(self, row: list[str]) -> list[str]:
        label, total = row[self.trait], row[self._total]
        cells = [row[place] for place in self._span if place >= self.trait]
        if _FIGURE.fullmatch(total):
            field = "".join(f": {row[place]}" for place in self._field if row[place])
            note = "".join(f" ({row[place]})" for place in self._specialisation if row[place])
            return [f"{label}{field} {total}{note}"]
        # Without its total, a row's other figures are only parts of a score.
        parts = _is_trait(label, self._words) and any(cell.isdigit() for cell in cells)
        return [f"{label} ?"] if parts else cells * any(cell not in _NOTHING for cell in cells[1:])


def _traits_in(row: list[str], words: Lexicon) -> int:
    return sum(_is_trait(cell, words) for cell in row)


def _is_trait(cell: str, words: Lexicon) -> bool:
    """With its field or its specialisation, if any, and without a score."""
    if not cell[:1].isalpha() or cell[-1].isdigit() or not (found := words.leading(cell)):
        return False
    trait, _, rest = found
    return trait in words.terms.field_skills or rest.strip()[:1] in ("", "(", ":", "*")


def _is_name(cell: str, words: Lexicon) -> bool:
    return any(map(str.isalpha, cell)) and not (
        words.heading(cell)
        or words.trait(cell)
        or words.is_label(cell, "total", "part", "column", "summary")
    )
