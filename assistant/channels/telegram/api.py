"""The Bot API client, and retries of the calls that fail."""

import asyncio
import logging
import math
import os
import time
from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import cache
from http import HTTPStatus
from typing import Any, TypeVar, cast

import httpx
from telegram import Bot
from telegram.error import BadRequest, NetworkError, RetryAfter, TelegramError
from telegram.request import HTTPXRequest

from assistant.channels.telegram.clock import TelegramClock
from assistant.channels.telegram.settings import TelegramSettings

# No edits: they never roll.
ALLOWED_UPDATES = ("message", "callback_query", "chat_member", "my_chat_member")
CALLS_AT_ONCE = 12  # Enough for Telegram's 30 messages a second, at 400 ms each.
FIRST_PAUSE = 0.25
LONGEST_PAUSE = 10.0

T = TypeVar("T")
log = logging.getLogger(__name__)
_tls_context = cache(httpx.create_ssl_context)  # Loading the certificates takes a while.


class _LimitedRequest(HTTPXRequest):
    """Limits the calls under way: the work of httpx's own pool grows as the square of its load."""

    def __init__(self, **options: Any) -> None:
        # A send that times out is sent again, so it gets ample time.
        super().__init__(read_timeout=30, write_timeout=30, media_write_timeout=60, **options)
        self._turns = asyncio.Semaphore(CALLS_AT_ONCE)

    async def do_request(self, *args: Any, **options: Any) -> tuple[int, bytes]:
        async with self._turns:
            status, body = await super().do_request(*args, **options)
        if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:  # The library takes it for an outage.
            raise BadRequest("Request entity too large")
        return status, body


class PollingBot(Bot):
    async def raw_updates(self, offset: int | None, seconds: int) -> list[dict[str, Any]]:
        """`get_updates` decodes a whole batch or none of it."""
        parameters = {"offset": offset, "timeout": seconds, "allowed_updates": ALLOWED_UPDATES}
        updates = await self._post("getUpdates", parameters, read_timeout=seconds + 10)
        return cast("list[dict[str, Any]]", updates)


def connect(settings: TelegramSettings, clock: TelegramClock) -> PollingBot:
    os.environ.setdefault("PTB_TIMEDELTA", "true")  # Or the library warns at every 429.
    server = settings.api.rstrip("/")
    options = {"event_hooks": {"response": [clock.adjust]}, "verify": _tls_context()}
    return PollingBot(
        settings.token,
        base_url=f"{server}/bot",
        base_file_url=f"{server}/file/bot",
        request=_LimitedRequest(httpx_kwargs=options),
        get_updates_request=HTTPXRequest(1, httpx_kwargs=options),
    )


async def retrying(call: Callable[[], Awaitable[T]], patience: float = math.inf) -> T:
    """Call again after a fault that may pass, for up to `patience` seconds."""
    deadline = time.monotonic() + patience
    pause = FIRST_PAUSE
    while True:
        try:
            return await call()
        except TelegramError as error:
            if not _may_pass(error) or time.monotonic() > deadline:
                raise
            if isinstance(error, RetryAfter):
                wait = error.retry_after
                await asyncio.sleep(wait.total_seconds() if isinstance(wait, timedelta) else wait)
                continue
            if pause == FIRST_PAUSE:
                log.warning("Telegram is not answering, trying again: %s", error)
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)


def _may_pass(error: TelegramError) -> bool:
    if isinstance(error, BadRequest):  # The library makes it a kind of `NetworkError`.
        return False
    # A bare `TelegramError` is a response that was not JSON, such as a captive portal's page.
    return isinstance(error, NetworkError | RetryAfter) or type(error) is TelegramError
