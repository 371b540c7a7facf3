"""From a page to a list of items: markup, tables and line wrapping are undone."""

import html
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from assistant.sheets.statblock.columns import without_columns
from assistant.sheets.statblock.tables import unstacked
from assistant.sheets.statblock.weapons import (
    apart,
    continues_weapon,
    is_unfinished_attack,
    shortened_attack,
)
from assistant.sheets.vocabulary import SheetVocabulary

_SIGNS = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("•·▪●■;", ";")
    | dict.fromkeys("|^", "\t")
    | {"[": "(", "]": ")", "_": " "}
)
_TIMES = re.compile(r"(?:(?<=[A-Z]{3})\*|(?<=[A-Z]{3} )\* ?)(?=\d)")  # Elsewhere a star is markup.
_MARKUP = str.maketrans("", "", '*`#"\ufeff\u200b\xad')
_DECORATION = re.compile(r"'{2,}|\.{2,}|-{2,}|={2,}|!!|</?\w+ ?/?>|^[ \t]*[-!>][ \t]", re.MULTILINE)
_LONGEST_HEADING = 3  # Words.
_TAG = re.compile(r"</?\w+ ?/?>")
_CUT_WORD = re.compile(r"[^\W\d_]-")
_HEADING_AFTER_A_FIGURE = re.compile(r"(?<=[\d)]) ([^\W\d][^\d:,;()\t]{1,30}):")
# A comma between digits is a decimal one. A full stop ends an item after a score, or its unit.
_BREAK = re.compile(r"[();]|(?<!\d),|,(?!\d)|(?:(?<=[\d)])|(?<=\d \w\w)|(?<=\d \w{3}))\.(?=\s)")


def lines_of(text: str, words: SheetVocabulary) -> list[str]:
    """Blank lines stay, since they end a section."""
    plain = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    lines = [
        line.strip()
        for line in _DECORATION.sub(" ", _TIMES.sub("×", plain).translate(_MARKUP))
        .strip()
        .splitlines()
    ]
    lines = _unwrapped(unstacked(without_columns(lines, words), words), words)
    lines = [shortened_attack(_with_colon(line, words), words) for line in lines]
    return [part for line in lines for part in _by_heading(line, words)]


def without_markup(name: str) -> str:
    return " ".join(_TAG.sub(" ", html.unescape(name)).strip(" *_`\xa0").split())


def items_of(line: str, words: SheetVocabulary) -> list[str]:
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


def _unwrapped(lines: list[str], words: SheetVocabulary) -> list[str]:
    """Rejoin a list that a narrow column broke in the middle of an item, or of a word."""
    result = [[line] for line in lines[:1]]
    for previous, line in pairwise(lines):
        if _CUT_WORD.search(previous[-2:]) and line[:1].islower():
            result[-1][-1] = result[-1][-1][:-1] + line
        elif line and _is_broken(previous, line, words):
            result[-1].append(line)
        else:
            result.append([line])
    return [" ".join(parts) for parts in result]


def _is_broken(previous: str, line: str, words: SheetVocabulary) -> bool:
    if words.heading(line.partition(":")[0]):
        return False
    if is_unfinished_attack(previous, line, words):
        return True
    listed, _, last = previous.rpartition(",")
    if previous.count("(") > previous.count(")") and ")" in line:
        return True
    if not last.strip() or any(map(str.isdigit, last)):
        return False
    begun = last.rpartition(":")[2].strip()
    name = words.leading(f"{begun} {line}") if begun else None
    return any(map(str.isdigit, listed)) or bool(name and len(name[1]) > len(begun))


def _with_colon(line: str, words: SheetVocabulary) -> str:
    """Some books set a heading apart by its type alone: « Compétences Discrétion +6 »."""
    parts = line.split(" ", _LONGEST_HEADING)
    for length in reversed(range(1, len(parts))):
        heading, rest = " ".join(parts[:length]), " ".join(parts[length:])
        if words.is_label(heading, "without_colon") and ":" not in heading + rest[:1]:
            return f"{heading}: {rest}"
    return line


def _by_heading(line: str, words: SheetVocabulary) -> Iterator[str]:
    """Where line breaks were lost, a heading follows a figure: « … 4/20 Compétences : … »."""
    start = 0
    for found in _HEADING_AFTER_A_FIGURE.finditer(line):
        if words.heading(found[1]):
            yield line[start : found.start()]
            start = found.start(1)
    yield line[start:]
