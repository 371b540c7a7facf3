"""The whole record as a file, in which what a user typed stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime
from functools import cache
from itertools import groupby
from typing import TypeVar

from msgspec.structs import replace

from assistant.messages import Document
from assistant.plain_text import capitalised
from assistant.replies import sums
from assistant.replies.record.entries import (
    catalogue,
    day,
    fate,
    notice,
    untimed_line,
    what_happened,
)
from assistant.replies.verdicts import verdict_of
from assistant.replies.words import Worded, Words, hides
from assistant.table.model.events import Ruled, Side, Thrown
from assistant.table.model.outcomes import RecordExported, RecordLine, roll_in
from rules.mechanics.grades import may_tell_die

Wording = TypeVar("Wording")

_MARKUP = re.compile(r"[\\`*_\[\]<|#&~!$]")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
# Also after a separator, which begins a cell if the file is opened with another one than ours.
_FORMULA = re.compile(r"(?:^\s*|(?<=[,;\t])\"?)(?=[=+\-@＝＋－＠])")


def exported(shown: RecordExported, words: Words) -> Worded:
    say = catalogue(words)
    entries = shown.lines
    if not entries:
        return notice(say("history.nothing"))
    stem = f"{say('export.name')}-{date.fromtimestamp(shown.at)}"
    if shown.form == "csv":
        # Without the byte order mark, Excel takes UTF-8 for a legacy code page.
        document = Document(f"{stem}.csv", _csv(entries, words).encode("utf-8-sig"))
    else:
        document = Document(f"{stem}.md", _markdown(entries, words).encode())
    return replace(notice(say("export.done", count=len(entries))), document=document)


def _markdown(entries: Sequence[RecordLine], words: Words) -> str:
    def row(entry: RecordLine) -> str:
        return _MARKUP.sub(r"\\\g<0>", _one_line(untimed_line(entry, words).plain()))

    rows = [f"# {catalogue(words)('export.title')}"]
    for _, those in groupby(_once_each(entries, row), lambda pair: pair[0].date()):
        of_the_day = list(those)
        rows += ["", f"## {capitalised(day(of_the_day[0][0].timestamp(), words))}", ""]
        rows += [f"- {at.hour:02}:{at.minute:02} {text}" for at, text in of_the_day]
    return "\n".join([*rows, ""])


def _csv(entries: Sequence[RecordLine], words: Words) -> str:
    say, cell = catalogue(words), cache(_cell)
    separator = say("export.separator")

    def written(cells: Iterable[str]) -> str:
        output = io.StringIO()
        csv.writer(output, delimiter=separator).writerow(cells)
        return output.getvalue()

    def rows(entry: RecordLine) -> list[str]:
        end = [fate(entry, words), what_happened(entry, words).plain()]
        sides = _figures(entry, replace(words, game=entry.game))
        return [written(map(cell, (entry.sender, *figures, *end))) for figures in sides]

    lines = [written(say("export.columns").split(", "))]
    for at, texts in _once_each(entries, rows):
        lines += [f"{at.isoformat(separator, 'seconds')}{separator}{text}" for text in texts]
    return "".join(lines)


def _once_each(
    entries: Sequence[RecordLine], word: Callable[[RecordLine], Wording]
) -> Iterator[tuple[datetime, Wording]]:
    """Each entry's time and wording. Equal events are one object, which is worded only once."""
    wordings: dict[object, Wording] = {}
    for entry in entries:
        key = (id(entry.event), entry.sender, entry.game, entry.fate)
        if key not in wordings:
            wordings[key] = word(entry)
        yield datetime.fromtimestamp(entry.at), wordings[key]


def _cell(value: object) -> str:
    return "" if value in (None, "") else _FORMULA.sub(r"\g<0>'", _one_line(str(value)))


def _figures(entry: RecordLine, words: Words) -> Iterator[Sequence[object]]:
    """Character, test, score, die, result and whether it was declared: once for each side."""
    yes = catalogue(words)("export.yes")
    match roll_in(entry.event):
        case Ruled(sides=sides):
            yield from ([*_of_side(side, words), yes * side.declared] for side in sides)
        case Thrown(who=who, throws=throws, declared=declared):
            yield from ((who, each.dice, None, each.total, None, yes * declared) for each in throws)
        case None:
            yield [None] * 6


def _of_side(side: Side, words: Words) -> Sequence[object]:
    hidden = hides(side.npc, words)
    score = None if hidden or side.prepared.check.is_total else side.prepared.score
    return (
        side.who,
        sums.tested(side.prepared, words),
        score,
        side.die if may_tell_die(side.prepared, side.verdict, hidden=hidden) else None,
        verdict_of(side, words).words,
    )


def _one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text)
