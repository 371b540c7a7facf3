"""From a page to a list of items: markup, tables and line wrapping are undone."""

import re
import unicodedata
from itertools import pairwise

from assistant.sheets.statblock.lexicon import Lexicon
from assistant.sheets.statblock.weapons import apart, continues_weapon

_SIGNS = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("•·▪●;", ";")
    | dict.fromkeys("|^", "\t")
    | dict.fromkeys('*`#"\ufeff\u200b\xad', "")
    | {"[": "(", "]": ")", "_": " "}
)
_DECORATION = re.compile(r"'{2,}|\.{2,}|-{2,}|={2,}|!!|</?\w+ ?/?>|^[ \t]*[-!>][ \t]", re.MULTILINE)
_CELL = re.compile(r"\d+(?: ?\(\d+\))?|-")
_FIGURES = re.compile(r"[\d\s()+-]+")
_FIRST_FIGURE = re.compile(r"[\d+]|(?<!\S)-(?!\S)")
# A comma between digits is a decimal one, and a full stop ends an item only after a score.
_BREAK = re.compile(r"[();]|(?<!\d),|,(?!\d)|(?<=[\d)])\.(?=\s)")


def lines_of(text: str, words: Lexicon) -> list[str]:
    """Blank lines stay, since they end a section."""
    plain = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    lines = [line.strip() for line in _DECORATION.sub(" ", plain).strip().splitlines()]
    return _unwrapped(_unstacked(lines, words), words) if lines else []


def items_of(line: str, words: Lexicon) -> list[str]:
    """Split at commas outside brackets. A weapon keeps its particulars."""
    items: list[list[str]] = []
    depth = start = 0
    for mark in _BREAK.finditer(f"{line};"):
        depth = max(0, depth + (mark[0] == "(") - (mark[0] == ")"))
        if mark[0] in "()" or (depth and mark.start() < len(line)):
            continue
        piece, start = line[start : mark.start()].strip(), mark.end()
        if items and continues_weapon(piece, items[-1], words):
            items[-1].append(piece)
        elif piece:
            items.append([piece])
    return [item for pieces in items for item in apart(", ".join(pieces), words)]


def _unstacked(lines: list[str], words: Lexicon) -> list[str]:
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


def _flat_table(line: str, words: Lexicon) -> str:
    """A table whose line break was lost: « COG COO 15 20 »."""
    heading, colon, rest = line.rpartition(":")
    label, figures = _label_and_figures(rest)
    names, cells = _names(label, words) if figures else [], _CELL.findall(figures)
    if len(names) < 2 or len(names) != len(cells):
        return line
    return heading + colon + ", ".join(map(" ".join, zip(names, cells, strict=True)))


def _header(lines: list[str], position: int, words: Lexicon) -> tuple[list[str], int]:
    names: list[str] = []
    while position < len(lines) and (more := _names(lines[position], words)):
        names += more
        position += 1
    return names, position


def _names(line: str, words: Lexicon) -> list[str]:
    """The names on a line that holds nothing else."""
    if any(map(str.isdigit, line)):
        return []
    cells = [cell.strip() for cell in line.split("\t") if cell.strip()]
    if len(cells) > 2 and any(map(words.trait, cells)):
        return cells[1:] if words.heading(cells[0]) else cells
    names = []
    while found := words.leading(line):
        _, name, line = found
        names.append(name.strip(" \t,;/"))
    return [] if line.strip(" \t:") else names


def _figures(lines: list[str], position: int, count: int, words: Lexicon) -> tuple[list[str], int]:
    cells: list[str] = []
    for index in range(position, len(lines)):
        label, figures = _label_and_figures(lines[index])
        row = _CELL.findall(figures)
        if words.is_label(label, "total") and len(row) == count:
            return row, index + 1
        if words.is_label(label, "part"):
            cells = cells or row
        elif label or (row and len(cells) >= count):
            break
        else:
            cells += row
        position = index + 1 if row else position
    return (cells if len(cells) == count else []), position


def _label_and_figures(line: str) -> tuple[str, str]:
    first = _FIRST_FIGURE.search(line)
    if first and _FIGURES.fullmatch(line, first.start()):
        return line[: first.start()].strip(" \t:"), line[first.start() :]
    return line.strip(" \t:"), ""


def _unwrapped(lines: list[str], words: Lexicon) -> list[str]:
    """Rejoin a list that a narrow column broke in the middle of an item."""
    result = lines[:1]
    for previous, line in pairwise(lines):
        listed, _, last = previous.rpartition(",")
        broken = any(map(str.isdigit, listed)) and last.strip() and not any(map(str.isdigit, last))
        unclosed = previous.count("(") > previous.count(")") and ")" in line
        if line and (broken or unclosed) and not words.heading(line.partition(":")[0]):
            result[-1] += f" {line}"
        else:
            result.append(line)
    return result
