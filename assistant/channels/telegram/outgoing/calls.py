"""The Bot API calls that send or edit one message."""

import asyncio
import time
from collections import defaultdict, deque
from functools import partial
from typing import Any

import telegram
from telegram.error import BadRequest, ChatMigrated

from assistant.channels.telegram.incoming.events import Destination
from assistant.channels.telegram.outgoing.keyboard import keyboard
from assistant.channels.telegram.outgoing.messages import (
    Attachment,
    ChartPicture,
    ClearButtons,
    HtmlMessage,
    Outgoing,
    VoiceNote,
)
from assistant.channels.telegram.storage.chats import KnownChats
from assistant.replies.chart import chart_png
from assistant.speaking import Voice

GROUP_LIMIT = 20  # Messages a minute, edits included.

_AS_HTML: dict[str, Any] = {
    "parse_mode": "HTML",
    "link_preview_options": telegram.LinkPreviewOptions(is_disabled=True),
}


class MessageCalls:
    def __init__(self, bot: telegram.Bot, chats: KnownChats, voice: Voice) -> None:
        self.bot, self._chats, self._voice = bot, chats, voice
        self._times: defaultdict[int, deque[float]] = defaultdict(
            partial(deque, maxlen=GROUP_LIMIT)
        )

    def in_last_minute(self, chat: int) -> int:
        """How many messages were sent or edited there, up to a group's limit."""
        return sum(at > time.monotonic() - 60 for at in self._times[chat])

    async def send(self, outgoing: Outgoing) -> int | None:
        """Returns the message's id. It follows a group that has changed id or lost its topic."""
        place = outgoing.place
        if (chat := self._chats.current_id(place.chat)) != place.chat:
            place = Destination(chat)  # Message ids do not survive an upgrade.
        try:
            return await self._send_to(outgoing, place)
        except ChatMigrated as moved:
            self._chats.upgrade(chat, moved.new_chat_id)
            return await self._send_to(outgoing, Destination(moved.new_chat_id))
        except BadRequest as error:
            topic_gone = "thread not found" in error.message or "topic_" in error.message.lower()
            if not (place.topic and topic_gone):
                raise
            return await self._send_to(outgoing, Destination(chat))

    async def edit(self, chat: int, message: int, content: HtmlMessage) -> bool:
        """False if the message is no longer there."""
        self._times[chat].append(time.monotonic())
        try:
            await self.bot.edit_message_text(
                content.html, chat, message, reply_markup=keyboard(content), **_AS_HTML
            )
        except ChatMigrated:
            return False
        except BadRequest as error:
            return "not modified" in error.message  # It went through just before a crash.
        return True

    async def _send_to(self, outgoing: Outgoing, place: Destination) -> int | None:
        bot = self.bot
        self._times[place.chat].append(time.monotonic())
        envelope: dict[str, Any] = {"chat_id": place.chat, "message_thread_id": place.topic}
        if place.message:
            envelope["reply_parameters"] = telegram.ReplyParameters(
                place.message, allow_sending_without_reply=True
            )
        match outgoing.content:
            case HtmlMessage(html) as content:
                markup = keyboard(content) or self._force_reply(outgoing)
                sent = await bot.send_message(
                    text=html, reply_markup=markup, **_AS_HTML, **envelope
                )
            case Attachment(file):
                sent = await bot.send_document(
                    document=file.content, filename=file.name, **envelope
                )
            case ChartPicture(bars, language):
                picture = await asyncio.to_thread(chart_png, bars, language)
                sent = await bot.send_photo(photo=picture, **envelope)
            case VoiceNote(words, language):
                sound = await asyncio.to_thread(self._voice.note, words, language)
                sent = await bot.send_voice(voice=sound, **envelope)
            case ClearButtons():
                if place.message:
                    await bot.edit_message_reply_markup(place.chat, place.message)
                return None
        return sent.id

    def _force_reply(self, outgoing: Outgoing) -> telegram.ForceReply | None:
        """Under privacy mode, the answer to a question reaches the bot only as a reply."""
        hidden = not (outgoing.place.private or self.bot.can_read_all_group_messages)
        asks = outgoing.subject and outgoing.subject.asks
        return telegram.ForceReply(selective=True) if hidden and asks else None
