"""Polls Telegram, and confirms an update only once it is settled or parked on disk.

The library's own poller confirms updates before they are handled, which loses them in a crash,
and stalls for good on one that it cannot decode.
"""

import asyncio
import logging
import time
from functools import partial
from typing import Any

from telegram import Update

from assistant.channels.telegram.api import PollingBot, retrying
from assistant.channels.telegram.incoming.dispatcher import Dispatcher
from assistant.channels.telegram.incoming.events import ChatEvent, GroupUpgraded, Upload
from assistant.channels.telegram.incoming.updates import UpdateParser
from assistant.channels.telegram.queues import JobQueues
from assistant.channels.telegram.storage import BotStorage

POLL_SECONDS = 30
GRACE_SECONDS = 0.02  # Enough to settle what is typed, so that banter is not written to disk.
HEAD_START_SECONDS = 0.003  # The answers leave before the next poll competes with them.
TIDY_SECONDS = 3600

log = logging.getLogger(__name__)


class Poller:
    def __init__(
        self,
        bot: PollingBot,
        reader: UpdateParser,
        storage: BotStorage,
        queues: JobQueues,
        dispatcher: Dispatcher,
    ) -> None:
        self._bot, self._reader, self._storage = bot, reader, storage
        self._queues, self._dispatcher = queues, dispatcher
        self._unsettled: set[str] = set()

    async def run(self) -> None:
        for event in self._storage.parked():
            self._take(event)
        offset, tidied = None, 0.0
        while True:
            if time.time() > tidied + TIDY_SECONDS:
                self._storage.forget_old_events()
                tidied = time.time()
            updates = await retrying(partial(self._bot.raw_updates, offset, POLL_SECONDS))
            events = list(filter(None, map(self._read, updates)))
            for event in events:
                self._take(event)
            if self._unsettled:
                await self._queues.finish(GRACE_SECONDS)
            if events:
                self._storage.park(event for event in events if event.key in self._unsettled)
                await asyncio.sleep(HEAD_START_SECONDS)
                await asyncio.to_thread(self._storage.sync)
            # An offset is used once: after a quiet week, ids start again anywhere, even lower.
            offset = updates[-1]["update_id"] + 1 if updates else None

    def _read(self, update: dict[str, Any]) -> ChatEvent | None:
        try:
            return self._reader.read(Update.de_json(update, self._bot))
        except Exception as error:
            log.warning("Skipped update %s: %s", update.get("update_id"), type(error).__name__)
            return None

    def _take(self, event: ChatEvent) -> None:
        if isinstance(event.content, GroupUpgraded):
            self._storage.upgrade(event.content.old, event.content.new)
        elif event.key not in self._unsettled and not self._storage.settled_at(event.key):
            self._unsettled.add(event.key)
            self._queues.add(self._queue_key(event), partial(self._settle, event))

    def _queue_key(self, event: ChatEvent) -> object:
        """A voice note or a file holds up what its sender says next, and nobody else."""
        home = self._storage.home_of(event.place.chat)
        own = (home, event.user)
        return own if isinstance(event.content, Upload) or own in self._queues else home

    async def _settle(self, event: ChatEvent) -> None:
        await self._dispatcher.settle(event)
        self._unsettled.remove(event.key)
