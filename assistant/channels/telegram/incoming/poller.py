"""Polls Telegram, and confirms an update only once it is settled or parked on disk.

The library's own poller confirms updates before they are handled, which loses them in a crash,
and stalls for good on one that it cannot decode.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from telegram import Update
from telegram.error import Conflict

from assistant.channels.telegram.api import PollingBot, retrying
from assistant.channels.telegram.clock import TelegramClock
from assistant.channels.telegram.incoming.conflicts import ConflictCounter
from assistant.channels.telegram.incoming.events import ChatEvent, GroupUpgraded, Upload
from assistant.channels.telegram.incoming.updates import UpdateParser
from assistant.channels.telegram.queues import JobQueues
from assistant.channels.telegram.storage import BotStorage

POLL_SECONDS = 30
GRACE_SECONDS = 0.02  # Enough to settle what is typed, so that banter is not written to disk.
HEAD_START_SECONDS = 0.003  # The answers leave before the next poll competes with them.
TIDY_SECONDS = 3600
# What its sender says next may need a sheet, so it waits for a small file, but never for a book.
SMALL_FILE_SECONDS = 2.0

log = logging.getLogger(__name__)


class Poller:
    def __init__(
        self,
        bot: PollingBot,
        clock: TelegramClock,
        storage: BotStorage,
        queues: JobQueues,
        settle: Callable[[ChatEvent], Awaitable[None]],
    ) -> None:
        self._bot, self._clock, self._storage = bot, clock, storage
        self._queues, self._settle = queues, settle
        self._parser = UpdateParser(bot.bot, clock)
        self._conflicts = ConflictCounter()
        self._unsettled: set[str] = set()

    async def run(self) -> None:
        inbox = self._storage.inbox
        for event in inbox.parked():
            self._accept(event)
        offset, tidied = None, 0.0
        while True:
            if time.time() > tidied + TIDY_SECONDS:
                inbox.forget_old(self._clock.now())
                tidied = time.time()
            updates = await self._poll(offset)
            events = list(filter(None, map(self._parse, updates)))
            for event in events:
                self._accept(event)
            if self._unsettled:
                await self._queues.finish(GRACE_SECONDS)
            if events:
                inbox.park(event for event in events if event.key in self._unsettled)
                await asyncio.sleep(HEAD_START_SECONDS)
                await asyncio.to_thread(self._storage.sync)
            # An offset is used once: after a quiet week, ids start again anywhere, even lower.
            offset = updates[-1]["update_id"] + 1 if updates else None

    async def _poll(self, offset: int | None) -> list[dict[str, Any]]:
        while True:
            try:
                return await retrying(partial(self._bot.raw_updates, offset, POLL_SECONDS))
            except Conflict:  # Polling again at once is what sends a newcomer away.
                self._conflicts.count()

    def _parse(self, update: dict[str, Any]) -> ChatEvent | None:
        try:
            return self._parser.parse(Update.de_json(update, self._bot))
        except Exception as error:
            log.warning("Skipped update %s: %s", update.get("update_id"), type(error).__name__)
            return None

    def _accept(self, event: ChatEvent) -> None:
        if isinstance(event.content, GroupUpgraded):
            self._storage.chats.upgrade(event.content.old, event.content.new)
        elif event.key not in self._unsettled and not self._storage.inbox.settled_at(event.key):
            self._unsettled.add(event.key)
            self._queues.add(self._queue_key(event), partial(self._handle, event), _holds_up(event))

    def _queue_key(self, event: ChatEvent) -> object:
        """A voice note or a file holds up what its sender says next, and nobody else."""
        home = self._storage.chats.home_of(event.place.chat)
        own = (home, event.user)
        return own if isinstance(event.content, Upload) or own in self._queues else home

    async def _handle(self, event: ChatEvent) -> None:
        await self._settle(event)
        self._unsettled.remove(event.key)


def _holds_up(event: ChatEvent) -> float | None:
    """For how many seconds at most it makes the rest of its queue wait."""
    if (document := event.document) is None:
        return None
    return 0 if document.is_large else SMALL_FILE_SECONDS
