import time

import pytest

from assistant.channels.telegram import service
from assistant.souffleur import Souffleur
from tests.channels.telegram.bot_api.chats import Telegram
from tests.channels.telegram.bot_api.markup import RefusedError
from tests.channels.telegram.bot_api.server import HANG_UP, Server
from tests.channels.telegram.conftest import Host

BAD_GATEWAY = RefusedError(502, "Bad Gateway")


def too_many(seconds):
    return RefusedError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


def test_it_waits_for_a_network_that_is_down_at_start(tmp_path, caplog):
    telegram = Telegram()
    lea = telegram.person("Léa")
    with Server(telegram) as server:
        host = Host(server, tmp_path).start()
        for _ in range(400):
            if "not answering" in caplog.text:
                break
            time.sleep(0.05)
        server.start()
        assert lea.ask("/jet 1d6").is_roll
        host.stop()
    assert "ConnectError" in caplog.text


def test_it_outlasts_a_network_that_goes_down(bot, server, telegram, group, lea):
    group.ask(lea, "/jet 1d6")
    server.offline = True
    request = group.say(lea, "/jet 1d8")
    telegram.until(lambda: server.calls[-1][2] == HANG_UP)
    server.offline = False
    assert "1d8" in group.answer_to(request).text


@pytest.mark.parametrize("method", ["getMe", "getUpdates", "sendMessage"])
def test_it_outlasts_passing_faults(host, server, group, lea, method):
    server.faults[method] += [BAD_GATEWAY, HANG_UP]
    host.start()
    assert group.ask(lea, "/jet 1d6").is_roll
    assert len(group.posts) == 1


@pytest.mark.slow
def test_a_429_is_waited_out_in_order(bot, server, group, lea):
    server.faults["sendMessage"].append(too_many(1))
    group.say(lea, "/jet 1d6")
    group.ask(lea, "/jet 1d8")
    assert ["1d6" in post.text for post in group.posts] == [True, False]
    assert len(server.refusals(429)) == 1


def test_a_flooding_group_holds_up_no_other(bot, server, telegram, group, lea, sam, monkeypatch):
    for _ in range(25):
        group.say(lea, "/jet 1d6")
    telegram.until(lambda: len(group.posts) == 20 and server.refusals(429))
    assert telegram.group("Le mardi", sam).ask(sam, "/jet 1d6").is_roll
    assert len(group.posts) == 20

    monkeypatch.setattr(service, "FAREWELL_SECONDS", 0)
    bot.stop()  # What Telegram has not taken yet outlives the process.
    server.methods.limits = {}
    bot.start()
    group.post(24)
    assert len({post.quotes for post in group.posts}) == 25


def test_being_kicked_or_blocked_costs_only_that_chat(host, telegram, group, admin, lea, sam):
    group.say(lea, "/souffleur je joue Nyx")
    group.set_bot(admin, "kicked")
    sam.chat.say(sam, "/jet 1d6")
    sam.chat.set_bot(sam, "kicked")
    host.start()
    telegram.until(lambda: len(host.server.refusals(403)) == 2)
    group.set_bot(admin, "member")
    assert "Nyx" in group.ask(lea, "/jet perception 50").text


def test_a_request_is_answered_though_it_and_its_topic_were_deleted(host, telegram, lea):
    forum = telegram.group("Forum", lea, kind="supergroup", forum=True)
    forum.say(lea, "/jet 1d6", topic=forum.open_topic(lea.user))
    forum.messages.clear()
    forum.topics.clear()
    host.start()
    assert forum.post(0).is_roll


def test_a_long_history_holds_up_no_other_group(bot, telegram, group, lea, sam, hold):
    with hold(Souffleur, "answer", when=lambda _, message: message.content == "/historique"):
        history = group.say(lea, "/historique")
        assert telegram.group("Le mardi", sam).ask(sam, "/jet 1d6").is_roll
        assert group.posts == []
    assert group.answer_to(history).text
