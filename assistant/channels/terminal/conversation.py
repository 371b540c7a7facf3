"""One request after another, until the end of the input or a farewell."""

from collections.abc import Iterable

import locales
from assistant.channels.terminal import display, typed
from assistant.channels.terminal.client import LocalClient
from assistant.replies.text import Span, Style, Text


def converse(client: LocalClient) -> int:
    from assistant.channels.terminal import prompt

    say = locales.catalogue(client.language(), "cli")
    display.show_text(Text.of(Span(say("terminal.welcome"), Style.QUIET)))
    session = prompt.session(client.souffleur, client.config, client.config.table, client.host)
    return follow(client, prompt.lines(session, lambda: typed.hint(client.last)))


def follow(client: LocalClient, lines: Iterable[str]) -> int:
    for raw in lines:
        line = raw.removeprefix("\ufeff").strip()
        if typed.is_farewell(line):
            break
        if line:
            client.send(typed.content_of(line, client.last))
    return 0
