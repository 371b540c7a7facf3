"""A row of names over rows of figures, as books print aptitudes."""

import re

from assistant.sheets.vocabulary import SheetVocabulary

_CELL = re.compile(r"(?:[+-](?=\d))?\d+(?: ?\([+-]?\d+\))?|-")
_WHOLE = re.compile(r"[+-]?\d{0,4}")
_MOST_PARTS = 6  # Rows between a base and its total.
_FIGURES = re.compile(r"[\d\s()%+-]+")
_FIRST_FIGURE = re.compile(r"[\d+]|(?<!\S)-(?![^\s\d])")


def unstacked(lines: list[str], words: SheetVocabulary) -> list[str]:
    """Pair a row of names with the row of figures below it, or with the total of several."""
    result: list[str] = []
    position = 0
    while position < len(lines):
        names, end = _header(lines, position, words)
        cells, after = _figures(lines, end, len(names), words) if names else ([], end)
        if cells:
            pairs = zip(names, cells, strict=True)
            result.append(", ".join(f"{name} {cell}" for name, cell in pairs if cell != "-"))
            position = after
        else:
            end = max(end, position + 1)
            result += lines[position:end]
            position = end
    return [_flat_table(line, words) for line in result]


def _flat_table(line: str, words: SheetVocabulary) -> str:
    """A table whose line break was lost: « COG COO 15 20 »."""
    heading, colon, rest = line.rpartition(":")
    label, figures = _label_and_figures(rest)
    names, cells = _names(label, words) if figures else [], _CELL.findall(figures)
    # « Esquive RÉF 45 45 » is one skill, its aptitude, its base and its total.
    skill_row = (
        len(names) == 2
        and words.is_aptitude(names[1])
        and words.is_skill(words.trait(names[0]) or "")
    )
    if len(names) < 2 or len(names) != len(cells) or skill_row:
        return line
    return heading + colon + ", ".join(map(" ".join, zip(names, cells, strict=True)))


def _header(lines: list[str], position: int, words: SheetVocabulary) -> tuple[list[str], int]:
    names: list[str] = []
    while position < len(lines) and (more := _names(lines[position], words)):
        names += more
        position += 1
    return names, position


def _names(line: str, words: SheetVocabulary) -> list[str]:
    """The names on a line that holds nothing else."""
    if any(map(str.isdigit, line)):
        return []
    cells = [cell.strip() for cell in line.split("\t") if cell.strip()]
    if len(cells) > 2 and any(map(words.trait, cells)):
        return cells[1:] if words.heading(cells[0]) else cells
    names = []
    first, _, rest = line.partition(" ")
    line = rest if words.heading(first) and not words.trait(first) else line
    while found := words.leading(line):
        _, name, line = found
        names.append(name.strip(" \t,;/"))
    return [] if line.strip(" \t:") else names


def _figures(
    lines: list[str], position: int, count: int, words: SheetVocabulary
) -> tuple[list[str], int]:
    cells: list[str] = []
    for index in range(position, len(lines)):
        label, figures = _label_and_figures(lines[index])
        row = _CELL.findall(figures)
        if words.is_label(label, "total") and len(row) == count:
            return row, index + 1
        if words.is_label(label, "part"):
            if cells and not _has_total(lines[index + 1 : index + _MOST_PARTS], words):
                if len(row) != count or not all(map(_WHOLE.fullmatch, cells + row)):
                    break  # No telling which name a bonus belongs to.
                cells = [_sum(*both) for both in zip(cells, row, strict=True)]
            cells = cells or row
        elif label or (row and len(cells) >= count):
            break
        else:
            cells += row
        position = index + 1 if row else position
    return (cells if len(cells) == count else []), position


def _has_total(lines: list[str], words: SheetVocabulary) -> bool:
    return any(words.is_label(_label_and_figures(line)[0], "total") for line in lines)


def _sum(*cells: str) -> str:
    return str(sum(int(cell) for cell in cells if cell != "-"))


def _label_and_figures(line: str) -> tuple[str, str]:
    first = _FIRST_FIGURE.search(line)
    if first and _FIGURES.fullmatch(line, first.start()):
        return line[: first.start()].strip(" \t:"), line[first.start() :]
    return line.strip(" \t:"), ""
