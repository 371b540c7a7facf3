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

    def show_secret() -> None:
        if client.last and client.last.secret:
            display.show_text(client.last.secret.text)

    config, keys = client.config, prompt.on_ctrl_s(show_secret)
    session = prompt.session(client.souffleur, config, config.table, client.host, key_bindings=keys)
    return follow(client, prompt.lines(session, lambda: typed.hint(client.last)))


def follow(client: LocalClient, lines: Iterable[str]) -> int:
    for raw in lines:
        line = raw.removeprefix("\ufeff").strip()
        if typed.is_farewell(line):
            break
        if line:
            client.send(typed.content_of(line, client.last))
    return 0
