"""A message with a table, a list or a heading comes as a tree of blocks, with no `text`.

These are Bot API 10.1's rich messages, which the library leaves as JSON.
"""

from typing import Any

_Json = dict[str, Any]
_TEXT_FIELDS = ("text", "alternative_text", "expression")


def plain_text(rich_message: _Json) -> str:
    """A line for each paragraph, item or row, with tabs between cells, as a spreadsheet pastes."""
    return "\n".join(_lines(rich_message)).strip()


def attached_file(rich_message: _Json) -> _Json | None:
    blocks = rich_message.get("blocks", ())
    return next((block["document"] for block in blocks if "document" in block), None)


def _lines(block: _Json) -> list[str]:
    """An item's label is left out: its number would be read as a score."""
    own = [_inline(part) for part in (block.get("summary"), block, block.get("caption"))]
    rows = [_row(cells) for cells in block.get("cells", ())]
    children = (*block.get("blocks", ()), *block.get("items", ()))
    return [*filter(None, own), *rows, *(line for child in children for line in _lines(child))]


def _row(cells: list[_Json]) -> str:
    """A cell that spans columns is followed by empty ones, so that the next keep their place."""
    texts = (" ".join(_inline(cell).split()) + "\t" * cell.get("colspan", 1) for cell in cells)
    return "".join(texts).removesuffix("\t")


def _inline(text: str | list[Any] | _Json | None) -> str:
    if isinstance(text, dict):
        return "".join(_inline(text.get(field)) for field in _TEXT_FIELDS)
    return "".join(map(_inline, text)) if isinstance(text, list) else text or ""
