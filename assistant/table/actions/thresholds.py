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
    raise RefusedError("bad_grid", number=width)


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
