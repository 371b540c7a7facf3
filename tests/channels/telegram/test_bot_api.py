"""The other tests are worth only as much as the server is strict."""

import asyncio

import pytest
from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import BadRequest, Conflict, Forbidden, RetryAfter

from assistant.channels.telegram.api import connect
from assistant.channels.telegram.clock import TelegramClock
from assistant.channels.telegram.settings import TelegramSettings
from tests.channels.telegram.bot_api.chats import TOKEN


@pytest.fixture
def call(server):
    async def with_bot(action):
        async with connect(TelegramSettings(TOKEN, server.url), TelegramClock()) as bot:
            return await action(bot)

    return lambda action: asyncio.run(with_bot(action))


@pytest.mark.parametrize(
    "options",
    [
        {"text": "42 < 55", "parse_mode": "HTML"},
        {"text": "<b>ouvert", "parse_mode": "HTML"},
        {"text": "a<br>b", "parse_mode": "HTML"},
        {"text": "a&nbsp;b", "parse_mode": "HTML"},
        {"text": "🎲" * 2049},
        {"text": " "},
        {"text": "a", "message_thread_id": 9},
        {"text": "a", "reply_to_message_id": 9},
        {
            "text": "a",
            "reply_markup": InlineKeyboardMarkup.from_button(
                InlineKeyboardButton("a", callback_data="é" * 33)
            ),
        },
    ],
)
def test_it_refuses_what_telegram_refuses(call, group, options):
    with pytest.raises(BadRequest):
        call(lambda bot: bot.send_message(group.id, **options))


def test_a_bot_cannot_write_first(call, lea):
    with pytest.raises(Forbidden):
        call(lambda bot: bot.send_message(lea.id, "a"))


def test_a_group_takes_twenty_messages_a_minute(call, group):
    async def flood(bot):
        for _ in range(21):
            await bot.send_message(group.id, "a")

    with pytest.raises(RetryAfter):
        call(flood)
    assert len(group.posts) == 20


def test_an_update_comes_again_until_an_offset_confirms_it(call, group, lea):
    group.say(lea, "salut")
    (update,) = call(lambda bot: bot.get_updates())
    assert call(lambda bot: bot.get_updates()) == (update,)
    call(lambda bot: bot.get_updates(update.update_id + 1))
    assert call(lambda bot: bot.get_updates()) == ()


def test_a_poll_is_held_until_another_ends_it(call, server):
    async def poll_twice(bot):
        held = asyncio.create_task(bot.get_updates(timeout=20))
        await asyncio.to_thread(server.telegram.until, lambda: server.methods.polls)
        server.call("getUpdates", {})
        await held

    with pytest.raises(Conflict):
        call(poll_twice)


def test_privacy_mode_lets_only_commands_through(telegram, group, lea):
    telegram.privacy = True
    for text in ("jet", "@souffleur_test_bot jet", "/jet@other_bot", "/jet@souffleur_test_bot"):
        group.say(lea, text)
    assert [update["message"]["text"] for update in telegram.updates] == ["/jet@souffleur_test_bot"]
