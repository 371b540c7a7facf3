"""Line editing, history and completion, from prompt_toolkit."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

import locales
from assistant.channels.terminal.fight_view import fight_in_view
from assistant.channels.terminal.typed import history_file
from assistant.config import Config
from assistant.messages import Sender
from assistant.replies.words import Words
from assistant.souffleur import Souffleur
from assistant.understanding.context import Roster
from assistant.understanding.lexicon.tokens import fold

_WORD_START = re.compile(r"\b\w")
_LONGEST_NAME = 40  # Characters.
_REFRESH_SECONDS = 1.0  # A linked group may move the fight on.
_GREY = "fg:ansibrightblack"


class NameCompleter(Completer):
    """Completes the game's words and the table's, whatever the case and accents typed."""

    def __init__(self, roster: Callable[[], Roster]) -> None:
        self._roster = roster

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        before = document.text_before_cursor
        names = _names(self._roster())
        # The longest beginning wins: « armes c » before « c ».
        for word in _WORD_START.finditer(before, max(0, len(before) - _LONGEST_NAME)):
            begun = fold(before[word.start() :])
            if found := [name for name in names if fold(name).startswith(begun)]:
                yield from (Completion(name, word.start() - len(before)) for name in found)
                return


def session(
    souffleur: Souffleur, config: Config, table: str, sender: Sender, **options: Any
) -> PromptSession[str]:
    """`options` go on to `PromptSession`. A fight in progress shows above the toolbar."""
    status = options.pop("bottom_toolbar", str)
    prompt: PromptSession[str] = PromptSession(
        "> ",
        history=_history(history_file(config.home, table)),
        completer=NameCompleter(lambda: souffleur.context(table, sender).roster),
        complete_while_typing=False,
        **{"refresh_interval": _REFRESH_SECONDS, **options},
    )

    def fill_toolbar(_: object) -> None:
        parts = (fight_in_view(souffleur, table), status())
        prompt.bottom_toolbar = "\n".join(filter(None, parts)) or None

    prompt.app.before_render += fill_toolbar
    return prompt


def on_ctrl_s(show: Callable[[], None]) -> KeyBindings:
    """Bindings that run `show`, which may print, above the line being typed."""
    keys = KeyBindings()
    keys.add("c-s")(lambda _: run_in_terminal(show))
    return keys


def lines(prompt: PromptSession[str], hint: Callable[[], str]) -> Iterator[str]:
    """Ctrl-C clears a line. On an empty one it ends the conversation, as Ctrl-D does."""
    while True:
        try:
            yield prompt.prompt(
                placeholder=lambda: FormattedText([] if prompt.app.is_done else [(_GREY, hint())])
            )
        except KeyboardInterrupt:
            if not prompt.default_buffer.text:
                return
        except EOFError:
            return


def accepted(invitation: str) -> bool:
    """Wait for a key: Enter or Space accepts. A letter declines, and begins the next line."""
    keys = KeyBindings()

    @Condition
    def from_a_finger() -> bool:
        """The terminal's own report of where its cursor is arrives as a key too."""
        return all(key.key != Keys.CPRResponse for key in prompt.app.key_processor.key_buffer)

    @keys.add("<any>", eager=True, filter=from_a_finger)
    def _end(event: KeyPressEvent) -> None:
        if event.app.is_done:
            return
        yes = event.data in ("\r", "\n", " ")
        if not yes and event.data[:1].isprintable():
            event.key_processor.feed_multiple(event.key_sequence, first=True)
        event.app.exit(result=yes)

    prompt: PromptSession[bool] = PromptSession(key_bindings=keys, erase_when_done=True)
    return prompt.prompt(FormattedText([(_GREY, invitation)]))


def _history(path: Path) -> History:
    try:
        path.touch(mode=0o600)  # It holds what the GM typed of their own characters.
        path.open("ab").close()
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)


def _names(roster: Roster) -> list[str]:
    listed = [
        wordings[0]
        for section in ("traits", "stats", "situations", "moves")
        for wordings in locales.terms(roster.language, roster.game, section).values()
    ]
    traits = map(Words(roster.language, roster.game).term, roster.traits)
    own = [*roster.weapons, *roster.specialisations, *roster.house_situations]
    return list(dict.fromkeys([*(role.name for role in roster.cast), *traits, *listed, *own]))
