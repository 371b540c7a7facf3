"""Sends what the outbox holds: in order within a chat, and each chat at its own pace."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from telegram.error import BadRequest, Forbidden, InvalidToken, TelegramError

from assistant.channels.telegram.api import retrying
from assistant.channels.telegram.outgoing.calls import MessageCalls
from assistant.channels.telegram.outgoing.messages import HtmlMessage, Outgoing
from assistant.channels.telegram.queues import JobQueues
from assistant.channels.telegram.storage import BotStorage
from assistant.channels.telegram.storage.outbox import Queued
from assistant.speaking import VoiceError

PATIENCE_SECONDS = 24 * 3600
TOAST_CHARACTERS = 200
TOAST_SECONDS = 10  # The presser's app stops waiting about then.

log = logging.getLogger(__name__)


class MessageSender:
    def __init__(self, calls: MessageCalls, storage: BotStorage, queues: JobQueues) -> None:
        self._calls, self._storage, self._queues = calls, storage, queues
        self._enqueued: set[int] = set()

    def enqueue(self, messages: Iterable[Queued]) -> None:
        for number, outgoing in messages:
            self._enqueued.add(number)
            chat = self._storage.chats.current_id(outgoing.place.chat)
            self._queues.add(chat, partial(self._deliver, number, outgoing))

    def enqueue_unsent(self) -> None:
        """What an earlier run, or another channel, left in the outbox."""
        self.enqueue(self._storage.outbox.unsent(but=self._enqueued))

    def toast(self, query: str, words: str) -> None:
        """End a button's wait, with words that only the presser sees."""

        async def answer() -> None:
            text = words[:TOAST_CHARACTERS] or None
            call = partial(self._calls.bot.answer_callback_query, query, text, bool(text))
            with suppress(TelegramError):  # Too old by now.
                await retrying(call, TOAST_SECONDS)

        self._queues.add(query, answer)

    async def _deliver(self, number: int, outgoing: Outgoing) -> None:
        try:
            message = await retrying(partial(self._edit_or_send, outgoing), PATIENCE_SECONDS)
        except InvalidToken:
            raise
        except Exception as error:
            _log_failure(outgoing, error)
            self.enqueue(self._storage.outbox.fall_back(number, outgoing))
        else:
            self._storage.mark_sent(number, outgoing, message)
        self._enqueued.discard(number)

    async def _edit_or_send(self, outgoing: Outgoing) -> int | None:
        """Returns the id of the message that shows it."""
        content, subject = outgoing.content, outgoing.subject
        if isinstance(content, HtmlMessage) and content.replaces and subject:
            chat = self._storage.chats.current_id(outgoing.place.chat)
            message = self._storage.posts.message_showing(chat, subject.home, content.replaces)
            if message and await self._calls.edit(chat, message, content):
                return message
        return await self._calls.send(outgoing)


def _log_failure(outgoing: Outgoing, error: Exception) -> None:
    if isinstance(error, VoiceError):
        log.warning("No voice note: %s", error.message("en"))
    elif not isinstance(error, Forbidden | BadRequest):
        log.error("A message to chat %d was not sent", outgoing.place.chat, exc_info=error)
    elif not outgoing.waits:
        log.warning("Chat %d refused a message: %s", outgoing.place.chat, error)
