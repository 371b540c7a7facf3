"""Names and their figures within one item: « COG 15  COO 20 », « 55 en Perception »."""

import re
from collections.abc import Iterator

from msgspec import Struct

from assistant.limits import LARGEST_NUMBER
from assistant.sheets.vocabulary import SheetVocabulary
from rules.levels import LEVEL

EDGES = " \t:=,.-/()+"

_NOTE = r"\((?P<note>[^()]*)\)"
_MODEL = r"(?P<model>\d+(?:[^\W\d]{1,2}\b|-[a-zé]))"  # In a name: « 3D », « 360-degree ».
_FIGURE = r"(?:(?<!\d)-|\+ ?)?(?<!\d)\d+(?:[.,]\d+)*(?: ?/ ?\d+(?!\d))?"
_WORDS = r"(?P<words>[^\W\d]+|.)"
_SCORE = re.compile(r"([+-]?) ?(\d{1,4})(?:[.,]0+)?(?: ?/ ?(\d{1,4}))?")
_AMOUNT = re.compile(r"(\d{1,9}|\d{1,3}(?:[ ,.]\d{3}){1,2})(?:[.,]00?)?")
_OPERATOR = re.compile(r"(?:[÷×/]|\b[xX])\s*$")


class NamedFigures(Struct):
    """A name with the figures beside it. Without one or the other, it is a leftover."""

    source: str = ""
    name: str = ""
    notes: list[str] = []  # What stood in brackets.
    figures: list[str] = []
    is_formula: bool = False  # « SOM ÷ 10 » gives no score.

    def values(self, *, signed: bool) -> tuple[int, int] | None:
        """Both sides of « 6/8 », or a lone score twice. A row that adds up gives its total."""
        found = [score for figure in self.figures if (score := _SCORE.fullmatch(figure))]
        if self.is_formula or not found or len(found) < len(self.figures):
            return None
        signs = [score[1] for score in found]
        numbers = [int(score[1] + score[2]) for score in found]
        if len(found) == 1:
            first, second = numbers[0], int(found[0][3] or numbers[0])
        else:
            total = _total(numbers, signs, signed=signed)
            if total is None or any(score[3] for score in found):
                return None
            first = second = total
        in_range = max(abs(first), second) <= LARGEST_NUMBER
        # Where scores have no sign, « +10 » is a bonus to one.
        return (first, second) if in_range and (signed or not signs[0]) else None

    def amount(self) -> int | None:
        """Of something counted, which may be in thousands: « 2 500 »."""
        written = _AMOUNT.fullmatch(" ".join(self.figures))
        return int(re.sub(r"\D", "", written[1])) if written and not self.is_formula else None

    def bracketed(self) -> int | None:
        """The 50 of « Esquive 40 (50) »."""
        return next((int(note) for note in self.notes if note.isdecimal() and len(note) <= 3), None)


def _total(numbers: list[int], signs: list[str], *, signed: bool) -> int | None:
    if signed and not signs[0] and all(signs[1:]):
        return numbers[0]  # « DEX 18 +4 »: a score, then the bonus that it gives.
    if all(sign == "+" for sign in signs[1:]) and not signed:
        return sum(numbers)  # « SOM 20+5 ».
    return numbers[-1] if sum(numbers[:-1]) == numbers[-1] else None


def named_figures(item: str, words: SheetVocabulary) -> Iterator[NamedFigures]:
    pattern = rf"{_NOTE}|(?P<date>{words.date})|{_MODEL}|(?P<figure>{_FIGURE})(?: ?%)?|{_WORDS}"
    tokens = list(re.finditer(pattern, item.strip(" \t:=")))
    score_first = bool(tokens) and tokens[0].lastgroup == "figure"
    current = NamedFigures()
    for token in tokens:
        kind, text = token.lastgroup, token[token.lastgroup or 0]
        if score_first:
            ended = kind == "figure" and bool(current.name)
        else:
            ended = kind in ("words", "model") and bool(current.figures and text.strip(EDGES))
        if ended:
            yield _trimmed(current, words)
            current = NamedFigures()
        if kind in ("figure", "date"):
            _add_figure(current, text, signed=words.terms.signed_scores)
        elif kind == "note":
            current.notes.append(text.strip())
        else:
            current.name = (current.name + text).lstrip(EDGES)
        current.source += token[0]
    if current.source.strip(EDGES):
        yield _trimmed(current, words)


def _add_figure(current: NamedFigures, figure: str, *, signed: bool) -> None:
    if not current.figures:
        # Among signed scores, the dash of « Cran - 1 » may be a minus or not.
        doubtful_dash = signed and current.name.rstrip().endswith("-")
        current.is_formula = doubtful_dash or bool(_OPERATOR.search(current.name[-9:]))
        if current.source[-1:].isalpha() and not signed:
            figure = figure.removeprefix("-")  # « Esquive-40 ».
    current.figures.append(figure)


def _trimmed(found: NamedFigures, words: SheetVocabulary) -> NamedFigures:
    """Without the small words around a name: « et j'ai 55 en Perception »."""
    name = found.name.strip(EDGES).split()
    kept = [index for index, word in enumerate(name) if not words.is_label(word, "filler")]
    if name and words.trait(name[-1]) == LEVEL and not words.trait(" ".join(name[:-1])):
        kept = [len(name) - 1]  # « Un nain guerrier de niveau 5 ».
    found.name = " ".join(name[kept[0] : kept[-1] + 1]).strip(EDGES) if kept else ""
    found.source = " ".join(found.source.split()).strip(" :=,.")
    return found
