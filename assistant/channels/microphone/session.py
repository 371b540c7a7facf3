"""An evening at the microphone: the keyboard here, listening and speaking on other threads."""

import sys
import threading

from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.patch_stdout import patch_stdout

from assistant.channels.microphone.listener import Listener
from assistant.channels.microphone.screen import Screen
from assistant.channels.microphone.speech_queue import SpeechQueue
from assistant.channels.terminal import prompt, typed
from assistant.channels.terminal.client import LocalClient
from assistant.messages import Reply
from assistant.speaking import Voice

_REFRESH_SECONDS = 0.15


class Session:
    def __init__(self, client: LocalClient) -> None:
        self._client = client
        self._settings = client.config.voice
        self._screen = Screen(client.language())
        self._speech = SpeechQueue(Voice(self._settings), self._screen.trouble, self._rescan)
        self._listener = Listener(client, self._screen, self._speech, self._deliver)
        self._delivering = threading.Lock()

    def run(self) -> int:
        try:
            return self._converse() if self._screen.interactive else self._follow_lines()
        except KeyboardInterrupt:
            return 0
        finally:
            self._speech.hush()
            self._listener.stop()
            self._speech.finish()

    def _converse(self) -> int:
        client, keys = self._client, KeyBindings()
        keys.add("c-s")(lambda _: self._screen.reveal())
        session = prompt.session(
            client.souffleur,
            client.config,
            client.config.table,
            client.host,
            key_bindings=keys,
            bottom_toolbar=self._status,
            refresh_interval=_REFRESH_SECONDS,
        )
        session.app.key_processor.before_key_press += lambda _: self._on_any_key()
        with patch_stdout(raw=True):
            self._listener.start()
            for line in prompt.lines(session, lambda: typed.hint(client.last)):
                if typed.is_farewell(line):
                    break
                self._take(line.strip())
        return 0

    def _follow_lines(self) -> int:
        """Once input ends, as under a service manager, it runs for as long as it can hear."""
        self._listener.start()
        for line in map(str.strip, sys.stdin):
            if typed.is_farewell(line):
                return 0
            if not line:
                self._speech.hush()
            if not line and self._screen.has_secret:
                self._screen.reveal()
            else:
                self._take(line)
        self._listener.deaf.wait()
        self._speech.finish()
        return 1

    def _take(self, line: str) -> None:
        if line:
            self._deliver(self._client.answer(typed.content_of(line, self._client.last)))
        elif self._settings.push_to_talk:
            self._listener.attentive = not self._listener.attentive

    def _deliver(self, reply: Reply) -> None:
        reply = self._client.forwarded(reply)
        with self._delivering:
            self._client.last = reply
            if self._settings.aloud and reply.speech:
                self._speech.say(reply.speech, reply.language)
            self._screen.show(reply)

    def _rescan(self) -> None:
        self._listener.rescan()

    def _on_any_key(self) -> None:
        self._speech.hush()
        self._screen.conceal()

    def _status(self) -> str:
        microphone = self._listener.microphone
        if self._speech.playback():
            state = "state.speaking"
        elif microphone is None:
            state = "state.no_microphone" if self._listener.deaf.is_set() else "state.starting"
        else:
            state = "state.listening" if self._listener.attentive else "state.waiting"
        return self._screen.status(state, microphone.level if microphone else 0)
