"""What the table sees. Chatter and secrets stay on the status line, out of the scrollback."""

import math
import shutil
import sys
import textwrap

from assistant.channels.terminal import display
from assistant.hearing import HearingError
from assistant.messages import Reply, Secret
from assistant.replies.text import Span, Style, Text
from assistant.sound.errors import VoiceError
from locales import catalogue

_METER_CELLS = 10
_METER_DECIBELS = 60


class Screen:
    def __init__(self, language: str) -> None:
        self.language = language
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self.overheard = ""
        self._secrets: list[Secret] = []
        self._revealed = ""
        self._told: set[str] = set()

    def show(self, reply: Reply) -> None:
        self.language, self.overheard = reply.language, ""
        if reply.heard:
            self._note(catalogue(self.language, "cli")("terminal.heard", words=reply.heard))
        display.show(reply)
        if reply.secret:
            # The GM's copy of a hit comes with each one, and only the latest is of use.
            self._secrets = [*(each for each in self._secrets if not each.is_copy), reply.secret]
            key = "screen.secret_key" if self.interactive else "screen.secret_line"
            self._note(self._say(key, name=reply.secret.to.name))

    @property
    def has_secret(self) -> bool:
        return bool(self._secrets)

    def reveal(self) -> None:
        """Show the oldest secret that waits, if there is one."""
        if not self._secrets:
            return
        secret = self._secrets.pop(0).text
        if self.interactive:
            self._revealed = secret.terminal(colour=False)
        else:
            display.show_text(secret)

    def conceal(self) -> None:
        self._revealed = ""

    def status(self, state: str, level: float) -> str:
        width = shutil.get_terminal_size().columns
        if self._revealed:
            return "\n".join(textwrap.fill(line, width - 2) for line in self._revealed.splitlines())
        decibels = 20 * math.log10(max(level, 1e-6))
        cells = round(_METER_CELLS * max(0, 1 + decibels / _METER_DECIBELS))
        start = f" {self._say(state):22}{'█' * cells:░<{_METER_CELLS}}  "
        words = Text.of(self.overheard).terminal(colour=False)
        return start + words[max(0, len(start) + len(words) + 1 - width) :]

    def listening(self, microphone: str, push_to_talk: bool) -> None:
        self._told.clear()
        key = "screen.push_to_talk" if push_to_talk else "screen.hands_free"
        self._note(self._say(key, name=microphone))

    def trouble(self, error: HearingError | VoiceError) -> None:
        self._warn_once(self._say("screen.typing_works", trouble=error.message(self.language)))

    def too_slow(self) -> None:
        self._warn_once(self._say("screen.too_slow"))

    def fault(self, error: Exception) -> None:
        # Its text could quote what was overheard.
        self._warn_once(self._say("screen.fault", cause=type(error).__name__))

    def _warn_once(self, words: str) -> None:
        if words not in self._told:
            self._told.add(words)
            self._note(words, Style.BAD)

    def _note(self, words: str, style: Style = Style.QUIET) -> None:
        display.show_text(Text.of(Span(words, style)))

    def _say(self, key: str, **values: object) -> str:
        return catalogue(self.language, "voice")(key, **values)
