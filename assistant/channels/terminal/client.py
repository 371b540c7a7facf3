"""The client of the terminal and the microphone: sends as the host, shows and speaks the reply."""

import sys
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import locales
from assistant.channels import local
from assistant.channels.terminal import display
from assistant.channels.terminal.typed import SOUND_SUFFIXES
from assistant.config import Config
from assistant.messages import Document, Kind, Message, Press, Reply, Sender, Sound
from assistant.replies.text import Span, Style, Text
from assistant.requests.table import ChooseLanguage
from assistant.souffleur import Souffleur
from assistant.understanding.context import Context

if TYPE_CHECKING:
    from assistant.speaking import Voice


class LocalClient:
    def __init__(
        self,
        souffleur: Souffleur,
        config: Config,
        host: Sender,
        *,
        aloud: bool = False,
        sound_file: Path | None = None,
    ) -> None:
        self.souffleur, self.config, self.host = souffleur, config, host
        self._aloud, self._sound_file = aloud, sound_file
        self.last: Reply | None = None

    def context(self) -> Context:
        return self.souffleur.context(self.config.table, self.host)

    def language(self) -> str:
        return self.souffleur.language(self.config.table)

    def answer(self, content: str | Press | Path) -> Reply:
        sent = self._opened(content) if isinstance(content, Path) else content
        if isinstance(sent, Reply):
            return sent
        return self.forwarded(self.souffleur.answer(Message(self.config.table, self.host, sent)))

    def forwarded(self, reply: Reply) -> Reply:
        """The reply, less what was passed on to the players of a linked Telegram group."""
        if reply.secret is None and reply.announcement is None:
            return reply
        from assistant.channels.telegram.outgoing.forwarding import forward

        return forward(self.souffleur, self.config.table, reply)

    def send(self, content: str | Press | Path) -> int:
        """Deliver the reply, and return an exit status: 1 if nothing came of it."""
        reply = self.last = self.answer(content)
        if reply.heard:
            heard = locales.catalogue(reply.language, "cli")("terminal.heard", words=reply.heard)
            display.show_text(Text.of(Span(heard, Style.QUIET)))
        display.show(reply)
        spoken = self._speak(reply)
        if reply.secret and not reply.secret.is_copy:
            self._reveal(reply.secret.text, reply.language)
        return int(reply.kind in (Kind.ERROR, Kind.UNKNOWN) or not spoken)

    def add_book(self, path: Path) -> int:
        language = self.language()
        opened = local.book_at(path, language)
        if isinstance(opened, Document):
            reading = locales.catalogue(language, "cli")("terminal.reading", name=opened.name)
            display.show_text(Text.of(Span(reading, Style.QUIET)))
            opened = self.souffleur.answer(Message(self.config.table, self.host, opened))
        display.show(opened)
        return int(opened.kind is Kind.ERROR)

    def speak_language(self, language: str) -> None:
        if language != self.language():
            self.souffleur.ask(Message(self.config.table, self.host, ""), ChooseLanguage(language))

    def _opened(self, path: Path) -> Sound | Document | Reply:
        if path.suffix.lower() in SOUND_SUFFIXES:
            return Sound(path)
        return local.document_at(path, self.language())

    @cached_property
    def _voice(self) -> "Voice":
        from assistant.speaking import Voice

        return Voice(self.config.voice)

    def _speak(self, reply: Reply) -> bool:
        if not (reply.speech and (self._aloud or self._sound_file)):
            return True
        from assistant.speaking import VoiceError

        try:
            if self._sound_file:
                self._voice.save(reply.speech, reply.language, self._sound_file)
            if self._aloud:
                self._voice.say(reply.speech, reply.language)
        except VoiceError as error:
            print(error.message(reply.language), file=sys.stderr)
            return False
        return True

    def _reveal(self, secret: Text, language: str) -> None:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            # With no key to wait for, at least keep it out of what is piped on.
            display.show_text(secret, sys.stderr)
            return
        from assistant.channels.terminal.prompt import accepted

        if accepted(locales.catalogue(language, "cli")("terminal.secret")):
            display.show_text(secret)
