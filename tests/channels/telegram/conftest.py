"""The real library, the real assistant and a real database, against the loopback server."""

import asyncio
import random
import threading
from concurrent.futures import Future
from contextlib import closing, contextmanager
from functools import partial

import pytest

from assistant.channels.telegram import api, service
from assistant.channels.telegram.incoming import answers, conflicts, poller
from assistant.channels.telegram.outgoing import fight_message
from assistant.channels.telegram.settings import TelegramSettings
from assistant.channels.terminal.client import LocalClient
from assistant.config import Config
from assistant.messages import Sender, Standing
from assistant.souffleur import Souffleur
from tests.channels.telegram.bot_api import shapes
from tests.channels.telegram.bot_api.chats import TOKEN, Telegram
from tests.channels.telegram.bot_api.server import Server


class Host:
    """Runs the bot in a thread, and can stop it and start it again on the same files."""

    def __init__(self, server, home):
        self.server, self.home = server, home
        self._running = None
        self._roller = partial(random.Random(1).randint, 1)  # No die shows a secret by chance.

    def config(self, **settings):
        return Config(self.home, telegram=TelegramSettings(TOKEN, self.server.url, **settings))

    def start(self, config=None, **settings):
        config = config or self.config(**settings)
        handle, self._running = Future(), Future()

        async def main():
            stop = asyncio.Event()
            handle.set_result((asyncio.get_running_loop(), stop))
            with closing(Souffleur(config, roller=self._roller)) as souffleur:
                await service.serve(config, souffleur, stop, lambda address: None)

        def run(outcome):
            try:
                outcome.set_result(asyncio.run(main()))
            except BaseException as error:
                outcome.set_exception(error)

        threading.Thread(target=run, args=(self._running,), daemon=True).start()
        self._loop, self._stop = handle.result()
        return self

    def stop(self):
        if self._running and not self._running.done():
            self._loop.call_soon_threadsafe(self._stop.set)
        self.wait()

    def wait(self):
        """For its end. Raises what ended it."""
        running, self._running = self._running, None
        if running:
            running.result(60)

    def restart(self, **settings):
        self.stop()
        self.start(**settings)


@pytest.fixture
def telegram():
    return Telegram()


@pytest.fixture
def server(telegram, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(api, "FIRST_PAUSE", 0.01)
    monkeypatch.setattr(conflicts, "PROBE_SECONDS", 0)
    monkeypatch.setattr(fight_message, "QUIET_SECONDS", 0)
    monkeypatch.setattr(fight_message, "BUSY_SECONDS", 0)
    # On a busy machine, a first sheet would be taken for a long file.
    monkeypatch.setattr(answers, "PROGRESS_SECONDS", (60, 60))
    monkeypatch.setattr(poller, "SMALL_FILE_SECONDS", 60)
    monkeypatch.setattr(service, "WATCH_SECONDS", 0.02)
    with Server(telegram) as server:
        yield server.start()
    shapes.check(server)


@pytest.fixture
def host(server, tmp_path, caplog):
    """Not started yet."""
    host = Host(server, tmp_path)
    yield host
    host.stop()
    assert [r.message for r in caplog.get_records("call") if r.levelname == "ERROR"] == []


@pytest.fixture
def bot(host):
    return host.start()


@pytest.fixture
def room(host):
    """Says a sentence at the terminal of the bot's machine."""
    config = host.config()
    with closing(Souffleur(config)) as souffleur:
        yield LocalClient(souffleur, config, Sender("Hugo", "Hugo", Standing.HOST)).answer


@pytest.fixture
def hold(monkeypatch):
    """Within the block, calls to a method wait: slow work, with no race against the clock."""

    @contextmanager
    def hold(owner, name, when=lambda *_: True):
        method, released = getattr(owner, name), threading.Event()

        def held(*arguments):
            if when(*arguments):
                released.wait()
            return method(*arguments)

        monkeypatch.setattr(owner, name, held)
        try:
            yield
        finally:
            released.set()

    return hold


@pytest.fixture
def gm(telegram):
    return telegram.person("Maud")


@pytest.fixture
def lea(telegram):
    return telegram.person("Léa")


@pytest.fixture
def sam(telegram):
    return telegram.person("Sam")


@pytest.fixture
def admin(telegram):
    return telegram.person("Ada")


@pytest.fixture
def group(telegram, admin, gm, lea, sam):
    return telegram.group("Le vendredi", admin, gm, lea, sam)


@pytest.fixture
def party(bot, server, group, gm, lea, sam):
    """A group with a GM and two characters. Setting it up does not count towards flood limits."""
    limits, server.methods.limits = server.methods.limits, {}
    for person, words in (
        (gm, "je suis le MJ"),
        (lea, "je joue Nyx"),
        (lea, "j'ai 55 en Perception"),
        (sam, "je joue Kader"),
        (sam, "j'ai 40 en Perception"),
    ):
        group.ask(person, f"/souffleur {words}")
    server.methods.limits = limits
    return group
