"""Takes messages to Telegram: in order within a chat, each chat at its own pace."""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import telegram
from msgspec.structs import replace
from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken, TelegramError

from assistant.channels.telegram.api import retrying
from assistant.channels.telegram.incoming.events import Destination
from assistant.channels.telegram.outgoing.messages import (
    Attachment,
    ChartPicture,
    ClearButtons,
    HtmlMessage,
    Outgoing,
    VoiceNote,
)
from assistant.channels.telegram.queues import JobQueues
from assistant.channels.telegram.storage import BotStorage, Queued
from assistant.replies.chart import chart_png
from assistant.speaking import Voice, VoiceError

PATIENCE_SECONDS = 24 * 3600
TOAST_CHARACTERS = 200
TOAST_SECONDS = 10  # The presser's app stops waiting about then.
BUTTONS = 100
ROW_CHARACTERS = 32  # What a phone shows without cutting the labels.

_NO_PREVIEW = telegram.LinkPreviewOptions(is_disabled=True)
log = logging.getLogger(__name__)


class MessageSender:
    def __init__(
        self, bot: telegram.Bot, storage: BotStorage, queues: JobQueues, voice: Voice
    ) -> None:
        self._bot, self._storage, self._queues, self._voice = bot, storage, queues, voice

    def enqueue(self, messages: Iterable[Queued]) -> None:
        for number, outgoing in messages:
            self._queues.add(outgoing.place.chat, partial(self._deliver, number, outgoing))

    def toast(self, query: str, words: str) -> None:
        """End a button's wait, with words that only the presser sees."""

        async def answer() -> None:
            text = words[:TOAST_CHARACTERS] or None
            call = partial(self._bot.answer_callback_query, query, text, show_alert=bool(text))
            with suppress(TelegramError):  # Too old by now.
                await retrying(call, TOAST_SECONDS)

        self._queues.add(query, answer)

    async def _deliver(self, number: int, outgoing: Outgoing) -> None:
        message = None
        try:
            message = await retrying(partial(self._send, outgoing), PATIENCE_SECONDS)
        except InvalidToken:
            raise
        except (Forbidden, BadRequest) as error:
            if outgoing.waits:
                self.enqueue(self._storage.hold(number, outgoing))
                return
            log.warning("Chat %d refused a message: %s", outgoing.place.chat, error)
        except VoiceError as error:
            log.warning("No voice note: %s", error.message("en"))
        except Exception:
            log.exception("A message to chat %d was dropped", outgoing.place.chat)
        chat = self._storage.current_id(outgoing.place.chat)
        self._storage.mark_sent(number, chat, message, outgoing)

    async def _send(self, outgoing: Outgoing) -> int | None:
        """Returns the id of the message that shows it."""
        place = outgoing.place
        if (chat := self._storage.current_id(place.chat)) != place.chat:
            place = Destination(chat)  # Message ids do not survive an upgrade.
        try:
            return await self._edit(outgoing, chat) or await self._post(outgoing, place)
        except ChatMigrated as moved:
            self._storage.upgrade(chat, moved.new_chat_id)
            return await self._post(outgoing, Destination(moved.new_chat_id))
        except BadRequest as error:
            topic_gone = "thread not found" in error.message or "topic_" in error.message.lower()
            if not (place.topic and topic_gone):
                raise
            return await self._send(replace(outgoing, place=Destination(chat)))

    async def _edit(self, outgoing: Outgoing, chat: int) -> int | None:
        note = outgoing.content
        if not (isinstance(note, HtmlMessage) and note.replaces and outgoing.subject):
            return None
        message = self._storage.message_showing(chat, outgoing.subject.home, note.replaces)
        if message is None:
            return None
        try:
            await self._bot.edit_message_text(
                note.html,
                chat,
                message,
                parse_mode="HTML",
                reply_markup=_keyboard(note),
                link_preview_options=_NO_PREVIEW,
            )
        except BadRequest as error:
            # Either it went through just before a crash, or the message was deleted.
            return message if "not modified" in error.message else None
        return message

    async def _post(self, outgoing: Outgoing, place: Destination) -> int | None:
        bot = self._bot
        envelope: dict[str, Any] = {"chat_id": place.chat, "message_thread_id": place.topic}
        if place.message:
            envelope["reply_parameters"] = telegram.ReplyParameters(
                place.message, allow_sending_without_reply=True
            )
        match outgoing.content:
            case HtmlMessage() as note:
                sent = await bot.send_message(
                    text=note.html,
                    parse_mode="HTML",
                    reply_markup=_keyboard(note) or self._prompt(outgoing),
                    link_preview_options=_NO_PREVIEW,
                    **envelope,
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

    def _prompt(self, outgoing: Outgoing) -> telegram.ForceReply | None:
        """Under privacy mode, the answer to a question reaches us only as a reply."""
        hidden = not (outgoing.place.private or self._bot.can_read_all_group_messages)
        asks = outgoing.subject and outgoing.subject.asks
        return telegram.ForceReply(selective=True) if hidden and asks else None


def _keyboard(note: HtmlMessage) -> InlineKeyboardMarkup | None:
    keys = [InlineKeyboardButton(b.label, callback_data=b.token) for b in note.buttons[:BUTTONS]]
    if note.link:
        keys.append(InlineKeyboardButton(note.link.label, url=note.link.url))
    return InlineKeyboardMarkup(list(_rows(keys))) if keys else None


def _rows(keys: list[InlineKeyboardButton]) -> Iterator[list[InlineKeyboardButton]]:
    """The buttons of a row share its width equally, so the longest label sets how many fit."""
    row: list[InlineKeyboardButton] = []
    for key in keys:
        widest = max(6, *(len(each.text) for each in [*row, key]))
        if row and widest * (len(row) + 1) > ROW_CHARACTERS:
            yield row
            row = []
        row.append(key)
    yield row
