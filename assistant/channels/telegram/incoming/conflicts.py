"""Two programs that poll with one token would each get part of a group's messages.

Telegram ends a poll with a conflict when another one starts. The newcomer gives way before it has
answered anything, and the bot that was there goes on.
"""

import asyncio
import logging
import time
from collections import deque
from functools import partial

from telegram.error import Conflict

from assistant.channels.telegram.api import PollingBot, retrying

PROBE_SECONDS = 1  # Enough for a running bot to poll again.
MOST_CONFLICTS = 8  # Within the window. A newcomer that gives way causes only one.
WINDOW_SECONDS = 120

log = logging.getLogger(__name__)


class TokenInUseError(Exception):
    """Another program polls with this token."""


async def check_token_is_free(bot: PollingBot) -> None:
    """Poll without confirming anything: a running bot would end this poll, or take its updates."""
    deadline = time.monotonic() + PROBE_SECONDS
    try:
        waiting = await retrying(partial(bot.raw_updates, None, PROBE_SECONDS))
        if not waiting:
            return
        await asyncio.sleep(deadline - time.monotonic())
        still_waiting = await retrying(partial(bot.raw_updates, None, 0))
    except Conflict as error:
        raise TokenInUseError from error
    if not {update["update_id"] for update in waiting} & {u["update_id"] for u in still_waiting}:
        raise TokenInUseError


class ConflictCounter:
    """Against a rival that never gives way, it is better to stop than to split a table."""

    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=MOST_CONFLICTS)

    def count(self) -> None:
        log.warning("Another program is polling with this token")
        self._times.append(now := time.monotonic())
        if len(self._times) == MOST_CONFLICTS and self._times[0] > now - WINDOW_SECONDS:
            raise TokenInUseError
