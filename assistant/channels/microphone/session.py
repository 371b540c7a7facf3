"""An evening at the microphone: the keyboard here, the ear and the mouth on their own threads."""

import signal
import sys
import threading
from contextlib import suppress

from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.patch_stdout import patch_stdout

from assistant.channels.microphone.listener import Listener
from assistant.channels.microphone.mouth import Mouth
from assistant.channels.microphone.screen import Screen
from assistant.channels.terminal import prompt, typed
from assistant.config import Config
from assistant.messages import Message, Reply, Sender, Standing
from assistant.souffleur import Souffleur
from assistant.speaking import Voice

_REFRESH_SECONDS = 0.15


def run(config: Config) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    return Session(Souffleur(config), config).run()


class Session:
    def __init__(self, souffleur: Souffleur, config: Config) -> None:
        self._souffleur = souffleur
        self._config = config
        self._sender = Sender(config.player_name, config.player_name, Standing.HOST)
        self._screen = Screen(souffleur.language(config.table))
        self._mouth = Mouth(Voice(config.voice), self._screen.voiceless)
        self._listener = Listener(
            souffleur,
            config.voice,
            config.table,
            self._sender,
            self._screen,
            self._mouth,
            self._deliver,
        )
        self._delivering = threading.Lock()

    def run(self) -> int:
        try:
            with suppress(KeyboardInterrupt):
                return self._converse() if self._screen.interactive else self._follow_lines()
            return 0
        finally:
            self._listener.stop()
            self._mouth.hush()
            self._mouth.finish()

    def _converse(self) -> int:
        keys = KeyBindings()
        keys.add("c-s")(lambda _: self._reveal())
        session = prompt.session(
            self._souffleur,
            self._config,
            self._config.table,
            self._sender,
            key_bindings=keys,
            bottom_toolbar=lambda: self._status(session.output.get_size().columns),
            refresh_interval=_REFRESH_SECONDS,
        )
        session.app.key_processor.before_key_press += lambda _: self._on_any_key()
        with patch_stdout(raw=True), suppress(EOFError):
            self._listener.start()
            while self._take(session.prompt()):
                pass
        return 0

    def _follow_lines(self) -> int:
        """With no keyboard, as under a service manager, it runs for as long as it can hear."""
        self._listener.start()
        for line in sys.stdin:
            if not line.strip():
                self._mouth.hush()
                if self._screen.reveal():
                    continue
            if not self._take(line):
                return 0
        self._listener.deaf.wait()
        self._mouth.finish()
        return 1

    def _take(self, line: str) -> bool:
        """Whether to go on."""
        if not line.strip():
            if self._config.voice.push_to_talk:
                self._listener.attentive = not self._listener.attentive
            return True
        content = typed.content_of(line, self._screen.last_reply)
        if content is not None:
            self._deliver(
                self._souffleur.answer(Message(self._config.table, self._sender, content))
            )
        return content is not None

    def _deliver(self, reply: Reply) -> None:
        with self._delivering:
            if self._config.voice.aloud and reply.speech:
                self._mouth.say(reply.speech, reply.language)
            self._screen.show(reply)

    def _on_any_key(self) -> None:
        self._mouth.hush()
        self._screen.conceal()

    def _reveal(self) -> None:
        self._screen.reveal()

    def _status(self, width: int) -> str:
        microphone = self._listener.microphone
        if self._mouth.speaking():
            state = "state.speaking"
        elif microphone is None:
            state = "state.no_microphone" if self._listener.deaf.is_set() else "state.starting"
        else:
            state = "state.listening" if self._listener.attentive else "state.waiting"
        return self._screen.status(state, microphone.level if microphone else 0, width)
