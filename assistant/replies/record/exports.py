"""The whole record as a file, in which what a user typed stays text."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import groupby

from msgspec.structs import replace

from assistant.messages import Document
from assistant.replies import sums
from assistant.replies.record.entries import catalogue, day, fate, line, notice, what_happened
from assistant.replies.words import Worded, Words
from assistant.table.model.outcomes import RecordExported, RecordLine, Ruled, Side, Thrown, roll_in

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
    rows = [f"# {catalogue(words)('export.title')}"]
    for _, those in groupby(entries, lambda entry: date.fromtimestamp(entry.at)):
        of_the_day = list(those)
        heading = day(of_the_day[0].at, words)
        rows += ["", f"## {heading[0].upper()}{heading[1:]}", ""]
        plain = (_one_line(line(entry, words).plain()) for entry in of_the_day)
        rows += ["- " + _MARKUP.sub(r"\\\g<0>", text) for text in plain]
    return "\n".join([*rows, ""])


def _csv(entries: Sequence[RecordLine], words: Words) -> str:
    say, output = catalogue(words), io.StringIO()
    writer = csv.writer(output, delimiter=say("export.separator"))
    writer.writerow(say("export.columns").split(", "))
    for entry in entries:
        when = datetime.fromtimestamp(entry.at).isoformat(" ", "seconds").split()
        end = [fate(entry, words), what_happened(entry, words).plain()]
        for figures in _figures(entry, replace(words, game=entry.game)):
            writer.writerow([*when, *map(_cell, (entry.sender, *figures, *end))])
    return output.getvalue()


def _cell(value: object) -> str:
    return "" if value in (None, "") else _FORMULA.sub(r"\g<0>'", _one_line(str(value)))


def _figures(entry: RecordLine, words: Words) -> Iterator[Sequence[object]]:
    """Character, test, score, die, result and whether it was declared: once for each side."""
    yes = catalogue(words)("export.yes")
    match roll_in(entry.event):
        case Ruled(sides=sides):
            yield from ([*_of_side(side, words), yes * side.declared] for side in sides)
        case Thrown(who=who, throw=throw, declared=declared):
            yield who, throw.dice, None, throw.total, None, yes * declared
        case None:
            yield [None] * 6


def _of_side(side: Side, words: Words) -> Sequence[object]:
    score = None if sums.hides(side.npc, words) else side.stakes.score
    return (
        side.who,
        sums.tested(side.stakes, words),
        score,
        side.die,
        sums.verdict(side, words).words,
    )


def _one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text)
