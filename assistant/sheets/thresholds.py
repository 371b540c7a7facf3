"""Reading the GM's thresholds, pasted or saved from a spreadsheet."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rules.rulings import RefusedError, Scale
from rules.terms import Terms

# A cell gives the lowest roll: « 41 », « 41.0 », « 41+ », or the range « 41-60 ».
_CELL = re.compile(
    r"(?<![^\W_])(\d{1,3})(?:\.0+|,00)?(?!\d)(?:(?:[-–]| ?(?:à|to) ?| [-–] )\d{1,3}(?!\d))?"
)
_QUOTED = 60  # Characters of a bad line.


def read_grid(text: str, terms: Terms) -> Scale:
    """A row for each level, or a column for each. Titles and headers are passed over."""
    width, levels = len(terms.scale_grades), terms.scale_scores
    rows = [row for line in text.splitlines() if (row := list(map(int, _CELL.findall(line))))]
    cells = [cell for row in rows for cell in row]
    on_one_line = [cells[start : start + width + 1] for start in range(0, len(cells), width + 1)]
    by_level = [row for row in rows if len(row) > 2]
    level_last = [row[::-1] for row in by_level]
    for reading in (by_level, _columns(by_level), level_last, on_one_line):
        if scale := _scale(reading, width, levels):
            return scale
    if line := _odd_line(text, width, levels):
        raise RefusedError("bad_grid_line", number=width, subject=line)
    raise RefusedError("bad_grid", number=width)


def is_a_grid(text: str, terms: Terms) -> bool:
    """Even one with a bad line, whose refusal will then name it."""
    try:
        read_grid(text, terms)
    except RefusedError:
        return bool(_odd_line(text, len(terms.scale_grades), terms.scale_scores))
    return True


def _odd_line(text: str, width: int, levels: range) -> str:
    """The first line that spoils a grid, if most of its lines are sound."""
    rows = [(line, list(map(int, _CELL.findall(line)))) for line in text.splitlines()]
    lines = [(line, row) for line, row in rows if len(row) > 2]
    odd = [line for line, row in lines if not _scale([row], width, levels)]
    return " ".join(odd[0].split())[:_QUOTED] if 0 < 2 * len(odd) <= len(lines) else ""


def written(scale: Scale) -> str:
    """A line for each level, as `read_grid` reads them."""
    return "\n".join(f"{level} → {', '.join(map(str, scale[level]))}" for level in sorted(scale))


def _columns(rows: list[list[int]]) -> list[list[int]]:
    same_length = len({len(row) for row in rows}) == 1
    return [list(column) for column in zip(*rows, strict=True)] if same_length else []


def _scale(rows: Sequence[list[int]], width: int, levels: range) -> Scale | None:
    scale = {}
    for level, *thresholds in rows:
        ordered = sorted(thresholds)
        in_order = thresholds in (ordered, ordered[::-1])
        rising = all(low < high for low, high in pairwise(ordered))
        if level not in levels or level in scale or len(ordered) != width:
            return None
        if not (in_order and rising):
            return None
        scale[level] = tuple(ordered)
    return scale
