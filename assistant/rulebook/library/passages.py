"""A book's pages, cut into passages short enough to quote, each under its heading."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

LONGEST_PASSAGE = 400  # Characters. Three, with their headings, fit one short message.
_LONGEST_HEADING = 60
_SHORT_LINE = 0.7  # Of the page's usual line: where a paragraph of a PDF ends.

_MARKED_HEADING = re.compile(r"(#{1,6})\s+(.*?)[\s#]*")
_TABLE_RULE = re.compile(r"[\s|:=+-]+")
_ITEM = re.compile(r"[-*+•▪■]\s|\d{1,2}[.)]\s")
_EMPHASIS = re.compile(r"\*{1,3}(?=\S)([^*\n]{1,200})(?<=\S)\*{1,3}")
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+(?=[^\sa-zà-ÿ\d])")
_FIGURE_OR_FIELD = re.compile(r"\d|: [^\[]")
_SENTENCE_MARKS = tuple('.!?…:;,»”"')


class Excerpt(Struct, frozen=True):
    text: str
    headings: tuple[str, ...]  # From the chapter down.
    page: int  # From 1.


class _Block(Struct):
    text: str
    level: int = 0  # Of a heading.
    is_row: bool = False


def excerpts(pages: Sequence[str]) -> Iterator[Excerpt]:
    marked = any(_MARKED_HEADING.fullmatch(line) for page in pages for line in page.splitlines())
    headings: dict[int, str] = {}
    for number, page in enumerate(pages, start=1):
        body: list[_Block] = []
        for block in (*_blocks(page, marked), None):
            if block and not block.level:
                body.append(block)
                continue
            yield from (Excerpt(text, tuple(headings.values()), number) for text in _packed(body))
            body = []
            if block:
                headings = {level: text for level, text in headings.items() if level < block.level}
                headings[block.level] = block.text[: 2 * _LONGEST_HEADING]


def _blocks(page: str, marked: bool) -> Iterator[_Block]:
    """Headings, table rows and paragraphs, with the lines of a paragraph joined again."""
    unquoted = (line.lstrip("> ") for line in page.splitlines())
    lines = [" ".join(_EMPHASIS.sub(r"\1", line).split()) for line in unquoted]
    widths = sorted(len(line) for line in lines if line)
    full = _SHORT_LINE * widths[3 * len(widths) // 4] if widths else 0
    paragraph: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        alone = _standing_alone(line, following, marked, opens=not paragraph, full=full)
        if paragraph and (alone or not line or _ITEM.match(line)):
            yield _Block(" ".join(paragraph))
            paragraph = []
        if alone and alone.text:
            yield alone
        elif line and not alone:
            paragraph.append(line)
            if len(line) < full and line.endswith(_SENTENCE_MARKS[:4]):
                yield _Block(" ".join(paragraph))
                paragraph = []
    if paragraph:
        yield _Block(" ".join(paragraph))


def _standing_alone(
    line: str, following: str, marked: bool, *, opens: bool, full: float
) -> _Block | None:
    if heading := _MARKED_HEADING.fullmatch(line):
        return _Block(heading[2], level=len(heading[1]))
    if line and _TABLE_RULE.fullmatch(line):
        return _Block("")
    if line.startswith("|"):
        return _Block(line.strip("| "), is_row=True)
    if not marked and _looks_like_a_heading(line, following, opens, full):
        return _Block(line, level=1 if line.isupper() else 2)
    return None


def _looks_like_a_heading(line: str, following: str, opens: bool, full: float) -> bool:
    """A short line of words that no sentence runs into or out of."""
    worded = line[:1].isupper() and not _FIGURE_OR_FIELD.search(line)
    short = len(line) <= _LONGEST_HEADING and not line.endswith(_SENTENCE_MARKS)
    apart = opens and len(line) < full and not following[:1].islower()
    return worded and short and (apart or (line.isupper() and len(line) > 3))


def _packed(blocks: Iterable[_Block]) -> Iterator[str]:
    """Neighbours share a passage while it stays short. A table's head goes with each part of it."""
    passage, table_head = "", ""
    for block in blocks:
        starts_a_table = block.is_row and not table_head
        table_head = (table_head or block.text) if block.is_row else ""
        for at, piece in enumerate(_pieces(block.text)):
            if passage and (starts_a_table or len(passage) + len(piece) >= LONGEST_PASSAGE):
                yield passage
                repeats = not starts_a_table and len(table_head + piece) < LONGEST_PASSAGE
                passage = table_head if repeats else ""
            passage += (" " if at else "\n") + piece if passage else piece
    if passage:
        yield passage


def _pieces(text: str) -> Iterator[str]:
    """Sentences; and of one that is too long to quote, runs of words."""
    for sentence in _SENTENCE_END.split(text):
        start = 0
        while len(sentence) - start > LONGEST_PASSAGE:
            space = sentence.rfind(" ", start + 1, start + LONGEST_PASSAGE)
            end = space if space > 0 else start + LONGEST_PASSAGE
            yield sentence[start:end].strip()
            start = end
        yield sentence[start:].strip()
