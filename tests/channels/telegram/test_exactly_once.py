import sqlite3
import time
from contextlib import closing

import pytest
from msgspec.msgpack import encode

from assistant.channels.telegram.storage import BotStorage
from assistant.souffleur import Souffleur
from assistant.table.storage.store import FILE_NAME
from tests.channels.telegram import kills


@pytest.mark.slow
def test_kills_lose_no_request_and_draw_no_second_die(tmp_path):
    trial = kills.run(tmp_path, kills=6)
    assert trial.requests > 6
    assert (trial.unanswered, trial.not_one_die) == (0, 0)


def test_a_repeated_update_is_answered_once(bot, telegram, group, lea):
    request = group.say(lea, "/jet 1d10000")
    telegram.push(message=request)
    group.answer_to(request)
    bot.restart()
    telegram.push(message=request)
    group.ask(lea, "/jet 1d6")
    assert len(group.posts) == 2


@pytest.mark.parametrize("age", [0, 3600])
def test_a_roll_made_just_before_a_crash_is_repeated(bot, telegram, group, lea, age, monkeypatch):
    request = group.say(lea, "/jet 9d10000")
    first = group.answer_to(request).text
    bot.stop()
    with closing(sqlite3.connect(bot.home / FILE_NAME)) as database, database:
        database.execute("DELETE FROM telegram_settled")
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + age)
    telegram.push(message=request)
    bot.start()
    assert group.post(1).text == first


def test_an_edit_never_rolls(host, group, lea):
    group.edit(group.say(lea, "/jet 1d6"), "/jet 1d6+1")
    host.start()
    group.ask(lea, "/jet 1d8")
    assert len(group.posts) == 2


def test_a_long_outage_gets_one_notice_per_chat_and_no_roll(host, telegram, group, lea, sam):
    chatty, plain = telegram.group("Le mardi", lea), telegram.group("Le jeudi", lea)
    for person in (lea, sam, lea):
        group.say(person, "/jet 1d6", age=3600)
    chatty.say(lea, "on commande des pizzas ?", age=3600)
    plain.say(lea, "jet de Perception à -10", age=3600)
    host.start()
    for chat in (group, chatty, plain):
        chat.ask(lea, "/jet 1d8", age=60)
    assert [len(chat.posts) for chat in (group, chatty, plain)] == [2, 1, 2]
    assert "hors ligne" in group.posts[0].text
    assert "1d6" not in group.ask(lea, "/historique").text


@pytest.mark.parametrize("announced", [True, False])
def test_a_supergroup_keeps_everything(party, gm, lea, announced):
    lea.ask("/fiche")
    gm.ask("/start")
    supergroup = party.upgrade(gm, announced=announced)
    assert "Nyx" in supergroup.ask(lea, "/jet perception").text
    lea.ask("j'ai 61 en Perception")
    assert "61" in supergroup.ask(lea, "/jet perception").text
    supergroup.ask(lea, "/jet secret 1d100")
    assert gm.chat.post(1).is_roll


def test_an_answer_follows_its_group_to_the_new_id(host, group, lea):
    group.say(lea, "/souffleur je joue Nyx")
    supergroup = group.upgrade(lea, announced=False)
    host.start()
    assert "Nyx" in supergroup.post(0).text


def test_an_unreadable_update_is_skipped(host, telegram, group, lea, caplog):
    telegram.push(callback_query={"id": "1"})
    telegram.push(message="?")
    telegram.history.clear()
    host.start()
    assert group.ask(lea, "/jet 1d6").is_roll
    assert caplog.text.count("Skipped update") == 2


@pytest.mark.slow
def test_update_ids_may_start_again_lower(host, server, telegram, group, lea, monkeypatch):
    monkeypatch.setattr("assistant.channels.telegram.incoming.poller.POLL_SECONDS", 1)
    host.start()
    group.ask(lea, "/jet 1d6")
    polls = server.methods.polls
    telegram.until(lambda: server.methods.polls > polls and not telegram.updates)
    telegram.until(lambda: server.methods.polls > polls + 1)
    telegram.next_update = 5
    assert "1d8" in group.ask(lea, "/jet 1d8").text


@pytest.mark.slow
def test_a_stop_cuts_no_send_short(host, server, telegram, lea):
    server.lag = 0.1
    requests = [lea.chat.say(lea, "/jet 1d6") for _ in range(10)]
    host.start()
    lea.chat.post(0)
    host.stop()
    server.lag = 0
    host.start()
    lea.chat.answer_to(requests[-1])
    assert [post.quotes for post in lea.chat.posts] == [r["message_id"] for r in requests]


@pytest.mark.parametrize("ahead", [-660, 7200])
def test_lateness_goes_by_telegrams_clock_and_not_the_hosts(host, telegram, group, lea, ahead):
    telegram.ahead = ahead
    for _ in range(2):
        group.say(lea, "/jet 1d6", age=3600)
    host.start()
    result = group.ask(lea, "/jet perception 50, j'ai fait 90")
    assert [post.is_roll for post in group.posts] == [False, True]
    assert group.press(lea, result, result.button("essayer")) == ""
    assert group.answer_to(result.message).is_roll


def test_what_the_first_release_left_queued_is_carried_out(host, telegram, group, lea):
    place = {"chat": group.id, "topic": None, "message": None}
    note = {"type": "Note", "html": "Resté en attente", "buttons": [], "link": None}
    unsent = {"place": place, "content": note, "subject": None, "waits": False, "meanwhile": None}
    parked = {"key": "k", "date": telegram.now(), "place": place, "title": "", "name": "Léa"}
    parked |= {"user": lea.id, "content": {"type": "Command", "name": "jet", "rest": "1d8"}}
    with closing(Souffleur(host.config())) as souffleur:
        BotStorage(souffleur.path).close()
    with closing(sqlite3.connect(host.home / FILE_NAME)) as database, database:
        database.execute("INSERT INTO telegram_outbox VALUES (1, ?, NULL)", [encode(unsent)])
        database.execute("INSERT INTO telegram_inbox VALUES ('k', ?)", [encode(parked)])
    host.start()
    assert group.post(0).text == "Resté en attente"
    assert "1d8" in group.post(1).text
