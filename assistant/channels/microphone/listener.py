"""The thread that keeps a microphone open, and hands on each request that it hears."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from assistant.channels.microphone.capture import Chunk, Microphone
from assistant.channels.microphone.echo import without_echo
from assistant.channels.microphone.endpointing import STALE, Endpointer
from assistant.channels.microphone.phrases import phrases
from assistant.channels.microphone.screen import Screen
from assistant.channels.microphone.speech_queue import SpeechQueue
from assistant.channels.terminal.client import LocalClient
from assistant.hearing import HearingError
from assistant.messages import Message, Reply, Sound
from assistant.requests import Chatter
from assistant.sound import devices
from assistant.sound.errors import VoiceError
from assistant.transcripts import Heard
from assistant.understanding.heard import repeats
from locales import data

_RETRY_SECONDS = 2
_FAREWELL_SECONDS = 5


class Listener:
    def __init__(
        self,
        client: LocalClient,
        screen: Screen,
        speech: SpeechQueue,
        deliver: Callable[[Reply], None],
    ) -> None:
        settings = client.config.voice
        self.microphone: Microphone | None = None
        self.attentive = not settings.push_to_talk
        self.deaf = threading.Event()  # Set while a fault keeps it from listening.
        self._souffleur = client.souffleur
        self._settings = settings
        self._message = Message(
            client.config.table, client.host, "", addressed=settings.push_to_talk
        )
        self._screen = screen
        self._speech = speech
        self._deliver = deliver
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="listener", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(_FAREWELL_SECONDS)  # A download is left to resume next time.

    def rescan(self) -> None:
        """With no microphone, the devices are already being listed every few seconds."""
        if microphone := self.microphone:
            microphone.rescan()

    def _run(self) -> None:
        try:
            if self._settings.aloud:
                self._speech.warm_up(self._screen.language)
            devices.portaudio()
            self._keep_listening()
        except (HearingError, VoiceError) as error:
            self._screen.trouble(error)
        finally:
            self.deaf.set()

    def _keep_listening(self) -> None:
        while not self._stopping.is_set():
            try:
                device = devices.choose("input", self._settings.microphone)
                self._souffleur.recogniser.warm_up(self._screen.language)
                self._listen(Microphone(device, self._speech.playback))
            except VoiceError as error:
                self._screen.trouble(error)
            finally:
                self.microphone = None
            self.deaf.set()
            if not self._stopping.wait(_RETRY_SECONDS):
                with suppress(VoiceError):  # A sound system that is restarting may fail to answer.
                    devices.rescan()

    def _listen(self, microphone: Microphone) -> None:
        endpointer = Endpointer(
            self._hear,
            self._settings.pause,
            lambda: data(self._screen.language, "voice")["hanging_words"],
            crowded=not self._settings.push_to_talk,
        )
        with microphone.open() as chunks:
            for heard in phrases(without_echo(self._admitted(microphone, chunks)), endpointer):
                if heard.text and not isinstance(heard.request, Chatter):
                    self.attentive = not self._settings.push_to_talk
                    with self._outliving_faults():
                        self._deliver(self._souffleur.answer(self._carrying(b""), heard))

    def _admitted(self, microphone: Microphone, chunks: Iterator[Chunk]) -> Iterator[Chunk]:
        for chunk in chunks:
            if self._stopping.is_set():
                return
            if self.microphone is None:  # Only a first sound shows that a device works.
                self.microphone = microphone
                self.deaf.clear()
                self._screen.listening(microphone.device.name, self._settings.push_to_talk)
            if chunk.lag > STALE:
                self._screen.too_slow()
            yield chunk if self.attentive else replace(chunk, samples=bytes(len(chunk.samples)))

    def _hear(self, samples: bytes, own_words: str) -> Heard:
        heard, message = Heard("", Chatter()), self._carrying(samples)
        with self._outliving_faults():
            heard = self._souffleur.hear(message)
            if own_words and repeats(heard.text, own_words, self._souffleur.context_for(message)):
                heard = Heard("", Chatter())
        self._screen.overheard = heard.text
        return heard

    @contextmanager
    def _outliving_faults(self) -> Iterator[None]:
        """One phrase must not end the evening's listening."""
        try:
            yield
        except HearingError as error:
            self._screen.trouble(error)
        except Exception as error:
            self._screen.fault(error)

    def _carrying(self, samples: bytes) -> Message:
        return replace(self._message, content=Sound(samples, raw=True))
