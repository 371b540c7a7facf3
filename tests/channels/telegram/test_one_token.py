"""Two programs that poll with the same token."""

import threading

import pytest

from assistant.channels.telegram.incoming import conflicts
from assistant.channels.telegram.storage import BotStorage
from tests.channels.telegram.bot_api.markup import RefusedError
from tests.channels.telegram.conftest import Host

CONFLICT = RefusedError(409, "Conflict: terminated by other getUpdates request")


@pytest.mark.parametrize("busy", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_second_bot_gives_way(bot, party, server, tmp_path, lea, monkeypatch, hold, busy):
    """When the first is busy, an update is waiting for both, and no poll is ended."""
    monkeypatch.setattr(conflicts, "PROBE_SECONDS", 2)
    second, requests = Host(server, tmp_path / "other"), []
    syncing = threading.Event()
    with hold(BotStorage, "sync", when=lambda _: syncing.set() or busy):
        if busy:
            requests.append(party.say(lea, "/jet perception"))
            syncing.wait()
            requests.append(party.say(lea, "/jet perception"))
        polls = server.methods.polls
        second.start()
        server.telegram.until(lambda: server.methods.polls > polls)
    with pytest.RaisesGroup(conflicts.TokenInUseError):
        second.wait()
    requests.append(party.say(lea, "/jet perception"))
    assert all("Nyx" in party.answer_to(request).text for request in requests)


def test_a_passing_conflict_stops_nothing(bot, server, lea):
    lea.ask("/jet 1d6")
    server.faults["getUpdates"].append(CONFLICT)
    assert all(lea.ask("/jet 1d6").is_roll for _ in range(3))
    assert not server.faults["getUpdates"]


def test_it_stops_before_a_rival_that_never_gives_way(bot, server, lea):
    lea.ask("/jet 1d6")
    server.faults["getUpdates"] += [CONFLICT] * conflicts.MOST_CONFLICTS
    lea.chat.say(lea, "/jet 1d6")
    with pytest.RaisesGroup(conflicts.TokenInUseError):
        bot.wait()
