"""A table to play at, through the real entry point and a real store, with forced dice."""

import gc
import random
import signal

import pytest
from hypothesis import settings

from assistant.bulk import without_cycle_collection
from assistant.config import Config
from assistant.messages import Message, Press, Sender, Standing
from assistant.requests.characters import PlayAs, WriteSheet
from assistant.requests.table import SeatGameMaster
from assistant.souffleur import Souffleur
from assistant.table.storage import store
from rules.sheet import Sheet

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

APTITUDES = ("cog", "coo", "int", "ref", "sav", "som", "wil")


def pytest_configure():
    # A shell starts background jobs deaf to Ctrl-C, and the programs under test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """The tests' libraries make a million objects, which the garbage collector need not search."""
    with without_cycle_collection():
        collected = yield
        gc.freeze()
    return collected


@pytest.fixture(autouse=True)
def no_wait_for_the_disk(monkeypatch):
    """It would be most of a test's time. Processes that a test starts do wait."""
    monkeypatch.setattr(store, "SYNCHRONOUS", "OFF")


def _sheet(aptitudes, **skills):
    return Sheet(dict(zip(APTITUDES, aptitudes, strict=False)) | skills)


PARTY = {
    ("Léa", "Nyx"): _sheet(
        (21, 15, 18, 23, 12, 14, 16), perception=55, fray=48, infosec=70, infiltration=58
    ),
    ("Marc", "Kader"): _sheet(
        (11, 22, 13, 19, 10, 25, 17), perception=41, fray=60, kinetic_weapons=72, blades=53
    ),
    ("Chloé", "Solène"): _sheet(
        (17, 13, 20, 14, 26, 11, 19), perception=63, fray=32, persuasion=74, kinesics=68
    ),
}
GUARD = _sheet((), perception=45, fray=36, kinetic_weapons=50, wil=13, som=18)


class PlayedTable:
    """`dice` are the faces to come, as they read: 0 is « 00 ». Other dice are seeded."""

    name = "table"

    def __init__(self, home):
        self.home = home
        self.now = 1_800_000_000.0
        self._forced = []
        self._random = random.Random(1)
        self.souffleur = self._open()

    def say(self, player, content, dice=(), **options):
        """`content` is text, a Sound or a Document. `options` are a Message's, or `standing`."""
        return self._with(dice, self.souffleur.answer, self.message(player, content, **options))

    def ask(self, player, request, dice=(), **options):
        return self._with(dice, self.souffleur.ask, self.message(player, "", **options), request)

    def press(self, player, button, dice=(), **options):
        return self.say(player, Press(button.token), dice, **options)

    def message(self, player, content, standing=Standing.PLAYER, table=None, **options):
        return Message(table or self.name, Sender(player, player, standing), content, **options)

    def context(self, player, **options):
        return self.souffleur.context_for(self.message(player, "", **options))

    def restart(self):
        self.souffleur.close()
        self.souffleur = self._open()

    @property
    def state(self):
        tables = self.souffleur.store
        return tables.load(tables.resolve(self.name))

    def _open(self):
        return Souffleur(Config(home=self.home), roller=self._roll, clock=lambda: self.now)

    def _with(self, dice, answer, *arguments):
        self._forced = list(dice)
        reply = answer(*arguments)
        assert "bug" not in reply.facts, "see the log"
        assert not self._forced, f"{self._forced} not rolled: {reply.text.plain()}"
        return reply

    def _roll(self, sides):
        if not self._forced:
            return self._random.randint(1, sides)
        face = self._forced.pop(0)
        reads_from_zero = sides == 100 and self.state.setup.game == "eclipse_phase"
        return face + reads_from_zero


@pytest.fixture
def table(tmp_path):
    played = PlayedTable(tmp_path / "home")
    yield played
    played.souffleur.close()


@pytest.fixture
def party(table):
    """Hugo is the GM, with a Garde. Léa plays Nyx, Marc Kader, and Chloé Solène."""
    table.ask("Hugo", SeatGameMaster())
    for (player, name), sheet in PARTY.items():
        table.ask(player, PlayAs(name))
        table.ask(player, WriteSheet(None, sheet))
    table.ask("Hugo", WriteSheet("Garde", GUARD, npc=True))
    return table
