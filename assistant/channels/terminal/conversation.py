"""One request after another, until the end of the input or a farewell."""

from collections.abc import Iterable

import locales
from assistant.channels.terminal import display, typed
from assistant.channels.terminal.seat import Seat
from assistant.replies.text import Span, Style, Text


def converse(seat: Seat) -> int:
    from assistant.channels.terminal import prompt

    say = locales.catalogue(seat.language(), "cli")
    display.show_text(Text.of(Span(say("terminal.welcome"), Style.QUIET)))
    session = prompt.session(seat.souffleur, seat.config, seat.config.table, seat.host)
    return follow(seat, prompt.lines(session, lambda: typed.hint(seat.last)))


def follow(seat: Seat, lines: Iterable[str]) -> int:
    for raw in lines:
        line = raw.removeprefix("\ufeff").strip()
        if typed.is_farewell(line):
            break
        if line:
            seat.send(typed.content_of(line, seat.last))
    return 0
