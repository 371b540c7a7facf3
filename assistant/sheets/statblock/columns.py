"""A printed page, whose lines run across a table and whatever stands beside it."""

import re
from collections.abc import Iterator

from assistant.sheets.statblock.weapons import damage_of
from assistant.sheets.vocabulary import SheetVocabulary

_WIDE_GAP = re.compile(r"(?<=\S) {3,}(?=\S)")
_FIGURES = re.compile(r"[\d\s()%/+-]+")
_DIGIT = re.compile(r"\d")
_LINES_OF_A_PAGE = 8  # With a wide gap. Fewer are a small table, lined up by hand.
_WEAPON_LABELS = ("damage", "penetration", "magazine", "particular")


def without_columns(lines: list[str], words: SheetVocabulary) -> list[str]:
    """Each column's part of a line as a line of its own. Prose goes, and the title stays."""
    if sum(bool(_WIDE_GAP.search(line)) for line in lines) < _LINES_OF_A_PAGE:
        return lines
    title = _WIDE_GAP.split(lines[0])[0]
    kept = [text for line in lines if line for text in _kept_of(line, words)]
    return kept if kept and kept[0].startswith(title) else [title, *kept]


def _kept_of(line: str, words: SheetVocabulary) -> Iterator[str]:
    if not _WIDE_GAP.search(line) and "," in line and _has_a_score(line, words):
        yield line  # Part of a list, which may run on to the next line.
        return
    for cells in _parts(line, words):
        text = " ".join(cells).rstrip(",")
        if _is_a_row_of_names(text, words) or words.is_label(text, "npc"):
            yield text
        elif _is_labelled(text, words) or _is_scored(cells, words, alone=text == line):
            yield from (text, "")


def _parts(line: str, words: SheetVocabulary) -> list[list[str]]:
    cells = _WIDE_GAP.split(line)
    parts = [[cells[0]]]
    for cell, following in zip(cells[1:], [*cells[2:], ""], strict=False):
        if _starts_a_part(parts[-1][-1], cell, following, words):
            parts.append([])
        parts[-1].append(cell)
    return parts


def _starts_a_part(previous: str, cell: str, following: str, words: SheetVocabulary) -> bool:
    if previous.endswith(":") or _FIGURES.fullmatch(cell):
        return False
    if words.is_label(cell.partition(" ")[0], *_WEAPON_LABELS) and not words.trait(cell):
        return False
    if _is_labelled(cell, words) or (_FIGURES.fullmatch(previous) and not damage_of(cell)):
        return True
    if words.is_aptitude(cell) and following[:1].isdigit():
        return False  # It is the one that the row's skill is linked to.
    if _is_a_row_of_names(previous, words) and not following[:1].isdigit():
        starts_a_skills_row = words.is_aptitude(following) and not words.is_aptitude(cell)
        return starts_a_skills_row or not _is_a_row_of_names(cell, words)
    return bool(words.leading(cell)) or (previous[-1].isdigit() and not damage_of(cell))


def _is_a_row_of_names(text: str, words: SheetVocabulary) -> bool:
    names = [word for word in text.split() if not words.heading(word)]
    return not _DIGIT.search(text) and bool(names) and all(map(words.trait, names))


def _is_labelled(text: str, words: SheetVocabulary) -> bool:
    label, colon, _ = text.partition(":")
    return bool(colon and (words.heading(label) or words.trait(label) or words.counter(label)))


def _has_a_score(line: str, words: SheetVocabulary) -> bool:
    return any(words.leading(item) and _DIGIT.search(item) for item in re.split("[,:]", line))


def _is_scored(cells: list[str], words: SheetVocabulary, *, alone: bool) -> bool:
    """A figure in prose is none of these."""
    text = " ".join(cells)
    if alone and text[-1].isdigit():
        return True
    named = words.leading(text) or (damage_of(text) and words.weapon_skill(cells[0]))
    return bool(_DIGIT.search(text) and (named or _FIGURES.fullmatch(cells[-1])))
