"""A reply on the screen."""

import os
import sys
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import TextIO

import locales
from assistant.messages import Bar, Document, Reply
from assistant.replies.text import Span, Style, Text

_LONGEST_BAR = 40


def show(reply: Reply) -> None:
    """All that the table may see, so never the secret. A document is saved in this folder."""
    if reply.text.spans:
        show_text(reply.text)
    if reply.chart:
        show_text(bars(reply.chart, reply.language))
    if reply.document:
        show_text(Text.of(_saved(reply.document, reply.language)))


def show_text(text: Text, stream: TextIO | None = None) -> None:
    if sys.platform == "win32":  # The classic console shows colour codes raw unless it is asked.
        from colorama import just_fix_windows_console

        just_fix_windows_console()
    stream = stream or sys.stdout
    colour = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    print(text.terminal(colour=colour), file=stream, flush=True)


def bars(chart: Sequence[Bar], language: str) -> Text:
    """One line each, with a tick where a fair die would end it."""
    scale = _LONGEST_BAR / max(1, *(max(bar.count, bar.expected) for bar in chart))
    width = max(len(bar.label) for bar in chart)
    lines = []
    for bar in chart:
        cells = list(("█" * round(bar.count * scale)).ljust(_LONGEST_BAR + 1))
        cells[round(bar.expected * scale)] = "┊"
        lines.append(f"{bar.label:>{width}} {''.join(cells)} {bar.count}\n")
    return Text.of(*lines, Span(locales.catalogue(language, "cli")("chart.legend"), Style.QUIET))


def _saved(document: Document, language: str) -> str:
    say = locales.catalogue(language, "cli")
    wanted = Path(Path(document.name).name)
    path = next(
        path
        for number in count(1)
        if not os.path.lexists(path := wanted.with_stem(wanted.stem + f"-{number}" * (number > 1)))
    )
    try:
        with path.open("xb") as file:
            file.write(document.content)
    except OSError as error:
        return say("file.unwritable", path=path, cause=error.strerror)
    return say("file.saved", path=path.resolve())
