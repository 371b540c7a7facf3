"""Names and their scores within one item: « COG 15  COO 20 », « 55 en Perception »."""

import re
from collections.abc import Iterator

from msgspec import Struct

from assistant.limits import LARGEST_NUMBER
from assistant.sheets.statblock.lexicon import Lexicon

_TOKEN = re.compile(
    r"\((?P<note>[^()]*)\)"
    r"|(?P<model>\d+[^\W\d]{1,2}\b)"  # Part of a name: « 3D », « 9mm ».
    r"|(?P<figure>(?:(?<![^\W\d])-|\+)?(?<!\d)\d+(?:[.,]\d+)?(?: ?/ ?\d+(?!\d))?)(?: ?%)?"
    r"|(?P<words>[^\d(+-]+|.)"
)
_SCORE = re.compile(r"(\d{1,4})(?:[.,]0+)?(?: ?/ ?(\d{1,4}))?")
EDGES = " \t:=,.-/()+"


class Entry(Struct):
    source: str = ""
    name: str = ""
    notes: list[str] = []  # What stood in brackets.
    figures: list[str] = []

    def pair(self) -> tuple[int, int] | None:
        """Both sides of « 6/8 », or a lone score twice. A row that adds up gives its total."""
        scores = [_SCORE.fullmatch(figure) for figure in self.figures]
        pairs = [(int(score[1]), int(score[2] or score[1])) for score in scores if score]
        if not pairs or len(pairs) < len(scores) or max(map(max, pairs)) > LARGEST_NUMBER:
            return None
        *parts, total = pairs
        if parts and sum(first for first, _ in parts) != total[0]:
            return None
        # « Esquive 40 (50) »: the books put the score with the morph's bonuses in brackets.
        improved = [int(n) for n in self.notes if n.isdecimal() and len(n) <= 3]
        return (improved[0], improved[0]) if improved and improved[0] > max(total) else total


def entries_of(item: str, words: Lexicon) -> Iterator[Entry]:
    """An entry without a name or without figures is a leftover."""
    tokens = list(_TOKEN.finditer(item.strip(" \t:=")))
    score_first = bool(tokens) and tokens[0].lastgroup == "figure"
    entry = Entry()
    for token in tokens:
        kind, text = token.lastgroup, token[token.lastgroup or 0]
        if score_first:
            ended = kind == "figure" and bool(entry.name)
        else:
            ended = kind in ("words", "model") and bool(entry.figures and text.strip(EDGES))
        if ended:
            yield _trimmed(entry, words)
            entry = Entry()
        entry.source += token[0]
        if kind == "figure":
            entry.figures.append(text)
        elif kind == "note":
            entry.notes.append(text.strip())
        else:
            entry.name = (entry.name + text).lstrip(EDGES)
    if entry.source.strip(EDGES):
        yield _trimmed(entry, words)


def _trimmed(entry: Entry, words: Lexicon) -> Entry:
    """Without the small words around a name: « et j'ai 55 en Perception »."""
    name = entry.name.strip(EDGES).split()
    kept = [index for index, word in enumerate(name) if not words.is_label(word, "filler")]
    entry.name = " ".join(name[kept[0] : kept[-1] + 1]).strip(EDGES) if kept else ""
    entry.source = " ".join(entry.source.split()).strip(" :=,.")
    return entry
